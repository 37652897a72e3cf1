// Scores each candidate in three stages: weights for words, trees on its own features, and trees that
// also see the other candidates' first scores.

import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import { ContextFeatures } from "./context-features.ts";
import { FeatureMatrix, namesFrom } from "./feature-matrix.ts";
import { OwnFeatures } from "./features.ts";
import { type StoredTrees, Trees } from "./trees.ts";
import type { WordWeights } from "./word-scores.ts";

/** The trees refer to features by their place in these two lists, one after the other. */
export type FeatureNames = { own: string[]; context: string[] };
export type StoredWeights = Record<string, number>;
export type StoredModel = {
  features: FeatureNames;
  names: StoredWeights;
  text: StoredWeights;
  first: StoredTrees;
  second: StoredTrees;
};

/** Menus, footers and plain prose need no second stage of trees. */
export const isInDoubt = ({ score }: Candidate): boolean => score >= 0.05 && score <= 0.96;

export const loadWeights = (names: StoredWeights, text: StoredWeights): WordWeights => ({
  names: new Map(Object.entries(names)),
  text: new Map(Object.entries(text)),
});

/** The features that this code computes. Any page gives the same names. */
export function featureNames(layout: Layout): FeatureNames {
  const candidate = layout.candidates[0]!;
  return {
    own: namesFrom((row) => new OwnFeatures(layout, loadWeights({}, {})).write(row, candidate)),
    context: namesFrom((row) => new ContextFeatures(layout).write(row, candidate)),
  };
}

/** A matrix with each candidate's own features, and room for those of its context. */
export function ownFeatures(
  layout: Layout,
  names: FeatureNames,
  weights: WordWeights,
): FeatureMatrix {
  const { candidates } = layout;
  const matrix = new FeatureMatrix(candidates.length, names.own.length + names.context.length);
  const features = new OwnFeatures(layout, weights);
  for (const candidate of candidates) {
    matrix.moveTo(candidate.index, 0);
    features.write(matrix, candidate);
  }
  return matrix;
}

/** Scores the candidates with the first trees, and adds the context of those that stay in doubt. */
export function scoreFirst(
  layout: Layout,
  names: FeatureNames,
  matrix: FeatureMatrix,
  trees: Trees,
): void {
  for (const candidate of layout.candidates)
    candidate.score = trees.predict(matrix.row(candidate.index));
  const features = new ContextFeatures(layout);
  for (const candidate of layout.candidates.filter(isInDoubt)) {
    matrix.moveTo(candidate.index, names.own.length);
    features.write(matrix, candidate);
  }
}

export class Model {
  readonly features: FeatureNames;
  readonly #weights: WordWeights;
  readonly #first: Trees;
  readonly #second: Trees;

  constructor({ features, names, text, first, second }: StoredModel) {
    this.features = features;
    this.#weights = loadWeights(names, text);
    this.#first = new Trees(first);
    this.#second = new Trees(second);
  }

  /** Sets each candidate's score. */
  score(layout: Layout): void {
    const matrix = ownFeatures(layout, this.features, this.#weights);
    scoreFirst(layout, this.features, matrix, this.#first);
    for (const candidate of layout.candidates.filter(isInDoubt))
      candidate.score = this.#second.predict(matrix.row(candidate.index));
  }
}
