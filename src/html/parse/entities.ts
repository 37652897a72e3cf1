import { decodeHTML, decodeHTMLAttribute } from "entities/decode";

/** Replacing in a huge string takes many times its size, so long text is handled in pieces. */
const PIECE_CHARS = 16_384;
const ENTITY_MAX_CHARS = 40;
/** With the `=` that keeps `&copy=1` in an address from being an entity. */
const ENTITY = /&#?\w{1,38}[;=]?/g;
/** What a cut would split: an entity, a line ending, or a character of two code units. */
const UNFINISHED_END = /&[^&]{0,40}$|[\r\ud800-\udbff]$/;

export function splitBetweenEntities(text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > PIECE_CHARS) {
    const tailStart = start + PIECE_CHARS - ENTITY_MAX_CHARS;
    const unfinished = text.slice(tailStart, start + PIECE_CHARS).search(UNFINISHED_END);
    const end = unfinished === -1 ? start + PIECE_CHARS : tailStart + unfinished;
    pieces.push(text.slice(start, end));
    start = end;
  }
  pieces.push(text.slice(start));
  return pieces;
}

/** The library gets one entity at a time, because its result for many takes 20 times their size. */
function decodeWith(decode: (entity: string) => string, text: string): string {
  if (!text.includes("&")) return text;
  return splitBetweenEntities(text)
    .map((piece) => piece.replace(ENTITY, (entity) => decode(entity)))
    .join("");
}

export const decodeText = (text: string): string => decodeWith(decodeHTML, text);
export const decodeAttribute = (value: string): string => decodeWith(decodeHTMLAttribute, value);
