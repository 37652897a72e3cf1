// The corpus gives a page's main text, not its units. This finds which units that text came from.

import { wordsOf } from "./matching.ts";

const ANCHOR_WORDS = 3;
/** A phrase that the text repeats more often than this is found through its neighbours. */
const MAX_PLACES_PER_ANCHOR = 30;
/** How near to matched units a short one must be to count as a match too. */
const SHORT_UNIT_REACH = 3;

type Match = { page: number; truth: number; length: number };

const anchorAt = (words: string[], at: number): string =>
  words.slice(at, at + ANCHOR_WORDS).join(" ");

function commonRuns(page: string[], truth: string[]): Match[] {
  const places = Map.groupBy(truth.keys(), (at) => anchorAt(truth, at));
  const matches: Match[] = [];
  for (const at of page.keys()) {
    for (const start of places.get(anchorAt(page, at))?.slice(0, MAX_PLACES_PER_ANCHOR) ?? []) {
      if (at > 0 && page[at - 1] === truth[start - 1]) continue;
      let length = 0;
      while (at + length < page.length && page[at + length] === truth[start + length]) length++;
      matches.push({ page: at, truth: start, length });
    }
  }
  return matches.toSorted((one, other) => other.length - one.length);
}

/** Pairs words of the page with words of the main text, longest runs first and each word once. */
function pairRuns(page: string[], truth: string[]): { isPaired: Uint8Array; isUsed: Uint8Array } {
  const [isPaired, isUsed] = [new Uint8Array(page.length), new Uint8Array(truth.length)];
  for (const match of commonRuns(page, truth)) {
    let freeFrom = 0;
    for (let at = 0; at <= match.length; at++) {
      if (at < match.length && !isPaired[match.page + at] && !isUsed[match.truth + at]) continue;
      if (at - freeFrom >= ANCHOR_WORDS) {
        isPaired.fill(1, match.page + freeFrom, match.page + at);
        isUsed.fill(1, match.truth + freeFrom, match.truth + at);
      }
      freeFrom = at + 1;
    }
  }
  return { isPaired, isUsed };
}

/** For each unit, the share of its words that are main text. */
export function alignUnits(units: string[][], truthText: string): number[] {
  const truth = wordsOf(truthText);
  const { isPaired, isUsed } = pairRuns(units.flat(), truth);
  let start = 0;
  const labels = units.map((words) => {
    const paired = isPaired.subarray(start, (start += words.length));
    return paired.reduce((sum, flag) => sum + flag, 0) / (words.length || 1);
  });

  // A unit too short for an anchor counts if its words are left over and it stands near a match.
  const leftOver = new Map<string, number>();
  for (const [at, word] of truth.entries())
    if (!isUsed[at]) leftOver.set(word, (leftOver.get(word) ?? 0) + 1);
  for (const order of [[...units.keys()], [...units.keys()].toReversed()]) {
    for (const index of order) {
      const words = units[index]!;
      if (labels[index]! > 0 || words.length === 0 || words.length > ANCHOR_WORDS) continue;
      const near = labels.slice(
        Math.max(0, index - SHORT_UNIT_REACH),
        index + SHORT_UNIT_REACH + 1,
      );
      if (!near.some((label) => label > 0.5) || !words.every((word) => leftOver.get(word)! > 0))
        continue;
      for (const word of words) leftOver.set(word, leftOver.get(word)! - 1);
      labels[index] = 1;
    }
  }
  return labels;
}
