// The first step of the model: learned weights for the words in names and in text.

import type { Item } from "./item.ts";
import type { Outline } from "./outline.ts";
import type { Region } from "./regions.ts";
import type { WordTable } from "./word-table.ts";
import { combine } from "./words.ts";

/** By word hash. A positive weight speaks for main content. */
export type Lexicon = { names: WordTable; text: WordTable };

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

function weigh({ words, share }: Bag, weights: WordTable): number {
  let sum = 0;
  for (let at = 0; at < words.length; at++) sum += weights.get(words[at]!);
  return sum * share;
}

export type WordScores = {
  /** By region: the sum, lowest and highest of the name scores from the root down to it. */
  path: Float64Array;
  lowest: Float64Array;
  highest: Float64Array;
  /** By item, and summed over the items before each. */
  text: Float64Array;
  textBefore: Float64Array;
};

export function scoreWords({ regions, items }: Outline, lexicon: Lexicon): WordScores {
  const path = new Float64Array(regions.length);
  const [lowest, highest] = [path.slice(), path.slice()];
  for (let index = 1; index < regions.length; index++) {
    const region = regions[index]!;
    const own = weigh(nameBag(region), lexicon.names);
    const parent = region.parent!.index;
    path[index] = own + path[parent]!;
    lowest[index] = Math.min(own, lowest[parent]!);
    highest[index] = Math.max(own, highest[parent]!);
  }
  const text = new Float64Array(items.length);
  const textBefore = new Float64Array(items.length + 1);
  for (let index = 0; index < items.length; index++) {
    text[index] = weigh(textBag(items[index]!), lexicon.text);
    textBefore[index + 1] = textBefore[index]! + text[index]!;
  }
  return { path, lowest, highest, text, textBefore };
}
