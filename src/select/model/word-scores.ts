// The model's first stage: learned weights for the words in names and in text.

import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import type { Region } from "../region.ts";

/** A positive weight speaks for main content. */
export type WordWeights = { names: Map<string, number>; text: Map<string, number> };

/** Boilerplate shows in how a text starts. */
const SCORED_WORDS = 20;

/** The trainer fits its weights to these same words. */
export const nameWords = ({ words, isWholePage }: Region): string[] => (isWholePage ? [] : words);

/** The first word counts once more as the first, as in "Photo:" or "Read also". */
export const textWords = ({ words }: Candidate): string[] => [
  `^${words[0] ?? ""}`,
  ...words.slice(0, SCORED_WORDS),
];

/** Many words are surer than one, but not in proportion. */
export const sharePerWord = ({ length }: string[]): number => 1 / Math.sqrt(length || 1);

function weigh(words: string[], weights: Map<string, number>): number {
  let sum = 0;
  for (const word of words) sum += weights.get(word) ?? 0;
  return sum * sharePerWord(words);
}

export class WordScores {
  /** By region: the sum, the lowest and the highest of the names' scores from the root down to it. */
  readonly path = [0];
  readonly lowest = [0];
  readonly highest = [0];
  /** By candidate: the sum of the texts' scores before it. */
  readonly #textBefore = [0];

  constructor({ regions, candidates }: Layout, weights: WordWeights) {
    for (const region of regions.slice(1)) {
      const own = weigh(nameWords(region), weights.names);
      const parent = region.parent!.index;
      this.path.push(own + this.path[parent]!);
      this.lowest.push(Math.min(own, this.lowest[parent]!));
      this.highest.push(Math.max(own, this.highest[parent]!));
    }
    for (const candidate of candidates)
      this.#textBefore.push(this.#textBefore.at(-1)! + weigh(textWords(candidate), weights.text));
  }

  /** The score of the names from a region up to the nearest element that holds more. */
  ownNames({ index, outer }: Region): number {
    return this.path[index]! - this.path[outer.index]!;
  }

  /** The mean score of the texts of the candidates from `first` to `last`. */
  text(first: number, last = first): number {
    return (this.#textBefore[last + 1]! - this.#textBefore[first]!) / (last + 1 - first);
  }
}
