// Blanks the hidden and the deleted text of a Word 97-2003 file, and spells out its signs: [MS-DOC].

import { UNPACKED_MAX_BYTES } from "../../../policy/limits.ts";
import { PastBound } from "../../engine.ts";
import { BLOCK_BYTES, blocksOfStream } from "./compound-file.ts";
import { fontsIn, longAt, piecesIn, shortAt, stretchesOf, valueOf } from "./word-records.ts";
import { Signs } from "./word-signs.ts";

/** Whether text is hidden, from whether it would be without this style or these properties. */
type Hiding = (inherited: boolean) => boolean;

const [PARAGRAPH_ENTRY_BYTES, CHARACTER_ENTRY_BYTES] = [13, 1];
/** Offsets in the header. Each but the first holds a part's start in the table stream, and its length. */
const HEADER = {
  flags: 0x0a,
  styles: 0xa2,
  characterPages: 0xfa,
  paragraphPages: 0x102,
  fonts: 0x112,
  pieces: 0x1a2,
};
const USES_SECOND_TABLE = 0x200;
/** sprmCFVanish, sprmCFRMarkDel, sprmCFSpec and sprmCIstd. */
const PROPERTY = { hidden: 0x083c, deleted: 0x0800, special: 0x0855, style: 0x4a30 };
/** A switch with this bit counts from the style's: 0 is the same, and 1 the opposite. */
const RELATIVE = 0x80;
const [PARAGRAPH_STYLE, CHARACTER_STYLE] = [1, 2];
/** What is known of a place in the stream. */
const [IN_HIDDEN_STYLE, AT_PARAGRAPH_END] = [1, 2];
const MAX_STYLES = 0xfff;
const MAX_STYLE_DEPTH = 20;
/** The marks of cells, paragraphs and fields, without which the text around them would change. */
const MARKS = new Set([0x07, 0x0d, 0x13, 0x14, 0x15]);

function hidingOf(properties: Uint8Array): Hiding {
  const operand = valueOf(properties, PROPERTY.hidden) ?? RELATIVE;
  return (inherited) => (operand >= RELATIVE && inherited) !== ((operand & 1) === 1);
}

/** A style's character properties follow its name, and those for paragraphs if it has any. */
function propertiesOfStyle(style: Uint8Array, fixedBytes: number): Uint8Array {
  const kind = shortAt(style, 2) & 0xf;
  if (kind !== PARAGRAPH_STYLE && kind !== CHARACTER_STYLE) return new Uint8Array();
  let at = fixedBytes + 4 + 2 * shortAt(style, fixedBytes);
  if (kind === PARAGRAPH_STYLE) at += 2 + 2 * Math.ceil(shortAt(style, at) / 2);
  return style.subarray(at + 2, at + 2 + shortAt(style, at));
}

/** For each style, with those that it is based on. */
function stylesIn(sheet: Uint8Array): Hiding[] {
  const styles: { base: number; own: Hiding }[] = [];
  const count = Math.min(shortAt(sheet, 2), MAX_STYLES);
  for (let at = 2 + shortAt(sheet, 0); styles.length < count; at += 2 + shortAt(sheet, at)) {
    const style = sheet.subarray(at + 2, at + 2 + shortAt(sheet, at));
    const base = style.length > 0 ? shortAt(style, 2) >> 4 : MAX_STYLES;
    styles.push({ base, own: hidingOf(propertiesOfStyle(style, shortAt(sheet, 4))) });
  }
  const hides = (index: number, inherited: boolean, depth: number): boolean => {
    const style = depth < MAX_STYLE_DEPTH ? styles[index] : undefined;
    return style ? style.own(hides(style.base, inherited, depth + 1)) : inherited;
  };
  return styles.map((_, index) => {
    const [inSeen, inHidden] = [hides(index, false, 0), hides(index, true, 0)];
    return (inherited) => (inherited ? inHidden : inSeen);
  });
}

function contentOf(bytes: Uint8Array, blocks: number[]): Uint8Array {
  const stream = new Uint8Array(blocks.length * BLOCK_BYTES);
  for (const [index, start] of blocks.entries())
    stream.set(bytes.subarray(start, start + BLOCK_BYTES), index * BLOCK_BYTES);
  return stream;
}

/** Changes `bytes` in place, and gives the signs that letters now stand for. Any other file stays as it is. */
export function mendWordFile(bytes: Uint8Array): Map<string, string> {
  const blocks = blocksOfStream(bytes, "WordDocument");
  const stream = contentOf(bytes, blocks);
  const tableName = shortAt(stream, HEADER.flags) & USES_SECOND_TABLE ? "1Table" : "0Table";
  const table = contentOf(bytes, blocksOfStream(bytes, tableName));
  const partAt = (field: number): Uint8Array =>
    table.subarray(longAt(stream, field)).subarray(0, longAt(stream, field + 4));
  const styles = stylesIn(partAt(HEADER.styles));

  // Pictures can make the stream far longer than its text.
  const pieces = piecesIn(partAt(HEADER.pieces));
  const text = stream.subarray(
    0,
    pieces.reduce((last, { end }) => Math.max(last, end), 0),
  );
  if (text.length > UNPACKED_MAX_BYTES) throw new PastBound("memory");
  const places = new Uint8Array(text.length);
  const paragraphs = stretchesOf(stream, partAt(HEADER.paragraphPages), PARAGRAPH_ENTRY_BYTES);
  for (const { start, end, page, place } of paragraphs) {
    // The style follows a length, which takes a second byte if its first is 0.
    const style = place === 0 ? 0 : shortAt(page, place + (page[place] === 0 ? 2 : 1));
    if (styles[style]?.(false)) places.fill(IN_HIDDEN_STYLE, start, end);
    // A character takes one byte or two.
    for (const at of [end - 2, end - 1]) places[at]! |= AT_PARAGRAPH_END;
  }

  const signs = new Signs(text, pieces, fontsIn(partAt(HEADER.fonts)));
  const runs = stretchesOf(stream, partAt(HEADER.characterPages), CHARACTER_ENTRY_BYTES);
  for (const { start, end, page, place } of runs) {
    const properties = page.subarray(place + 1, place && place + 1 + page[place]!);
    const isSet = (code: number): boolean => ((valueOf(properties, code) ?? 0) & 1) === 1;
    const [isDeleted, isSpecial] = [isSet(PROPERTY.deleted), isSet(PROPERTY.special)];
    const own = hidingOf(properties);
    const style = styles[valueOf(properties, PROPERTY.style) ?? -1];
    signs.spellOut(start, end, properties);
    for (let at = start; at < Math.min(end, text.length); at++) {
      const inherited = (places[at]! & IN_HIDDEN_STYLE) !== 0;
      if (!isDeleted && !own(style?.(inherited) ?? inherited)) continue;
      // Elsewhere such a byte is half of a letter.
      const isMark = (isSpecial || places[at]! & AT_PARAGRAPH_END) && MARKS.has(stream[at]!);
      if (!isMark) stream[at] = 0;
    }
  }

  for (const [index, start] of blocks.entries())
    bytes.set(stream.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES), start);
  return signs.byStandIn;
}
