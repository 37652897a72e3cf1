// Runs in an isolated world: it shares the page's DOM, and none of its JavaScript.

import type { Slice } from "./messages.ts";
import { writeSnapshot } from "./snapshot.ts";

export { progress } from "./progress.ts";

/** The protocol spells a character in up to six, and a message must stay small. */
const SLICE_CHARS = 500_000;

/** The world's global object lasts from one call to the next. */
const kept = globalThis as { written?: ReturnType<typeof writeSnapshot> };

export function sliceFrom(start: number): Slice {
  const { html, isCut } = kept.written!;
  return { html: html.slice(start, start + SLICE_CHARS), totalChars: html.length, isCut };
}

export function snapshot(): Slice {
  kept.written = writeSnapshot();
  return sliceFrom(0);
}
