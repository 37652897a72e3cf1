// Turns a page so that its text runs from left to right, and its lines from top to bottom.

import type { AnnotationRect as Rect, ParsedPage, TextItem } from "../../../../engines/pdf.js";
import { median } from "./geometry.ts";

type Turn = (rect: Rect, page: Pick<ParsedPage, "width" | "height">) => Rect;

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
/** A Latin word or a number, or other letters, or one sign. */
const SEGMENT = /[a-z\p{N}](?:[.,:/]?[a-z\p{N}])*%?|(?:(?![a-z])[\p{L}\p{M}\p{Cf}؟؛])+|[^]/giu;
/** Two alefs never meet: this is the ligature of lam and alef, taken apart backwards. */
const TURNED_LAM_ALEF = /ا([اأإآ])ل/g;

/** In degrees. */
const [LEAST_SKEW, MOST_SKEW] = [0.1, 6];

const MIRROR: Turn = ({ x, y, width, height }, page) => ({
  x: page.width - x - width,
  y,
  width,
  height,
});
/** By the quarter turns, clockwise, of the page's text. */
const TURNS: Turn[] = [
  (rect) => rect,
  ({ x, y, width, height }, page) => ({
    x: y,
    y: page.width - x - width,
    width: height,
    height: width,
  }),
  ({ x, y, width, height }, page) => ({
    x: page.width - x - width,
    y: page.height - y - height,
    width,
    height,
  }),
  ({ x, y, width, height }, page) => ({
    x: page.height - y - height,
    y: x,
    width: height,
    height: width,
  }),
];

export const isRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

/** The engine has the letters of such a word in order, but its signs and digits as they are seen. */
export function inWritingOrder(word: string): string {
  return word.match(SEGMENT)!.toReversed().join("").replace(TURNED_LAM_ALEF, "ال$1");
}

function isMostly(items: TextItem[], has: (text: string, item: TextItem) => boolean): boolean {
  let balance = 0;
  for (const item of items) {
    for (const { text } of item.words ?? [])
      if (/\p{L}/u.test(text)) balance += has(text, item) ? text.length : -text.length;
  }
  return balance > 0;
}

/** "mixed" runs from left to right, with some words that do not. */
export type Direction = "forwards" | "mixed" | "backwards";

export function directionOf({ text, textItems }: ParsedPage): Direction {
  if (!isRightToLeft(text)) return "forwards";
  return isMostly(textItems, isRightToLeft) ? "backwards" : "mixed";
}

function turned(page: ParsedPage, turn: Turn, degrees: number): ParsedPage {
  const move = <Thing extends Rect>(thing: Thing): Thing => ({ ...thing, ...turn(thing, page) });
  const { width, height } = turn({ x: 0, y: 0, width: page.width, height: page.height }, page);
  const lines = page.vectorGraphics?.lines.map((line) => {
    const [from, to] = [
      move({ x: line.x1, y: line.y1, width: 0, height: 0 }),
      move({ x: line.x2, y: line.y2, width: 0, height: 0 }),
    ];
    return { ...line, x1: from.x, y1: from.y, x2: to.x, y2: to.y };
  });
  return {
    ...page,
    width,
    height,
    textItems: page.textItems.map((item) => ({
      ...move(item),
      words: item.words?.map(move),
      rotation: item.rotation - degrees,
    })),
    vectorGraphics: { shapes: [], lines: lines ?? [] },
    blocks: page.blocks?.map((block) => ({ ...block, bbox: block.bbox && move(block.bbox) })),
    annotations: page.annotations?.map((link) => ({ ...link, rect: link.rect && move(link.rect) })),
    formFields: page.formFields?.map((field) => ({
      ...field,
      rect: field.rect && move(field.rect),
    })),
  };
}

/** The engine reads text that is set in columns across them, one character from each. */
function isSetInColumns({ text, textItems }: ParsedPage): boolean {
  const isOneIdeograph = (word: string): boolean => word.length === 1 && IDEOGRAPH.test(word);
  if (!IDEOGRAPH.test(text) || !isMostly(textItems, isOneIdeograph)) return false;
  const characters = textItems.flatMap(({ words = [] }) => words);
  const tops = new Set(characters.map(({ x, y }) => `${Math.round(x)} ${Math.round(y / 2)}`));
  const stacked = characters.filter(({ x, y, width }) =>
    [0, 1].some((slack) => tops.has(`${Math.round(x)} ${Math.floor((y + width) / 2) + slack}`)),
  );
  return stacked.length > characters.length / 2;
}

/** In degrees, clockwise: how far most of a page's text is from level, if that is only a little. */
export function skewOf({ textItems }: ParsedPage): number {
  const skew = median(textItems.map(({ rotation }) => ((rotation + 540) % 360) - 180));
  return Math.abs(skew) > LEAST_SKEW && Math.abs(skew) < MOST_SKEW ? skew : 0;
}

/** A scan lies askew, and its OCR with it. */
function straightened(page: ParsedPage): ParsedPage {
  const skew = skewOf(page);
  if (skew === 0) return page;
  const slope = Math.tan((skew * Math.PI) / 180);
  const turn: Turn = ({ x, y, width, height }) => ({
    x: x + slope * y,
    y: y - slope * (x + width / 2),
    width,
    height,
  });
  return turned(page, turn, 0);
}

export function upright(page: ParsedPage): ParsedPage {
  if (isSetInColumns(page)) {
    const textItems = page.textItems.flatMap((item) =>
      (item.words ?? [item]).map((word) => ({ ...item, ...word, words: undefined })),
    );
    return turned({ ...page, textItems, blocks: [] }, TURNS[1]!, 0);
  }
  const quarters = [1, 2, 3].find((count) => {
    const isTurned = ({ rotation }: TextItem): boolean => Math.round(rotation / 90) === count;
    return page.textItems.some(isTurned) && isMostly(page.textItems, (_, item) => isTurned(item));
  });
  const level = straightened(quarters ? turned(page, TURNS[quarters]!, 90 * quarters) : page);
  return directionOf(level) === "backwards" ? turned(level, MIRROR, 0) : level;
}
