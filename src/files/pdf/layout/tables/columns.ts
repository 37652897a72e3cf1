// Puts the phrases of a table in their columns.

import { type Box, centreOf, countBelow, overlapDown, widthOf } from "../geometry.ts";
import { textOf } from "../text.ts";
import { type Line, lineOf } from "../words.ts";
import { textRowsOf } from "./phrases.ts";

export type Columns = { first: number; last: number };
export type Placed = Line & Columns;

/** Of the phrases on either side, the share that may cross a channel, as a spanning header does. */
const CROSSING_SHARE = 0.3;
/** In ems, how far a phrase may reach into the next column without spanning it. */
const OVERHANG = 0.3;
/** A bullet, a currency or a number in a list is no longer than this. */
const SIGN_CHARS = 3;

const ascending = (a: number, b: number): number => a - b;

export const shareColumn = (a: Columns, b: Columns): boolean =>
  a.first <= b.last && b.first <= a.last;

/** The engine runs the text of narrow cells together, across the rule between them. */
function cutAtRules(phrase: Line, upright: Box[]): Line[] {
  const crosses = (rule: Box): boolean =>
    rule.left > phrase.left && rule.right < phrase.right && overlapDown(rule, phrase) > 0;
  const cuts = upright.filter(crosses).map(centreOf).toSorted(ascending);
  if (cuts.length === 0) return [phrase];
  const parts = Map.groupBy(phrase.words, (word) => countBelow(cuts, centreOf(word)));
  return Array.from(parts.values(), (words) => lineOf(words, phrase.isUpright));
}

/** The white channels between columns: the valleys in how many phrases cover each place. */
export function channelsOf(phrases: Line[]): number[] {
  const edges = phrases
    .flatMap(({ left, right }) => [
      { x: left, step: 1 },
      { x: right, step: -1 },
    ])
    .toSorted((a, b) => a.x - b.x);
  const channels: number[] = [];
  let [cover, peak] = [0, 0];
  let valley: { x: number; cover: number; width: number } | undefined;
  for (const [index, { x, step }] of edges.entries()) {
    cover += step;
    if (valley && cover > 0 && valley.cover <= CROSSING_SHARE * Math.min(peak, cover)) {
      channels.push(valley.x);
      peak = 0;
    }
    const width = (edges[index + 1]?.x ?? x) - x;
    const isBetter =
      !valley || cover < valley.cover || (cover === valley.cover && width > valley.width);
    if (cover >= peak) [peak, valley] = [cover, undefined];
    else if (width > 1 && isBetter) valley = { x: x + width / 2, cover, width };
  }
  return channels;
}

/** Whether a channel parts what stands between two rules into two columns of their own. */
function partsCleanly(x: number, phrases: Line[]): boolean {
  const before = phrases.filter(({ right }) => right < x);
  const after = phrases.filter(({ left }) => left > x);
  return (
    before.length + after.length === phrases.length &&
    before.filter((phrase) => textOf(phrase).length > SIGN_CHARS).length >= 2 &&
    after.length >= 2 &&
    textRowsOf(phrases).some((row) => row[0]!.right < x && row.at(-1)!.left > x)
  );
}

/** Where rules part most of the columns, only a channel that nothing crosses adds to them. */
function bordersOf(phrases: Line[], upright: Box[]): number[] {
  const centres = phrases.map(centreOf).toSorted(ascending);
  const withTextBetween = (xs: number[]): number[] => {
    const byPhrasesBefore = new Map(xs.map((x) => [countBelow(centres, x), x]));
    byPhrasesBefore.delete(0);
    byPhrasesBefore.delete(centres.length);
    return [...byPhrasesBefore.values()].toSorted(ascending);
  };
  const ruled = withTextBetween(upright.map(centreOf));
  const open = withTextBetween(channelsOf(phrases));
  if (ruled.length < open.length / 2) return open;
  const between = Map.groupBy(phrases, (phrase) => countBelow(ruled, centreOf(phrase)));
  const added = open.filter((x) => partsCleanly(x, between.get(countBelow(ruled, x)) ?? []));
  return withTextBetween([...added, ...ruled]);
}

export function inColumns(text: Line[], upright: Box[]): { phrases: Placed[]; count: number } {
  const cut = text.flatMap((phrase) => cutAtRules(phrase, upright));
  const borders = bordersOf(cut, upright);
  const phrases = cut.map((phrase) => {
    const inset = Math.min(OVERHANG * phrase.font.size, widthOf(phrase) / 2);
    const { left, top, right, bottom, words, font, isUpright } = phrase;
    return {
      left,
      top,
      right,
      bottom,
      words,
      font,
      isUpright,
      first: countBelow(borders, phrase.left + inset),
      last: countBelow(borders, phrase.right - inset),
    };
  });
  return { phrases, count: borders.length + 1 };
}
