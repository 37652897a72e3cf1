// The records of a Word 97-2003 file that say where its text is and what it looks like: [MS-DOC].

/** From `start` to `end` in the main stream, text has what its page says at `place`. */
export type Stretch = { start: number; end: number; page: Uint8Array; place: number };
/** A part of the text, from `start` to `end` in the main stream. */
export type Piece = { start: number; end: number; charBytes: 1 | 2 };

const PAGE_BYTES = 512;
/** By the top three bits of a property's code. Undefined is a length that the next byte states. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, undefined, 3];
const [PROPERTIES_MARK, HAS_ONE_BYTE_CHARS] = [1, 0x40000000];
const PIECE_BYTES = 8;
/** Word starts a new piece at each edit of a fast save, and never has nearly as many. */
const MAX_PIECES = 100_000;
const FONT_NAME_OFFSET = 40;

// Past the end they read zeros, so that the engine is the one to say what is wrong with a file.
export const shortAt = (bytes: Uint8Array, at: number): number =>
  (bytes[at] ?? 0) + 0x100 * (bytes[at + 1] ?? 0);
export const longAt = (bytes: Uint8Array, at: number): number =>
  shortAt(bytes, at) + 0x10000 * shortAt(bytes, at + 2);

/** The bytes of a property's value, if it is among these. */
export function operandOf(properties: Uint8Array, wanted: number): Uint8Array | undefined {
  let found: Uint8Array | undefined;
  for (let at = 0; at + 2 < properties.length;) {
    const code = shortAt(properties, at);
    const length = OPERAND_BYTES[code >> 13] ?? properties[at + 2]! + 1;
    if (code === wanted) found = properties.subarray(at + 2, at + 2 + length);
    at += 2 + length;
  }
  return found;
}

export function valueOf(properties: Uint8Array, wanted: number): number | undefined {
  const operand = operandOf(properties, wanted);
  return operand && shortAt(operand, 0);
}

/** In order, and never twice over the same text. `index` lists n + 1 offsets and then n pages. */
export function* stretchesOf(
  stream: Uint8Array,
  index: Uint8Array,
  entryBytes: number,
): Generator<Stretch> {
  const count = Math.min((index.length - 4) >> 3, stream.length / PAGE_BYTES);
  const numbers = index.subarray(index.length / 2 + 2);
  let reached = 0;
  for (let listed = 0; listed < count; listed++) {
    const page = stream.subarray(PAGE_BYTES * longAt(numbers, 4 * listed)).subarray(0, PAGE_BYTES);
    const runs = page[PAGE_BYTES - 1] ?? 0;
    for (let run = 0; run < runs; run++) {
      const start = Math.max(longAt(page, 4 * run), reached);
      const end = Math.min(longAt(page, 4 * run + 4), stream.length);
      if (start >= end) continue;
      reached = end;
      yield { start, end, page, place: 2 * (page[4 * (runs + 1) + entryBytes * run] ?? 0) };
    }
  }
}

/** In the order of the stream. The table lists n + 1 positions in the text, and then n pieces. */
export function piecesIn(part: Uint8Array): Piece[] {
  let at = 0;
  while (part[at] === PROPERTIES_MARK) at += 3 + shortAt(part, at + 1);
  const table = part.subarray(at + 5).subarray(0, longAt(part, at + 1));
  const count = Math.max(Math.floor((table.length - 4) / (4 + PIECE_BYTES)), 0);
  const pieces = Array.from({ length: Math.min(count, MAX_PIECES) }, (_, index): Piece => {
    const chars = longAt(table, 4 * index + 4) - longAt(table, 4 * index);
    const offset = longAt(table, 4 * (count + 1) + PIECE_BYTES * index + 2);
    if (offset < HAS_ONE_BYTE_CHARS)
      return { start: offset, end: offset + 2 * chars, charBytes: 2 };
    const start = (offset - HAS_ONE_BYTE_CHARS) >>> 1;
    return { start, end: start + chars, charBytes: 1 };
  });
  return pieces.toSorted((one, other) => one.start - other.start);
}

/** The fonts' names, by the index that a run names. */
export function fontsIn(part: Uint8Array): string[] {
  const names: string[] = [];
  const decoder = new TextDecoder("utf-16le");
  for (let at = 4; at < part.length && names.length < shortAt(part, 0); at += 1 + part[at]!) {
    const name = part.subarray(at + FONT_NAME_OFFSET, at + 1 + part[at]!);
    names.push(decoder.decode(name).split("\0", 1)[0]!);
  }
  return names;
}
