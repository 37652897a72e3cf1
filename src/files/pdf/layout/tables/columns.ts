// Finds the borders between a table's columns, and puts its phrases between them.

import { countBelow } from "../../../../sorted.ts";
import { type Box, centreOf, overlapDown, widthOf } from "../geometry.ts";
import { type Line, type Word, lineOf } from "../words.ts";
import { isFigure, isFigureText } from "./figures.ts";
import { textRowsOf, withOffsetNeighbours } from "./text-rows.ts";

export type Columns = { first: number; last: number };
export type Placed = Line & Columns;

/** A stretch of the table's width that speaks for a border in it, or against one. */
type Vote = { left: number; right: number; weight: number };

const MAX_COLUMNS = 64;
/** Heads that span columns stand in the first text rows. */
const HEAD_ROWS = 4;

/** The weight of a gap that may be a wide space, and of a phrase that may span columns. */
const DOUBTFUL = 0.3;
/** Where rules part the columns, it takes this many rows to add one. */
const ROWS_BESIDE_RULES = 2.5;
/** In points. Phrases count as this much narrower at each end, since those of two columns may touch. */
const INSET = 0.75;
// Distances are in ems.
const WIDEST_SPACE = 1;

const NARROWEST_CHANNEL = 0.3;
/** How far a phrase may reach into the next column without spanning it. */
const OVERHANG = 0.3;

const ascending = (a: number, b: number): number => a - b;

export const shareColumn = (a: Columns, b: Columns): boolean =>
  a.first <= b.last && b.first <= a.last;

function gapsOf(row: Line[]): Vote[] {
  return row.slice(1).flatMap((after, at) => {
    const before = row[at]!;
    const width = (after.left - before.right) / after.font.size;
    const isClear = width > WIDEST_SPACE || isFigure(before) || isFigure(after);
    const [left, right] = [before.right - INSET, after.left + INSET];
    return left < right ? { left, right, weight: isClear ? 1 : DOUBTFUL } : [];
  });
}

/** The middle of the widest stretch that has the most votes. */
function bestPlace(votes: Vote[]): { x: number; score: number } {
  const edges = votes
    .flatMap(({ left, right, weight }) => [
      { x: left, step: weight },
      { x: right, step: -weight },
    ])
    .toSorted((a, b) => a.x - b.x);
  let [best, score] = [{ x: 0, score: 0, width: 0 }, 0];
  for (const [at, { x, step }] of edges.entries()) {
    score += step;
    const width = (edges[at + 1]?.x ?? x) - x;
    const lead = Math.round(100 * (score - best.score));
    if (width > 0.5 && (lead > 0 || (lead === 0 && width > best.width)))
      best = { x: x + width / 2, score, width };
  }
  return best;
}

/** The columns that a phrase stands in. Its ends may reach a little over a border. */
function columnsUnder(phrase: Line, borders: number[]): Columns {
  const inset = Math.min(OVERHANG * phrase.font.size, widthOf(phrase) / 2);
  return {
    first: countBelow(borders, phrase.left + inset),
    last: countBelow(borders, phrase.right - inset),
  };
}

/** Drops the later border of each column that holds no phrase whole. The first `fixed` borders stay. */
function withoutEmptyColumns(borders: number[], phrases: Line[], fixed: number): number[] {
  const sorted = borders.toSorted(ascending);
  const used = new Set<number>();
  for (const phrase of phrases) {
    const { first, last } = columnsUnder(phrase, sorted);
    if (first === last) used.add(first);
  }
  for (let column = 0; column <= sorted.length; column++) {
    if (used.has(column)) continue;
    const later = Math.max(...[sorted[column - 1], sorted[column]].map((x) => borders.indexOf(x!)));
    if (later >= fixed) return withoutEmptyColumns(borders.toSpliced(later, 1), phrases, fixed);
  }
  return sorted;
}

/**
 * Two phrases beside each other need a border between them, and a phrase should not be crossed by one.
 * So borders are added, the best first, while one parts more phrases than it crosses.
 */
export function bordersOf(rows: Line[][], ruled: number[] = []): number[] {
  const whole = withOffsetNeighbours(rows);
  const crossings = rows.flatMap((row, at) => {
    const maySpan = whole[at]!.length === 1 || at < Math.min(HEAD_ROWS, rows.length / 2);
    const weight = maySpan ? -DOUBTFUL : -1;
    return row.map(({ left, right }) => ({ left: left + INSET, right: right - INSET, weight }));
  });
  const borders = [...ruled];
  let gaps = whole.flatMap(gapsOf);
  const isOpen = ({ left, right }: Vote): boolean => !borders.some((x) => x >= left && x <= right);
  const partedByRules = gaps.length - gaps.filter(isOpen).length;
  const least = partedByRules > gaps.length / 2 ? ROWS_BESIDE_RULES : DOUBTFUL + 0.05;
  while (borders.length < MAX_COLUMNS) {
    gaps = gaps.filter(isOpen);
    const { x, score } = bestPlace([...gaps, ...crossings]);
    if (score < least) break;
    borders.push(x);
  }
  return withoutEmptyColumns(borders, rows.flat(), ruled.length);
}

function cutWhere(phrase: Line, isCut: (before: Word, after: Word) => boolean): Line[] {
  const parts: Word[][] = [];
  for (const [at, word] of phrase.words.entries()) {
    if (at === 0 || isCut(phrase.words[at - 1]!, word)) parts.push([]);
    parts.at(-1)!.push(word);
  }
  return parts.length === 1 ? [phrase] : parts.map((words) => lineOf(words, phrase.isUpright));
}

/** The text of narrow cells runs together, across the rule between them. */
function cutAtRules(phrase: Line, upright: Box[]): Line[] {
  const crossing = upright.filter(
    (rule) => rule.left > phrase.left && rule.right < phrase.right && overlapDown(rule, phrase) > 0,
  );
  if (crossing.length === 0) return [phrase];
  return cutWhere(phrase, (before, after) =>
    crossing.some(({ left }) => left > centreOf(before) && left < centreOf(after)),
  );
}

/** Without a rule too, where two figures meet at a border, or two words that are set apart. */
function cutAtBorders(phrase: Line, borders: number[]): Line[] {
  if (countBelow(borders, phrase.left) === countBelow(borders, phrase.right)) return [phrase];
  const areFigures = isFigure(phrase);
  return cutWhere(phrase, (before, after) => {
    if (countBelow(borders, centreOf(before)) === countBelow(borders, centreOf(after)))
      return false;
    if (areFigures) return /\d/.test(before.text) && !/^[)%]/.test(after.text);
    const gap = (after.left - before.right) / after.font.size;

    const isApart = gap > NARROWEST_CHANNEL;
    const isAtBorder = borders.some((x) => x > before.right - 1 && x < after.left + 1);
    return isApart && (isAtBorder || (after === phrase.words.at(-1) && isFigureText(after.text)));
  });
}

/** The places of the rules that have text on both sides, one for each such pair of columns. */
function ruledBorders(phrases: Line[], upright: Box[]): number[] {
  const centres = phrases.map(centreOf).toSorted(ascending);
  const longestLast = upright.toSorted((a, b) => a.bottom - a.top - (b.bottom - b.top));
  const byPhrasesBefore = new Map(
    longestLast.map(centreOf).map((x) => [countBelow(centres, x), x]),
  );
  byPhrasesBefore.delete(0);
  byPhrasesBefore.delete(centres.length);
  return [...byPhrasesBefore.values()].slice(0, MAX_COLUMNS);
}

export function inColumns(text: Line[], upright: Box[]): { phrases: Placed[]; borders: number[] } {
  const cut = text.flatMap((phrase) => cutAtRules(phrase, upright));
  const borders = bordersOf(textRowsOf(cut), ruledBorders(cut, upright));
  const phrases = cut
    .flatMap((phrase) => cutAtBorders(phrase, borders))
    .map((phrase) => {
      const { left, top, right, bottom, words, font, isUpright } = phrase;
      const { first, last } = columnsUnder(phrase, borders);
      return { left, top, right, bottom, words, font, isUpright, first, last };
    });
  return { phrases, borders };
}
