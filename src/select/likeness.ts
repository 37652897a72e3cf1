// Compares each unit's words with what the page says about itself, and finds its title and lead by that.

import { holdsPrice } from "../stated/prices.ts";
import type { Claims } from "./claims.ts";
import type { Item } from "./item.ts";
import { ABSENT } from "./table.ts";
import { addToSample, newSample } from "./text-sample.ts";
import { combine } from "./words.ts";

const WORD_SLOTS = 4096;
const PAIR_SLOTS = 32_768;
const STATED_MAX_CHARS = 12_000;
const TITLE_MIN_LIKENESS = 0.6;
/** A later candidate must be clearly more like the title than an earlier one. */
const TITLE_LEAD = 0.15;
const TITLE_MAX_SIZE = 250;
/** Older pages have no headings, but a heading is the better guess. */
const PLAIN_TITLE_WORTH = 0.75;
const LEAD_MIN_LIKENESS = 0.5;

function wordsIn(text: string): Uint8Array {
  const present = new Uint8Array(WORD_SLOTS);
  for (const word of addToSample(newSample(), text).words) present[word % WORD_SLOTS] = 1;
  return present;
}

function shareOfWords(words: number[], present: Uint8Array): number {
  let found = 0;
  for (let at = 0; at < words.length; at++) found += present[words[at]! % WORD_SLOTS]!;
  return found / (words.length || 1);
}

const pairSlot = (words: number[], at: number): number =>
  combine(words[at - 1]!, words[at]!) % PAIR_SLOTS;

/** A long text has most of a language's common words, so it is known by its pairs of words. */
function pairsIn(text: string): Uint8Array {
  const { words } = addToSample(newSample(), text, STATED_MAX_CHARS);
  const pairs = new Uint8Array(PAIR_SLOTS);
  for (let at = 1; at < words.length; at++) pairs[pairSlot(words, at)] = 1;
  return pairs;
}

function shareOfPairs(words: number[], pairs: Uint8Array): number {
  let found = 0;
  for (let at = 1; at < words.length; at++) found += pairs[pairSlot(words, at)]!;
  return found / Math.max(1, words.length - 1);
}

export function compareWords(items: Item[], claims: Claims): void {
  const title = wordsIn(claims.title);
  const description = wordsIn(claims.description);
  const stated = claims.text === "" ? undefined : pairsIn(claims.text);
  for (const item of items) {
    const { words } = item.sample;
    item.inTitle = shareOfWords(words, title);
    item.inDescription = shareOfWords(words, description);
    item.inStatedText = stated ? shareOfPairs(words, stated) : ABSENT;
    if (claims.prices.length > 0 && item.sample.digits > 0)
      item.showsStatedPrice = item.unit.blocks.some(({ text }) => holdsPrice(text, claims.prices));
  }
}

/** An h1 counts one, and so does repeating the page's title. A short text repeats it by chance. */
function titleLikeness(item: Item, titleWords: number): number {
  const { headingLevel, inTitle, sample, linkSize, size, unit } = item;
  const echo = inTitle * Math.min(1, sample.words.length / Math.max(5, titleWords / 2));
  if (headingLevel === 0)
    return unit.kind === "text" && size <= TITLE_MAX_SIZE && linkSize === 0
      ? PLAIN_TITLE_WORTH * echo
      : 0;
  const isLogo = linkSize > 0 && sample.words.length < 4;
  return Number(headingLevel === 1 && !isLogo) + echo;
}

export function findTitle(items: Item[], claims: Claims): Item | undefined {
  const titleWords = addToSample(newSample(), claims.title).words.length;
  let best: Item | undefined;
  let toBeat = TITLE_MIN_LIKENESS;
  for (const item of items) {
    const likeness = titleLikeness(item, titleWords);
    if (likeness <= toBeat) continue;
    best = item;
    toBeat = likeness + TITLE_LEAD;
  }
  return best;
}

/** The first prose after the title; without a title, the first that the description repeats. */
export function findLead(items: Item[], title: Item | undefined): Item | undefined {
  return items.find(
    ({ isProse, index, inDescription }) =>
      isProse && (title ? index > title.index : inDescription >= LEAD_MIN_LIKENESS),
  );
}
