// A pass through HTMLRewriter, while the page arrives. Ordinary tags go through untouched, because
// a call into JavaScript for each element would cost more than all that follows.

import { KIB } from "../policy/limits.ts";
import type { CodeDropper } from "./code-dropper.ts";
import { NAMING_ATTRIBUTES, RESERVATION_NAME, metaReservation } from "./reservation.ts";

/** Output comes in as many pieces as there are scripts, and each read of it is costly. */
export const OUTPUT_READ_BYTES = 32 * KIB;
const METAS = NAMING_ATTRIBUTES.map((name) => `meta[${name}*="${RESERVATION_NAME}" i]`).join();
/** The handlers see each byte as one character, whatever the page's charset. */
const AS_BYTES = { "content-type": "text/html; charset=windows-1252" };

export type Pass = {
  /** The next input, or undefined to end the pass. */
  read: () => Promise<Uint8Array | undefined>;
  /** Takes the output, which is valid until it resolves. */
  write?: (piece: Uint8Array) => Promise<void>;
  dropper?: CodeDropper;
};
export type Outcome = "done" | "reserved" | "gave up";

/** Says whether the output came to its end, which it does not if HTMLRewriter gives up. */
async function drain(output: ReadableStream<Uint8Array>, write: Pass["write"]): Promise<boolean> {
  const reader = output.getReader({ mode: "byob" });
  let buffer = new Uint8Array(OUTPUT_READ_BYTES);
  try {
    for (;;) {
      const piece = await reader.readAtLeast(OUTPUT_READ_BYTES, buffer).catch(() => undefined);
      if (!piece?.value?.length) return piece !== undefined;
      await write?.(piece.value);
      buffer = new Uint8Array(piece.value.buffer);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Reads no further once the page reserves itself. */
export async function rewrite({ read, write, dropper }: Pass): Promise<Outcome> {
  let isReserved = false;
  let readFailure: { error: unknown } | undefined;
  const rewriter = new HTMLRewriter().on(METAS, {
    element(meta) {
      isReserved ||= metaReservation((name) => meta.getAttribute(name) ?? "") === true;
    },
  });
  dropper?.listenTo(rewriter);
  // Output that nobody wants would still have to be read.
  if (!write) rewriter.on("html", { element: (html) => void html.remove() });

  const pull = async (controller: ReadableStreamDefaultController): Promise<void> => {
    const chunk = isReserved
      ? undefined
      : await read().catch((error: unknown) => void (readFailure = { error }));
    if (chunk) controller.enqueue(chunk);
    else controller.close();
  };
  const input = new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), {
    headers: AS_BYTES,
  });
  const isDone = await drain(rewriter.transform(input).body!, write);
  if (isReserved) return "reserved";
  if (readFailure) throw readFailure.error;
  return isDone ? "done" : "gave up";
}
