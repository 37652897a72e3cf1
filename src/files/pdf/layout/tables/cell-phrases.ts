// Regroups a page's phrases as a table needs them: none reaches over two cells, and an amount is one
// phrase with its currency, brackets and percent sign, however far apart they are set.

import { widthOf } from "../geometry.ts";
import { isOneSpace } from "../lines.ts";
import { textOf } from "../text.ts";
import { BULLET, type Line, type Word, lineOf } from "../words.ts";
import { isFigure, isFigureText, isYear } from "./figures.ts";
import { textRowsOf } from "./text-rows.ts";

const CURRENCY = /^\(?[A-Z]{0,3}\p{Sc}\(?$/u;
const CLOSING = /^(?:[)%‰]{1,3}|\)? ?(?:pts?|bps|pp)\.?|\([a-z]\)|\*{1,3})$/;
const DECIMAL = /^[-−+]?\p{Sc}?\d+[.,]\d[^\p{L},]*(?:,\d+)*$/u;
const LIST_MARKER = /^(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]$/;
const NOTE_MARKER = /^[([](?:\d{1,3}|[a-z]|[ivx]{2,4})[)\]]$/;
/** Dots that lead the eye from a label to its figures. */
const LEADER = /(?<!\.)\.{4,}$|(?<!…)…{2,}$/;

const SENTENCE_WORDS = 6;
const MAX_AMOUNT_WORDS = 5;

// Distances are in ems.
const WIDEST_BEFORE_CLOSING = 2;
const WIDEST_AFTER_MARKER = 5;
const WIDEST_IN_PROSE = 0.9;
const DOT_WIDTH = 0.25;

const gapOf = (left: Line, right: Line): number => (right.left - left.right) / right.font.size;
const isCurrency = ({ words }: Line): boolean =>
  words.length === 1 && CURRENCY.test(words[0]!.text);

/** Its spaces may have been stretched to fill the line. */
const isSentence = ({ words }: Line): boolean =>
  words.filter(({ text }) => /^\p{Ll}/u.test(text)).length >
  Math.max(SENTENCE_WORDS, words.length / 2);

/** Narrow columns are only a space apart. So are the thousands of one number, but those have no decimals. */
const areTwoFigures = (before: Word[], next: Word): boolean =>
  DECIMAL.test(next.text) &&
  /[\d)%]$/.test(before.at(-1)!.text) &&
  before.some(({ text }) => DECIMAL.test(text)) &&
  before.every(({ text }) => isFigureText(text));

/** Cuts at every gap that is wider than a space, and around a currency that follows a figure. */
function cutAtGaps(phrase: Line): Line[] {
  const { words } = phrase;
  if (words.length === 1) return [phrase];
  const widest = isSentence(phrase) ? WIDEST_IN_PROSE * phrase.font.size : 0;
  const isCut = (part: Word[], word: Word, at: number): boolean => {
    const last = part.at(-1)!;
    if (!isOneSpace(last, word) && word.left - last.right >= widest) return true;
    if (CURRENCY.test(word.text)) return at === words.length - 1 || isFigureText(last.text);
    if (part.length === 1 && at > 1 && CURRENCY.test(last.text)) return true;
    return part.length <= MAX_AMOUNT_WORDS && areTwoFigures(part, word);
  };
  const parts = [[words[0]!]];
  for (const [at, word] of words.entries()) {
    if (at === 0) continue;
    if (isCut(parts.at(-1)!, word, at)) parts.push([word]);
    else parts.at(-1)!.push(word);
  }
  return parts.length === 1 ? [phrase] : parts.map((part) => lineOf(part, phrase.isUpright));
}

/** Whether the page writes "12 €". Between two figures, a sign alone does not tell which is its own. */
function putsCurrencyLast(rows: Line[][]): boolean {
  let balance = 0;
  for (const row of rows) {
    for (const [at, phrase] of row.entries()) {
      if (!isCurrency(phrase)) continue;
      const [before, after] = [row[at - 1], row[at + 1]];
      if (before && isFigure(before) && !isYear(before)) balance++;
      if (after && isFigure(after)) balance--;
    }
  }
  return balance > 0;
}

function belongTogether(
  left: Line,
  right: Line,
  isFirst: boolean,
  isCurrencyLast: boolean,
): boolean {
  const gap = gapOf(left, right);
  if (left.words.length > MAX_AMOUNT_WORDS) return false;
  if (isCurrency(right)) return isCurrencyLast && isFigure(left);
  if (isCurrency(left)) return isFigure(right) && (gap < 1 || !isYear(right));
  if (gap > WIDEST_AFTER_MARKER) return false;
  const [before, after] = [textOf(left), textOf(right)];
  if (CLOSING.test(after)) return gap < WIDEST_BEFORE_CLOSING && isFigure(left) && !isYear(left);
  if (before === "(") return isFigure(right);
  const isMarker =
    LIST_MARKER.test(before) ||
    (isFirst && NOTE_MARKER.test(before)) ||
    (BULLET.test(before) && (isFirst || before !== "-"));
  return isMarker && /\p{L}/u.test(after);
}

/** The phrase of each cell's line, from top to bottom. */
export function cellPhrasesOf(phrases: Line[]): Line[] {
  const rows = textRowsOf(phrases.flatMap(cutAtGaps));
  const isCurrencyLast = putsCurrencyLast(rows);
  return rows.flatMap((row) => {
    const joined: Line[] = [];
    for (const phrase of row) {
      const last = joined.at(-1);
      if (last && belongTogether(last, phrase, joined.length === 1, isCurrencyLast))
        joined[joined.length - 1] = lineOf([...last.words, ...phrase.words], phrase.isUpright);
      else joined.push(phrase);
    }
    return joined;
  });
}

/** Nothing is left of a phrase that is only dots. */
export function withoutLeader(phrase: Line): Line[] {
  const { words } = phrase;
  const end = words.findLastIndex(({ text }) => !/^[.…]+$/.test(text));
  const dots = words.slice(end + 1).reduce((sum, { text }) => sum + text.length, 0);
  const last = words[end];
  const leader = last && LEADER.exec(last.text)?.[0];
  if (dots < 4 && !leader) return [phrase];
  if (!last) return [];
  const text = last.text.slice(0, last.text.length - (leader?.length ?? 0));
  const dotsWidth = (leader?.length ?? 0) * DOT_WIDTH * last.font.size;
  const right = last.right - Math.min(dotsWidth, widthOf(last) - last.font.size);
  return [lineOf([...words.slice(0, end), { ...last, text, right }], phrase.isUpright)];
}
