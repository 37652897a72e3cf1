// Fits the weights of words: logistic regression over bags of words, by AdaGrad with one step for each page.

import { nameWords, sharePerWord, textWords } from "../../src/select/model/word-scores.ts";
import type { StoredWeights } from "../../src/select/model/model.ts";
import type { Layout } from "../../src/select/layout.ts";
import type { Labels } from "./labels.ts";

type FoldedPage = Labels & { layout: Layout; site: string; fold: number };

/** A word that few sites use would only teach the model those sites. */
const MIN_SITES_PER_WORD = 6;
const MIN_WEIGHT = 0.07;
const EPOCHS = 6;
const FIRST_STEP_DAMPING = 0.01;

/** A unit's score is the sum over its bag and that bag's ancestors. A parent comes before its children. */
type Bags = { bags: string[][]; parents: number[]; ofUnit: number[] };
export type WordSource = { stepSize: number; penalty: number; bagsOf: (layout: Layout) => Bags };

export const NAMES: WordSource = {
  stepSize: 0.1,
  penalty: 0.35,
  bagsOf: ({ regions, candidates }) => ({
    bags: regions.map(nameWords),
    parents: regions.map(({ parent }) => parent?.index ?? -1),
    ofUnit: candidates.map(({ region }) => region.index),
  }),
};

export const TEXT: WordSource = {
  stepSize: 0.2,
  penalty: 0.12,
  bagsOf: ({ candidates }) => ({
    bags: candidates.map(textWords),
    parents: candidates.map(() => -1),
    ofUnit: candidates.map(({ index }) => index),
  }),
};

/** A page's bags, packed. `words` holds them one after the other, as places in `vocabulary`. */
type PackedPage = Omit<Bags, "bags"> & {
  page: FoldedPage;
  vocabulary: Int32Array;
  words: Int32Array;
  ends: Int32Array;
  shares: Float32Array;
};

/** Numbers each word as it first comes. */
class Numbering extends Map<string, number> {
  of(word: string): number {
    return this.get(word) ?? this.set(word, this.size).size - 1;
  }
}

function packed(page: FoldedPage, source: WordSource, all: Numbering): PackedPage {
  const { bags, parents, ofUnit } = source.bagsOf(page.layout);
  const own = new Numbering();
  const words: number[] = [];
  const ends = new Int32Array(bags.length);
  const shares = new Float32Array(bags.length);
  bags.forEach((bag, at) => {
    for (const word of bag) words.push(own.of(word));
    ends[at] = words.length;
    shares[at] = sharePerWord(bag);
  });
  const vocabulary = new Int32Array([...own.keys()].map((word) => all.of(word)));
  return { page, parents, ofUnit, vocabulary, words: new Int32Array(words), ends, shares };
}

/** For each word, how many of the pages use it, or 0 if too few sites do. */
function usesOf(packedPages: PackedPage[], wordCount: number): Int32Array {
  const [uses, sites, lastSite] = [0, 0, -1].map((start) => new Int32Array(wordCount).fill(start));
  const bySite = [...Map.groupBy(packedPages, ({ page }) => page.site).values()];
  for (const [site, pages] of bySite.entries()) {
    for (const { vocabulary } of pages) {
      for (const word of vocabulary) {
        uses![word]!++;
        if (lastSite![word] !== site) sites![word]!++;
        lastSite![word] = site;
      }
    }
  }
  return uses!.map((count, word) => (sites![word]! >= MIN_SITES_PER_WORD ? count : 0));
}

/** The slope of a page's loss along each word of its vocabulary, and last along the bias. */
function slopesOf(packedPage: PackedPage, weights: Float64Array, bias: number): Float64Array {
  const { words, ends, shares, parents, ofUnit, vocabulary, page } = packedPage;
  const scores = new Float64Array(ends.length);
  for (let bag = 0, at = 0; bag < ends.length; bag++) {
    let sum = 0;
    for (; at < ends[bag]!; at++) sum += weights[vocabulary[words[at]!]!]!;
    scores[bag] = sum * shares[bag]! + (parents[bag]! < 0 ? bias : scores[parents[bag]!]!);
  }
  const errors = new Float64Array(ends.length);
  for (let unit = 0; unit < ofUnit.length; unit++) {
    const error = 1 / (1 + Math.exp(-scores[ofUnit[unit]!]!)) - page.labels[unit]!;
    if (!Number.isNaN(error)) errors[ofUnit[unit]!]! += error * page.weights[unit]!;
  }
  const slopes = new Float64Array(vocabulary.length + 1);
  for (let bag = ends.length - 1; bag >= 0; bag--) {
    const slope = errors[bag]! * shares[bag]!;
    for (let at = bag > 0 ? ends[bag - 1]! : 0; at < ends[bag]!; at++) slopes[words[at]!]! += slope;
    if (parents[bag]! < 0) slopes[vocabulary.length]! += errors[bag]!;
    else errors[parents[bag]!]! += errors[bag]!;
  }
  return slopes;
}

function descend(
  packedPages: PackedPage[],
  wordCount: number,
  { stepSize, penalty }: WordSource,
): Float64Array {
  const uses = usesOf(packedPages, wordCount);
  const weights = new Float64Array(wordCount + 1);
  const travelled = new Float64Array(wordCount + 1).fill(FIRST_STEP_DAMPING);
  const step = (at: number, slope: number): void => {
    travelled[at]! += slope * slope;
    weights[at]! -= (stepSize * slope) / Math.sqrt(travelled[at]!);
  };
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    for (const packedPage of packedPages) {
      const slopes = slopesOf(packedPage, weights, weights[wordCount]!);
      for (let at = 0; at < packedPage.vocabulary.length; at++) {
        const word = packedPage.vocabulary[at]!;
        if (uses[word]! > 0) step(word, slopes[at]! + (penalty * weights[word]!) / uses[word]!);
      }
      step(wordCount, slopes.at(-1)!);
    }
  }
  return weights;
}

/** One set of weights without each of the given folds. The pages must come in a mixed order. */
export function fitWords(
  pages: FoldedPage[],
  source: WordSource,
  leftOut: number[],
): StoredWeights[] {
  const numbering = new Numbering();
  const packedPages = pages.map((page) => packed(page, source, numbering));
  const words = [...numbering.keys()];
  return leftOut.map((fold) => {
    const taught = packedPages.filter(({ page }) => page.fold !== fold);
    const weights = descend(taught, words.length, source);
    const strong = [...words.keys()].filter((at) => Math.abs(weights[at]!) >= MIN_WEIGHT);
    return Object.fromEntries(strong.map((at) => [words[at]!, Number(weights[at]!.toFixed(2))]));
  });
}
