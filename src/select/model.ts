import { addContext, contextOf } from "./context-features.ts";
import { addOwnFeatures, addPageFeatures } from "./features.ts";
import { type Lexicon, scoreWords } from "./lexicon.ts";
import type { Outline } from "./outline.ts";
import { type FeatureTable, namesFrom, rowWriter } from "./table.ts";
import { type StoredTrees, Trees, isInDoubt } from "./trees.ts";
import { WordTable } from "./word-table.ts";

/** The trees refer to features by their place in these two lists, one after the other. */
export type FeatureNames = { own: string[]; context: string[] };
export type StoredWeights = { words: number[]; weights: number[] };
export type StoredModel = {
  features: FeatureNames;
  names: StoredWeights;
  text: StoredWeights;
  first: StoredTrees;
  second: StoredTrees;
};
export type Model = { features: FeatureNames; lexicon: Lexicon; first: Trees; second: Trees };

export function loadWeights({ words, weights }: StoredWeights): WordTable {
  return new WordTable(words, weights);
}

export function loadModel({ features, names, text, first, second }: StoredModel): Model {
  return {
    features,
    lexicon: { names: loadWeights(names), text: loadWeights(text) },
    first: new Trees(first),
    second: new Trees(second),
  };
}

/** The features that this code computes. Any page gives the same names. */
export function featureNames(outline: Outline): FeatureNames {
  const item = outline.items[0]!;
  const none = new WordTable([], []);
  const scores = scoreWords(outline, { names: none, text: none });
  const context = contextOf(outline, new Float32Array(outline.items.length));
  return {
    own: namesFrom((row) => {
      addOwnFeatures(row, item, outline, scores);
      addPageFeatures(row, outline);
    }),
    context: namesFrom((row) => addContext(context, row, item)),
  };
}

export function ownFeatures(
  outline: Outline,
  { features, lexicon }: Pick<Model, "features" | "lexicon">,
): FeatureTable {
  const width = features.own.length + features.context.length;
  const table = { values: new Float32Array(outline.items.length * width), width };
  const row = rowWriter(table);
  const scores = scoreWords(outline, lexicon);
  for (const item of outline.items) {
    row.moveTo(item.index, 0);
    addOwnFeatures(row, item, outline, scores);
    if (item.index === 0) addPageFeatures(row, outline);
    else row.repeatFirstRow(features.own.length);
  }
  return table;
}

export function addContextFeatures(
  table: FeatureTable,
  outline: Outline,
  features: FeatureNames,
  chances: Float32Array,
): void {
  const context = contextOf(outline, chances);
  const row = rowWriter(table);
  for (const item of outline.items) {
    if (!isInDoubt(chances[item.index]!)) continue;
    row.moveTo(item.index, features.own.length);
    addContext(context, row, item);
  }
}

/** Each unit's chance of being main content: first on its own, then in the light of the others. */
export function predict(outline: Outline, model: Model): Float32Array {
  const table = ownFeatures(outline, model);
  const chances = model.first.predict(table);
  addContextFeatures(table, outline, model.features, chances);
  return model.second.predict(table, chances);
}
