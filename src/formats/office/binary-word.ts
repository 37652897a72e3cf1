// Blanks the hidden and the deleted text of a Word 97-2003 file: [MS-DOC].

import { BLOCK_BYTES, blocksOfStream } from "./compound-file.ts";

const PAGE_BYTES = 512;
const MAX_RUNS_PER_PAGE = 101;
/** sprmCFVanish and sprmCFRMarkDel. */
const UNSEEN = [0x083c, 0x0800];
/** By the top three bits of a property's code. Undefined is a length that the next byte states. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, undefined, 3];
/** The marks of cells, paragraphs and fields, without which the text around them would change. */
const MARKS = new Set([0x07, 0x0d, 0x13, 0x14, 0x15]);

function isUnseen(properties: Uint8Array): boolean {
  for (let at = 0; at + 2 < properties.length;) {
    const code = properties[at]! | (properties[at + 1]! << 8);
    const operand = properties[at + 2]!;
    if (UNSEEN.includes(code) && (operand & 1) === 1) return true;
    at += 2 + (OPERAND_BYTES[code >> 13] ?? operand + 1);
  }
  return false;
}

/** The unseen stretches of the stream, if this is a page of character properties. */
function unseenIn(page: Uint8Array, streamBytes: number): [start: number, end: number][] {
  const runs = page.at(-1)!;
  if (runs > MAX_RUNS_PER_PAGE) return [];
  const view = new DataView(page.buffer, page.byteOffset, page.length);
  const edges = Array.from({ length: runs + 1 }, (_, at) => view.getUint32(4 * at, true));
  const places = Array.from(
    page.subarray(4 * edges.length, 4 * edges.length + runs),
    (half) => 2 * half,
  );
  const isPage =
    edges.every((edge, at) => edge > (edges[at - 1] ?? 0) && edge <= streamBytes) &&
    places.every((place) => place === 0 || place > 5 * runs);
  return places.flatMap((place, at) =>
    isPage && place > 0 && isUnseen(page.subarray(place + 1, place + 1 + page[place]!))
      ? [[edges[at]!, edges[at + 1]!]]
      : [],
  );
}

/** Changes `bytes` in place. Any other file stays as it is. */
export function blankUnseenText(bytes: Uint8Array): void {
  const blocks = blocksOfStream(bytes, "WordDocument");
  const stream = new Uint8Array(blocks.length * BLOCK_BYTES);
  for (const [index, start] of blocks.entries())
    stream.set(bytes.subarray(start, start + BLOCK_BYTES), index * BLOCK_BYTES);
  const pages = Array.from({ length: Math.floor(stream.length / PAGE_BYTES) }, (_, at) =>
    stream.subarray(at * PAGE_BYTES, (at + 1) * PAGE_BYTES),
  );
  const stretches = pages.flatMap((page) => unseenIn(page, stream.length));
  let at = 0;
  for (const [start, end] of stretches.toSorted(([a], [b]) => a - b)) {
    for (at = Math.max(at, start); at < end; at++)
      if (!MARKS.has(stream[at]!))
        bytes[blocks[Math.floor(at / BLOCK_BYTES)]! + (at % BLOCK_BYTES)] = 0;
  }
}
