// The first step of the model: learned weights for the words in names and in text.

import type { Item } from "./item.ts";
import type { Outline } from "./outline.ts";
import type { Region } from "./regions.ts";
import { combine } from "./words.ts";

/** By word hash. A positive weight speaks for main content. */
export type Weights = Map<number, number>;
export type Lexicon = { names: Weights; text: Weights };

/** Boilerplate shows in how a text starts. */
const SCORED_WORDS = 20;

/** Words, and how much each of them counts. The trainer fits its weights to these same bags. */
export type Bag = { words: number[]; share: number };

export function nameBag({ nameWords, isWholePage }: Region): Bag {
  return { words: nameWords, share: isWholePage ? 0 : 1 / Math.sqrt(nameWords.length) };
}

export function textBag({ sample }: Item): Bag {
  const words = sample.words.slice(0, SCORED_WORDS);
  // The first word counts once more as the first, as in "Photo:" or "Read also".
  if (words.length > 0) words.push(combine(words[0]!, 0));
  return { words, share: 1 / Math.sqrt(words.length || 1) };
}

function weigh({ words, share }: Bag, weights: Weights): number {
  let sum = 0;
  for (const word of words) sum += weights.get(word) ?? 0;
  return sum * share;
}

export type WordScores = {
  /** By region: the sum, lowest and highest of the name scores from the root down to it. */
  path: number[];
  lowest: number[];
  highest: number[];
  /** By item, and summed over the items before each. */
  text: number[];
  textBefore: number[];
};

export function scoreWords({ regions, items }: Outline, lexicon: Lexicon): WordScores {
  const path: number[] = [];
  const lowest: number[] = [];
  const highest: number[] = [];
  for (const region of regions) {
    const own = weigh(nameBag(region), lexicon.names);
    const parent = region.parent?.index;
    path.push(parent === undefined ? 0 : own + path[parent]!);
    lowest.push(parent === undefined ? 0 : Math.min(own, lowest[parent]!));
    highest.push(parent === undefined ? 0 : Math.max(own, highest[parent]!));
  }
  const text = items.map((item) => weigh(textBag(item), lexicon.text));
  const textBefore = [0];
  for (const score of text) textBefore.push(textBefore.at(-1)! + score);
  return { path, lowest, highest, text, textBefore };
}
