// Mends the engine's text items where they would give a wrong number, or none.

import type { ParsedPage, TextItem, WordBox } from "../../../../engines/pdf.js";
import { median } from "./geometry.ts";

/** `raised` is a superscript that follows the word, such as a power or the mark of a footnote. `after` follows that. */
export type MendedBox = WordBox & { raised?: string; after?: string };

/** Tesseract's, for the unseen text that it lays over a scan. */
export const OCR_FONT = "GlyphLessFont";

// Distances are in ems.
const LEAST_RISE = 0.1;
const TOUCHING = 0.05;
const FOOT_SLACK = 0.05;
/** Some fonts claim less than their letters take. */
const LOWEST_BOX = 0.85;

/**
 * Ten, a year or a word, then the raised digits and a last sign. In any other number, nothing
 * tells where they start. A bracket or a slash makes a box higher by itself.
 */
const BASE_AND_POWER =
  /^((?:[\d.]{0,8}[×·])?10|(?:19|20)\d\d[.,]?|[\p{L}'-]{0,30}\p{L}[.,]?)([-−]?\d{1,3})([.,;:]?)$/u;
const LONE_NUMBER = /(?<!\S)\d{1,2}(?!\S)/;

function isRaised(box: WordBox, base: WordBox): boolean {
  const rise = base.y + base.height - (box.y + box.height);
  return box.height < 0.8 * base.height && rise > 0.25 * base.height;
}

/** Where a browser places each letter by itself, the engine sees spaces between letters that touch. */
function isSetByLetter({ words = [], rotation }: TextItem): boolean {
  const letters = words.filter(({ text }) => text.length === 1 && /[\p{Lu}\p{Ll}]/u.test(text));
  return rotation === 0 && letters.length > Math.max(2, words.length / 2);
}

/** The boxes also part where the item's text has no space. */
function joinedBoxes(item: TextItem): MendedBox[] {
  const boxes: MendedBox[] = [];
  let end = -1;
  const isSpelledOut = isSetByLetter(item);
  for (const box of item.words ?? []) {
    const start = item.text.indexOf(box.text, end);
    if (start === -1) return [item];
    const last = boxes.at(-1);
    const isPower =
      last && !last.raised && (start === end || /^-?\d+$/.test(box.text)) && isRaised(box, last);
    const touches = isSpelledOut && last && box.x - last.x - last.width < TOUCHING * box.height;
    if (!last || (start > end && !isPower && !touches)) boxes.push(box);
    else {
      const joined = isPower
        ? { raised: box.text }
        : { text: last.text + (last.raised ?? "") + box.text, raised: undefined };
      boxes[boxes.length - 1] = { ...last, ...joined, width: box.x + box.width - last.x };
    }
    end = start + box.text.length;
  }
  return boxes.length > 0 ? boxes : [item];
}

/** Where a superscript shares its word's box, as in "105" for 10⁵, that box is higher than the others. */
export function wordBoxes(item: TextItem): MendedBox[] {
  const boxes = joinedBoxes(item);
  // Ideographs come from another font, whose boxes are higher anyway.
  if (!/\d/.test(item.text) || /\p{Ideographic}/u.test(item.text)) return boxes;
  const { fontHeight: em = 0, fontSize = 1, fontAscent = 0, fontDescent = 0 } = item;
  const claimed = Math.max((fontAscent - fontDescent) / fontSize, LOWEST_BOX) * em;
  const foot = median(boxes.map(({ y, height }) => y + height));
  const usualHeight = median(
    boxes
      .map(({ height }) => height)
      .toSorted((a, b) => a - b)
      .slice(0, -1),
  );
  return boxes.map((box) => {
    const sticksOut =
      box.height > Math.max(claimed, usualHeight) + LEAST_RISE * em &&
      Math.abs(box.y + box.height - foot) < FOOT_SLACK * em;
    // With no word beside it, a box may also be high for a comma's sake.
    if (!sticksOut || box.raised || (boxes.length === 1 && /[,;]/.test(box.text))) return box;
    const [, text, raised, after] = BASE_AND_POWER.exec(box.text) ?? [];
    return text ? { ...box, text, raised, after } : box;
  });
}

/**
 * The engine takes a lone number of one or two digits in the middle of the page for a line number.
 * It leaves it out of the items, but not of the page's text, which has them in the same order.
 */
export function withLoneNumbers({ text, textItems, width, height }: ParsedPage): TextItem[] {
  if (!LONE_NUMBER.test(text)) return textItems;
  const letters = textItems.map((item) => item.text.replace(/\s/g, ""));
  const [all, found] = [letters.join(""), [...textItems]];
  let [at, next, nextStart] = [0, 0, 0];
  for (const line of text.split("\n")) {
    const tokens = line.match(/\S+/g) ?? [];
    const lineStart = at;
    for (const token of tokens) {
      if (all.startsWith(token, at)) {
        at += token.length;
        continue;
      }
      if (!/^\d{1,2}$/.test(token)) return textItems;
      while (nextStart < at) nextStart += letters[next++]!.length;
      const [before, after] = [textItems[next - 1], textItems[next]];
      const neighbour = at > lineStart ? before : (after ?? before);
      if (!neighbour) continue;
      const size = neighbour.fontHeight ?? neighbour.height;
      const ownLine = after ? ((before?.y ?? 0) + after.y) / 2 : height - 2 * size;
      const y = tokens.length > 1 ? neighbour.y : ownLine;
      const { fontName } = neighbour;
      found.push({
        text: token,
        x: width / 2,
        y,
        width: size / 2,
        height: size,
        fontHeight: size,
        fontName,
        rotation: 0,
      });
    }
  }
  return found;
}
