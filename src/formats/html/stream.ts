// A page on its way in. HTMLRewriter watches it for a reservation, and drops its code to save memory.

import { CodeDropper } from "../../html/code-dropper.ts";
import { OUTPUT_READ_BYTES, rewrite } from "../../html/rewriter.ts";
import { DATA_MAX_BYTES } from "../../html/scripts.ts";
import { KIB } from "../../policy/limits.ts";
import { HeldBytes } from "../held-bytes.ts";
import type { Body } from "../source.ts";
import { Backlog } from "./backlog.ts";

/** Up to this size a page fits in a small share of memory, code and all. */
const SMALL_PAGE_BYTES = 448 * KIB;
/** Where so much input has not filled one read, it was nearly all code, and the read is filled with spaces. */
const BACKLOG_MAX_BYTES = 256 * KIB;

export type Streamed = {
  /** In the page's own charset. */
  blocks: Uint8Array[];
  /** If code was dropped, this knows what was in it. */
  dropper?: CodeDropper;
};

/**
 * Dropping takes a call into JavaScript for each KiB of code, several times the cost of keeping it.
 * A page within the limit for data reads the same either way.
 */
function mayKeepCode({ length }: HeldBytes, body: Body): boolean {
  return length < SMALL_PAGE_BYTES || (length < DATA_MAX_BYTES && body.hasSpareRoom());
}

/** Reads the page again from its `start`. If HTMLRewriter gives up, the rest stays as it came. */
async function withoutCode(start: HeldBytes, body: Body): Promise<Streamed | undefined> {
  const [dropper, backlog, kept] = [new CodeDropper(), new Backlog(), new HeldBytes(body)];
  const unread = start.takeBlocks();
  const outcome = await rewrite({
    dropper,
    async read() {
      const chunk = unread.shift() ?? (await body.read())?.slice();
      if (!chunk) return undefined;
      backlog.add(chunk, dropper.bytesDropped);
      dropper.padding = backlog.heldBytes > BACKLOG_MAX_BYTES ? OUTPUT_READ_BYTES : 0;
      await body.hold(kept.length + backlog.heldBytes);
      return chunk;
    },
    async write(piece) {
      await kept.add(piece);
      backlog.release(kept.length);
    },
  });
  if (outcome === "reserved") return undefined;
  if (outcome === "gave up") {
    kept.cutTo(backlog.outputBefore);
    for (const chunk of [...backlog.chunks, ...unread]) await kept.add(chunk);
    await kept.addRest();
  }
  return { blocks: kept.takeBlocks(), dropper };
}

/** Undefined as soon as the page reserves itself. */
export async function streamPage(body: Body, isXml: boolean): Promise<Streamed | undefined> {
  const whole = new HeldBytes(body);
  let needsDropping = false;
  const outcome = await rewrite({
    async read() {
      // In XML `<script/>` is a whole element, where HTMLRewriter would take the rest of the page for code.
      needsDropping = !isXml && !mayKeepCode(whole, body);
      const chunk = needsDropping ? undefined : await body.read();
      if (chunk) await whole.add(chunk);
      return chunk;
    },
  });
  if (outcome === "reserved") return undefined;
  if (needsDropping) return withoutCode(whole, body);
  await whole.addRest();
  return { blocks: whole.takeBlocks() };
}
