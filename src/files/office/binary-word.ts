// Blanks the hidden and the deleted text of a Word 97-2003 file: [MS-DOC].

import { BLOCK_BYTES, blocksOfStream } from "./compound-file.ts";

/** From `start` to `end` in the main stream, text has what its page says at `place`. */
type Stretch = { start: number; end: number; page: Uint8Array; place: number };
/** Whether text is hidden, from whether it would be without this style or these properties. */
type Hiding = (inherited: boolean) => boolean;

const PAGE_BYTES = 512;
const [PARAGRAPH_ENTRY_BYTES, CHARACTER_ENTRY_BYTES] = [13, 1];
/** Offsets in the header. Each of the last three holds a part's start in the table stream, and its length. */
const HEADER = { flags: 0x0a, styles: 0xa2, characterPages: 0xfa, paragraphPages: 0x102 };
const USES_SECOND_TABLE = 0x200;
/** sprmCFVanish, sprmCFRMarkDel, sprmCFSpec and sprmCIstd. */
const PROPERTY = { hidden: 0x083c, deleted: 0x0800, special: 0x0855, style: 0x4a30 };
/** By the top three bits of a property's code. Undefined is a length that the next byte states. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, undefined, 3];
/** A switch with this bit counts from the style's: 0 is the same, and 1 the opposite. */
const RELATIVE = 0x80;
const [PARAGRAPH_STYLE, CHARACTER_STYLE] = [1, 2];
/** What is known of a place in the stream. */
const [IN_HIDDEN_STYLE, AT_PARAGRAPH_END] = [1, 2];
const MAX_STYLES = 0xfff;
const MAX_STYLE_DEPTH = 20;
/** The marks of cells, paragraphs and fields, without which the text around them would change. */
const MARKS = new Set([0x07, 0x0d, 0x13, 0x14, 0x15]);

// Past the end they read zeros, so that the engine is the one to say what is wrong with a file.
const shortAt = (bytes: Uint8Array, at: number): number =>
  (bytes[at] ?? 0) + 0x100 * (bytes[at + 1] ?? 0);
const longAt = (bytes: Uint8Array, at: number): number =>
  shortAt(bytes, at) + 0x10000 * shortAt(bytes, at + 2);

function operandOf(properties: Uint8Array, wanted: number): number | undefined {
  let found: number | undefined;
  for (let at = 0; at + 2 < properties.length;) {
    const code = shortAt(properties, at);
    const length = OPERAND_BYTES[code >> 13] ?? properties[at + 2]! + 1;
    if (code === wanted) found = length === 1 ? properties[at + 2] : shortAt(properties, at + 2);
    at += 2 + length;
  }
  return found;
}

function hidingOf(properties: Uint8Array): Hiding {
  const operand = operandOf(properties, PROPERTY.hidden) ?? RELATIVE;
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

/** In order, and never twice over the same text. `index` lists n + 1 offsets and then n pages. */
function* stretchesOf(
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

function contentOf(bytes: Uint8Array, blocks: number[]): Uint8Array {
  const stream = new Uint8Array(blocks.length * BLOCK_BYTES);
  for (const [index, start] of blocks.entries())
    stream.set(bytes.subarray(start, start + BLOCK_BYTES), index * BLOCK_BYTES);
  return stream;
}

/** Changes `bytes` in place. Any other file stays as it is. */
export function blankUnseenText(bytes: Uint8Array): void {
  const blocks = blocksOfStream(bytes, "WordDocument");
  const stream = contentOf(bytes, blocks);
  const tableName = shortAt(stream, HEADER.flags) & USES_SECOND_TABLE ? "1Table" : "0Table";
  const table = contentOf(bytes, blocksOfStream(bytes, tableName));
  const partAt = (field: number): Uint8Array =>
    table.subarray(longAt(stream, field)).subarray(0, longAt(stream, field + 4));
  const styles = stylesIn(partAt(HEADER.styles));

  const places = new Uint8Array(stream.length);
  const paragraphs = stretchesOf(stream, partAt(HEADER.paragraphPages), PARAGRAPH_ENTRY_BYTES);
  for (const { start, end, page, place } of paragraphs) {
    // The style follows a length, which takes a second byte if its first is 0.
    const style = place === 0 ? 0 : shortAt(page, place + (page[place] === 0 ? 2 : 1));
    if (styles[style]?.(false)) places.fill(IN_HIDDEN_STYLE, start, end);
    // A character takes one byte or two.
    for (const at of [end - 2, end - 1]) places[at]! |= AT_PARAGRAPH_END;
  }

  const runs = stretchesOf(stream, partAt(HEADER.characterPages), CHARACTER_ENTRY_BYTES);
  for (const { start, end, page, place } of runs) {
    const properties = page.subarray(place + 1, place && place + 1 + page[place]!);
    const isSet = (code: number): boolean => ((operandOf(properties, code) ?? 0) & 1) === 1;
    const [isDeleted, isSpecial] = [isSet(PROPERTY.deleted), isSet(PROPERTY.special)];
    const own = hidingOf(properties);
    const style = styles[operandOf(properties, PROPERTY.style) ?? -1];
    for (let at = start; at < end; at++) {
      const inherited = (places[at]! & IN_HIDDEN_STYLE) !== 0;
      if (!isDeleted && !own(style?.(inherited) ?? inherited)) continue;
      // Elsewhere such a byte is half of a letter.
      const isMark = (isSpecial || places[at]! & AT_PARAGRAPH_END) && MARKS.has(stream[at]!);
      if (!isMark) bytes[blocks[Math.floor(at / BLOCK_BYTES)]! + (at % BLOCK_BYTES)] = 0;
    }
  }
}
