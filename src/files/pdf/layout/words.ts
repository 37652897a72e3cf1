// A page's words, from the engine's text items and links.

import type { ParsedPage, TextItem, WordBox } from "../../../../engines/pdf.js";
import type { Link } from "../../../document/model.ts";
import { type Direction, directionOf, inWritingOrder, isRightToLeft } from "./direction.ts";
import { type Box, around, boxOf, holds, median, touches } from "./geometry.ts";
import { OCR_FONT, wordBoxes } from "./items.ts";

export type Font = { size: number; isBold: boolean; isItalic: boolean; isFixed: boolean };
export type Word = Box & {
  text: string;
  font: Font;
  link?: Link;
  /** A superscript that follows it, and the sign after that. */
  raised?: string;
  after?: string;
  /** The engine's item that it comes from. Words of one item have a space between them. */
  item: object;
  /** Whether its letters run against the page's direction. Undefined if it has none. */
  isAgainst?: boolean;
  /** Whether it is what a form field holds. */
  isValue?: boolean;
  isStruck?: boolean;
  /** Whether it stands above the baseline of its item. */
  isHigh?: boolean;
};

/** Words on one baseline. Its box runs from the top of the capitals to the baseline. */
export type Line = Box & { words: Word[]; font: Font; isUpright: boolean };

const BOLD = /bold|black|heavy|demi(?!c)|-medi\b|(?:Bd|BX)(?![a-z])/i;
const ITALIC = /italic|oblique|-it\b|ital\b|^(?:CM|SF)(?:TI|MI)/i;
const FIXED =
  /mono(?!type)|courier|consol|menlo|typewriter|MonL|(?:CM|SF)S?L?TT|xb?tt|(?:source|fira|cascadia)code/i;
export const BULLET = /^[-·•‣⁃∙■▪▫▶►▸●○◦◆◇❖➢➤⮚\ue000-\uf8ff]$/;
/** The share of its letters that makes a text bold, italic or of a fixed pitch. */
const MOST = 0.85;
/** Word draws its bullets from fonts whose characters have no meaning outside them. */
const SYMBOL_FONT_BULLETS = new Set("\uf0b7\uf0a7\uf0d8\uf076");
export const CAPITAL_HEIGHT = 0.7;
/** The one item of all words that OCR has found, since it finds them by the spaces between them. */
const OCR_LAYER = {};
const USUAL_WIDTH = 0.45;
const USUAL_DESCENT = 0.22;
/** A box that is this many ems high is not as high as its letters. */
const TALL = 1.5;
const PITCH_TOLERANCE = 0.08;
const SIZE_TOLERANCE = 0.07;
/** Each is compared with every item on its page. */
const MAX_LINKS = 1000;

const hasIdeographs = ({ text }: WordBox): boolean => /\p{Ideographic}/u.test(text);

/** An item names only its first font, so a sentence that opens with a command would pass for code. */
function hasOnePitch(boxes: WordBox[]): boolean {
  const pitches = boxes.map(({ width, text }) => width / text.length);
  const alike = pitches.filter((pitch) => Math.abs(pitch / pitches[0]! - 1) < PITCH_TOLERANCE);
  return alike.length >= pitches.length / 2 && (alike.length > 1 || !boxes.some(hasIdeographs));
}

function fontOf({ fontHeight, height, fontName: full = "" }: TextItem, boxes: WordBox[]): Font {
  // A subset has six letters before its name, which can spell anything.
  const fontName = full.slice(full.indexOf("+") === 6 ? 7 : 0);
  return {
    size: Math.max(Math.round((fontHeight || height) * 2) / 2, 1),
    isBold: BOLD.test(fontName),
    isItalic: ITALIC.test(fontName),
    isFixed: FIXED.test(fontName) && hasOnePitch(boxes),
  };
}

/** A box is as high as its font claims to be, and a font for formulas claims several lines. */
function baselineOf(
  { y, height }: WordBox,
  { fontAscent, fontDescent }: TextItem,
  size: number,
): number {
  const isTall = height > TALL * size && fontAscent && fontDescent;
  return (
    y + height * (isTall ? fontAscent / (fontAscent + Math.abs(fontDescent)) : 1 - USUAL_DESCENT)
  );
}

export const isOtherSize = (a: Font, b: Font): boolean =>
  Math.abs(a.size - b.size) > SIZE_TOLERANCE * a.size;

/** The font that most of the letters have. */
export function mainFont(words: Word[]): Font {
  const first = words[0]!.font;
  if (words.every(({ font }) => font === first)) return first;
  const shareOf = (has: (font: Font) => boolean): number =>
    words.reduce((sum, { text, font }) => sum + (has(font) ? text.length : 0), 0);
  const most = MOST * shareOf(() => true);
  const sizes = words.toSorted((a, b) => a.font.size - b.font.size);
  let half = shareOf(() => true) / 2;
  return {
    size: sizes.find(({ text }) => (half -= text.length) < 0)?.font.size ?? 0,
    isBold: shareOf((font) => font.isBold) > most,
    isItalic: shareOf((font) => font.isItalic) > most,
    isFixed: shareOf((font) => font.isFixed) > most,
  };
}

export function lineOf(words: Word[], isUpright = true): Line {
  const font = mainFont(words);
  const whole = around(words);
  const isMain = (word: Word): boolean => word.font.size === font.size;
  const { top, bottom } = words.every(isMain) ? whole : around(words.filter(isMain));
  return { left: whole.left, top, right: whole.right, bottom, words, font, isUpright };
}

export function withoutWords(lines: Line[], unwanted: Set<Word>): Line[] {
  if (unwanted.size === 0) return lines;
  return lines.flatMap((line) => {
    const words = line.words.filter((word) => !unwanted.has(word));
    if (words.length === line.words.length) return line;
    return words.length > 0 ? lineOf(words, line.isUpright) : [];
  });
}

export const isPageNumber = ({ words }: Pick<Line, "words">): boolean =>
  words.length === 1 && /^(?:\d{1,4}|[ivx]{1,6})$/.test(words[0]!.text);

/** As a line starts that continues the one above it. */
export const startsSmall = ({ words }: Line): boolean => /^[\p{Ll}(]/u.test(words[0]!.text);

const isUpright = ({ rotation }: TextItem): boolean => Math.cos((rotation * Math.PI) / 180) > 0.99;

function itemLine(item: TextItem, links: (Box & Link)[], direction: Direction): Line {
  const boxes = wordBoxes(item);
  const font = fontOf(item, boxes);
  const isLevel = isUpright(item);
  const baseline = median(boxes.map((box) => baselineOf(box, item, font.size)));
  const isOcr = item.fontName === OCR_FONT;
  // The letters of OCR have no shape, so a box ends where its last one starts.
  const lastLetter = isOcr ? USUAL_WIDTH * font.size : 0;
  // Word's bullet for the second level is a letter.
  const isLetterBullet = item.text.trim() === "o" && /courier/i.test(item.fontName ?? "");
  const nearLinks = links.filter((link) => touches(link, boxOf(item)));
  const words = boxes.map(({ text, raised, after, x, y, width, height }): Word => ({
    left: x,
    top: isLevel ? baseline - CAPITAL_HEIGHT * font.size : y,
    right: x + width + lastLetter,
    bottom: isLevel ? baseline : y + height,
    text: SYMBOL_FONT_BULLETS.has(text) || isLetterBullet ? "•" : text,
    raised,
    after,
    font,
    item: isOcr ? OCR_LAYER : item,
    isHigh: y + height < baseline - USUAL_DESCENT * font.size,
  }));
  for (const link of nearLinks) for (const word of words) if (holds(link, word)) word.link ??= link;
  if (direction === "forwards") return lineOf(words, isLevel);

  const isMirrored = direction === "backwards";
  for (const word of words) {
    const hasLetters = /\p{L}/u.test(word.text);
    const isBackwards = hasLetters ? isRightToLeft(word.text) : isMirrored;
    if (isBackwards) word.text = inWritingOrder(word.text);
    if (hasLetters) word.isAgainst = isBackwards !== isMirrored;
  }
  const isInOrder = !isMirrored && !isRightToLeft(item.text);
  return lineOf(isInOrder ? words : words.toSorted((a, b) => a.left - b.left), isLevel);
}

/** Each of the engine's items, which is a line or a part of one. */
export function piecesOf(page: ParsedPage): Line[] {
  const { textItems, annotations = [] } = page;
  const direction = directionOf(page);
  const links = annotations
    .flatMap(({ uri, rect }) => (uri && rect ? { ...boxOf(rect), href: uri } : []))
    .slice(0, MAX_LINKS);
  return textItems
    .filter(({ text }) => text.trim() !== "")
    .map((item) => itemLine(item, links, direction));
}
