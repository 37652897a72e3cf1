// Which of a file's paragraphs are headings, and of which level.

import type { Page, Part, Passage } from "./page.ts";
import type { Font } from "./words.ts";

const MAX_LINES = 3;
const MAX_CHARS = 200;
const MAX_TITLE_PARTS = 5;
/** Against the size of the body text. */
const MUCH_LARGER = 1.3;
const LARGER = 1.14;
const NO_SMALLER = 0.94;
const LETTER_SHARE = 0.4;
const IN_FORMULA_OR_CLAUSE = /[=<>≤≥…。，]/;
export const CAPTION =
  /^(?:fig(?:ure|\.)?|table?|tabel(?:le)?|diagram|chart|source|note|abb(?:ildung|\.)|figuur)\b\W{0,3}(?:\d|:|[IVX]+\b)/i;
/** As in "(in millions)" or "$ in thousands". It belongs under the title above it. */
const UNIT = /^\([^()]*\)$|^\p{Sc} /u;
const SECTION_NUMBER = /^(?:\d{1,2}\.){0,5}\d{1,2}\.? /;

export const passagesOf = ({ parts }: Page): Passage[] => parts.filter((part) => "text" in part);

const keyOfFont = ({ size, isBold, isItalic, isFixed }: Font): string =>
  [size, isBold, isItalic, isFixed].join();

/** The font of most of the text. */
export function bodyFont(pages: Page[]): Font | undefined {
  const parts = pages.flatMap((page) => page.parts);
  const groups = Map.groupBy(parts, ({ font }) => keyOfFont(font));
  const lengthOf = (group: Part[]): number =>
    group.reduce((sum, part) => sum + ("text" in part ? part.text : part).length, 0);
  return [...groups.values()].toSorted((a, b) => lengthOf(b) - lengthOf(a))[0]?.[0]?.font;
}

function readsAsTitle({ text, lineCount, marker, isEntry, isEngineHeading }: Passage): boolean {
  if (lineCount > MAX_LINES || text.length > MAX_CHARS || marker === "" || isEntry) return false;
  if (IN_FORMULA_OR_CLAUSE.test(text) || CAPTION.test(text) || UNIT.test(text)) return false;
  const letters = text.replace(/\P{L}/gu, "").length;
  const isSentence = /[.,;]$/.test(text) && text.split(" ").length > 4;
  return letters >= 2 && letters > LETTER_SHARE * text.length && (isEngineHeading || !isSentence);
}

function standsOut({ font, text, isEngineHeading, isInMargin }: Passage, body: Font): boolean {
  const scale = font.size / body.size;
  const isLargerAtAll = font.size > body.size + 0.25;
  if (scale >= MUCH_LARGER) return isEngineHeading || !/^\p{Ll}/u.test(text);
  if (/^\p{Ll}/u.test(text) || (isInMargin && !(isEngineHeading && isLargerAtAll))) return false;
  if (scale >= LARGER) return true;
  if (scale < NO_SMALLER) return false;
  if (font.isBold && !body.isBold) return true;
  const isCapitals = text === text.toUpperCase() && text !== text.toLowerCase();
  const signs = [isLargerAtAll, isCapitals, font.isItalic, SECTION_NUMBER.test(text)].filter(
    Boolean,
  ).length;
  return signs >= (isEngineHeading ? 1 : 2) && (isEngineHeading || SECTION_NUMBER.test(text));
}

/** Larger type is a higher level. In one size, a longer section number is a lower one. */
function rankOf({ font, text }: Passage): number {
  const depth = SECTION_NUMBER.exec(text)?.[0].match(/\d+/g)?.length ?? 1;
  return -100 * Math.round(font.size) + depth;
}

/** Three in a row, in one size and with no numbers, are an address or a list of names. */
function withoutLists(headings: Set<Passage>, parts: Part[]): Passage[] {
  const runs: Passage[][] = [];
  let isOpen = false;
  for (const part of parts) {
    if (!("text" in part) || !headings.has(part)) isOpen = false;
    else {
      const isAlike =
        isOpen &&
        Math.abs(runs.at(-1)![0]!.font.size - part.font.size) <= 1 &&
        !SECTION_NUMBER.test(part.text);
      if (isAlike) runs.at(-1)!.push(part);
      else runs.push([part]);
      isOpen = true;
    }
  }
  return runs.flatMap((run) => (run.length >= 3 ? run.slice(0, 1) : run));
}

/** The title of a table that has a page to itself, as a balance sheet has, may stand in the margin or be plain. */
function tableTitles({ parts }: Page, body: Font): Part[] {
  const table = parts.findIndex((part) => "rows" in part);
  const above = parts.slice(0, Math.max(table, 0)).filter((part) => "text" in part);
  if (above.length > MAX_TITLE_PARTS || above.some(({ text }) => text.length > MAX_CHARS))
    return [];
  return above.filter(
    ({ font, lineCount, text, isRunningHead }) =>
      !isRunningHead &&
      (font.isBold || lineCount > 1) &&
      font.size >= NO_SMALLER * Math.min(body.size, parts[table]!.font.size) &&
      /^[\p{Lu}\d][^]*[^.:,;]$/u.test(text),
  );
}

function headingsOf(pages: Page[], body: Font): Passage[] {
  const passages = pages.flatMap(passagesOf);
  // A form's answers, or an introduction, are larger than the body without being headings.
  const prose = passages.filter(
    ({ lineCount, text }) => lineCount > MAX_LINES && text.length > MAX_CHARS && text.endsWith("."),
  );
  const proseFonts = new Set(prose.map(({ font }) => keyOfFont(font)));
  const isSetAsProse = ({ font, isEngineHeading }: Passage): boolean =>
    proseFonts.has(keyOfFont(font)) && (!isEngineHeading || font.size > body.size);
  const titles = new Set(pages.flatMap((page) => tableTitles(page, body)));
  const headings = passages.filter(
    (passage) =>
      readsAsTitle(passage) &&
      (titles.has(passage) || (standsOut(passage, body) && !isSetAsProse(passage))),
  );
  return withoutLists(
    new Set(headings),
    pages.flatMap(({ parts }) => parts),
  );
}

/** A heading is one level below the last one that outranks it. */
export function headingLevels(pages: Page[], body: Font): Map<Passage, number> {
  const levels = new Map<Passage, number>();
  let open: number[] = [];
  for (const heading of headingsOf(pages, body)) {
    open = [...open.filter((rank) => rank < rankOf(heading)), rankOf(heading)];
    levels.set(heading, open.length);
  }
  return levels;
}
