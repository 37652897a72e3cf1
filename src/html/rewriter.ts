// The pass through HTMLRewriter, while a page arrives. It has handlers for two rare elements only,
// because a call into JavaScript for each element or text would cost more than all that follows.

import { NAMING_ATTRIBUTES, RESERVATION_NAME, metaReservation } from "./opt-outs.ts";
import { isDataScript, isFormulaScript } from "./scripts.ts";

const HTML_NAMESPACE = "http://www.w3.org/1999/xhtml";
const METAS = NAMING_ATTRIBUTES.map((name) => `meta[${name}*="${RESERVATION_NAME}" i]`).join();
/** The handlers see each byte as one character, so the page's own charset passes through. */
const AS_BYTES = { "content-type": "text/html; charset=windows-1252" };

function emptyOfCode(script: Element): void {
  const type = script.getAttribute("type") ?? "";
  // In SVG a script holds markup, and may end without an end tag.
  if (script.namespaceURI === HTML_NAMESPACE && !isDataScript(type) && !isFormulaScript(type))
    script.setInnerContent("");
}

/**
 * Gives the page without the code of its scripts. `read` gives the next bytes, or undefined at the
 * end. It is not called again once the page reserves itself, or once HTMLRewriter gives up, which it
 * does on some ambiguous or huge markup.
 */
export async function rewrite(
  read: () => Promise<Uint8Array | undefined>,
): Promise<Uint8Array | "reserved" | "gave up"> {
  let isReserved = false;
  let readFailure: { error: unknown } | undefined;
  const rewriter = new HTMLRewriter().on("script:not([src])", { element: emptyOfCode }).on(METAS, {
    element(meta) {
      isReserved ||= metaReservation({ get: (name) => meta.getAttribute(name) ?? "" }) === true;
    },
  });
  const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
    const chunk = isReserved
      ? undefined
      : await read().catch((error: unknown) => void (readFailure = { error }));
    if (chunk) controller.enqueue(chunk);
    else controller.close();
  };
  const input = new ReadableStream({ pull }, { highWaterMark: 0 });
  const output = await rewriter
    .transform(new Response(input, { headers: AS_BYTES }))
    .bytes()
    .catch(() => undefined);
  if (isReserved) return "reserved";
  if (readFailure) throw readFailure.error;
  return output ?? "gave up";
}
