// Mends the engine's text items where they would give a wrong number, or none.

import type { ParsedPage, TextItem, WordBox } from "../../../../engines/pdf.js";

/** `raised` is a superscript that follows the word, such as a power or the mark of a footnote. */
export type MendedBox = WordBox & { raised?: string };

/** In ems: how much narrower a digit is as a superscript, and the least by which it sticks out. */
const RAISED_DIGIT_SAVING = 0.19;
const LEAST_RISE = 0.01;

function isRaised(box: WordBox, base: WordBox): boolean {
  const rise = base.y + base.height - (box.y + box.height);
  return /^[-−]?\d/.test(box.text) && box.height < 0.8 * base.height && rise > 0.25 * base.height;
}

/** The boxes also part where the item's text has no space. */
function joinedBoxes(item: TextItem): MendedBox[] {
  const boxes: MendedBox[] = [];
  let end = -1;
  for (const box of item.words ?? []) {
    const start = item.text.indexOf(box.text, end);
    if (start === -1) return [item];
    const last = boxes.at(-1);
    if (!last || start > end) boxes.push({ ...box });
    else {
      if (!last.raised && isRaised(box, last)) last.raised = box.text;
      else [last.text, last.raised] = [last.text + (last.raised ?? "") + box.text, undefined];
      last.width = box.x + box.width - last.x;
    }
    end = start + box.text.length;
  }
  return boxes.length > 0 ? boxes : [item];
}

/** Where a superscript shares its word's box, that box is too high, and too narrow for its glyphs. */
function partRaisedDigits(boxes: MendedBox[], item: TextItem): void {
  const { fontHeight: em = 0, fontSize = 1, fontAscent = 0, fontDescent = 0, textWidth = 0 } = item;
  // Ideographs come from another font, whose boxes are higher anyway.
  if (/\p{Ideographic}/u.test(item.text)) return;
  const scale = em / fontSize;
  const usualHeight = (fontAscent - fontDescent) * scale;
  const high = boxes.filter(({ height }) => height > usualHeight + LEAST_RISE * em);
  const saved = textWidth * scale - boxes.reduce((sum, { width }) => sum + width, 0);
  const digits = Math.round(saved / em / RAISED_DIGIT_SAVING);
  const [box] = high;
  if (high.length !== 1 || !box || box.raised || (digits !== 1 && digits !== 2)) return;
  // Kerning saves room too, and with no word beside it a box may be high because its font is.
  if (boxes.length === 1 && (!/^\d+$/.test(box.text) || box.text.includes("11"))) return;
  if (box.text.length > digits && /^\d+$/.test(box.text.slice(-digits)))
    [box.text, box.raised] = [box.text.slice(0, -digits), box.text.slice(-digits)];
}

export function wordBoxes(item: TextItem): MendedBox[] {
  const boxes = joinedBoxes(item);
  partRaisedDigits(boxes, item);
  return boxes;
}

/**
 * The engine takes a lone number of one or two digits in the middle of the page for a line number.
 * It leaves it out of the items, but not of the page's text, which has them in the same order.
 */
export function withLoneNumbers({ text, textItems, width, height }: ParsedPage): TextItem[] {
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
