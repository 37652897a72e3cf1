import { ALL_FEATURES, writeContextFeatures } from "./context-features.ts";
import { FeatureTable, writeOwnFeatures } from "./features.ts";
import { type Lexicon, type Weights, scoreWords } from "./lexicon.ts";
import type { Outline } from "./outline.ts";
import { type StoredTrees, Trees } from "./trees.ts";

export type StoredWeights = { words: number[]; weights: number[] };
export type StoredModel = {
  names: StoredWeights;
  text: StoredWeights;
  first: StoredTrees;
  second: StoredTrees;
};
export type Model = { lexicon: Lexicon; first: Trees; second: Trees };

export function loadWeights({ words, weights }: StoredWeights): Weights {
  return new Map(words.map((word, index) => [word, weights[index]!]));
}

export function loadModel({ names, text, first, second }: StoredModel): Model {
  return {
    lexicon: { names: loadWeights(names), text: loadWeights(text) },
    first: new Trees(first),
    second: new Trees(second),
  };
}

export function ownFeatures(outline: Outline, lexicon: Lexicon): FeatureTable {
  const table = new FeatureTable(outline.items.length, ALL_FEATURES);
  writeOwnFeatures(table, outline, scoreWords(outline, lexicon));
  return table;
}

/** Each unit's chance of being main content: first on its own, then in the light of the others. */
export function predict(outline: Outline, { lexicon, first, second }: Model): Float32Array {
  const table = ownFeatures(outline, lexicon);
  const chances = first.predict(table);
  writeContextFeatures(table, outline, chances);
  return second.predict(table, chances);
}
