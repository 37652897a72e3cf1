// A page on its way in: every one passes HTMLRewriter while it downloads.

import { rewrite } from "../../html/rewriter.ts";
import { HeldBytes } from "../held-bytes.ts";
import type { Body } from "../source.ts";

/** Both are in the page's own charset. */
export type PageBytes = {
  /** As they came. A challenge's marks and an app's state stand in the code of its scripts. */
  original: Uint8Array;
  /** What the parser reads: HTMLRewriter's output, or the original where that is of no use. */
  markup: Uint8Array;
};

/** Undefined as soon as the page reserves itself. */
export async function streamPage(body: Body, isXml: boolean): Promise<PageBytes | undefined> {
  const held = new HeldBytes(body);
  const output = await rewrite(async () => {
    const chunk = await body.read();
    if (!chunk) return undefined;
    // The output is never longer than the input, and both are held.
    await body.hold(2 * (held.length + chunk.length));
    await held.add(chunk);
    return chunk;
  });
  if (output === "reserved") return undefined;
  if (output === "gave up") await held.addRest();
  const original = held.take();
  // In XML `<script/>` is a whole element, where HTMLRewriter takes what follows it for code.
  return { original, markup: output === "gave up" || isXml ? original : output };
}
