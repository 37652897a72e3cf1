// Trains the model's three stages. Each stage learns from what the stage before says about sites
// that it has not seen, as it will in use.

import {
  type StoredModel,
  featureNames,
  isInDoubt,
  loadWeights,
  ownFeatures,
  scoreFirst,
} from "../../src/select/model/model.ts";
import { Trees } from "../../src/select/model/trees.ts";
import { type Rows, fitTrees } from "./boosting.ts";
import { foldsBySite } from "./examples.ts";
import type { TrainingPage } from "./training-pages.ts";
import { NAMES, TEXT, fitWords } from "./word-weights.ts";

const INNER_FOLDS = [0, 1, 2, 3];
/** Leaving this one out leaves every page in. */
const NO_FOLD = -1;
const FIRST_TREES = { num_iterations: 55, num_leaves: 31, learning_rate: 0.17 };
const SECOND_TREES = { num_iterations: 80, num_leaves: 24, learning_rate: 0.08 };
/** How much a guessed label counts beside a known one. */
const GUESS_TRUST = 0.3;

/**
 * A partial label names a few units, and on a recipe or a product only ones to keep. From those alone
 * the model would learn to keep such a page whole. So trees that know only the fully labelled pages
 * guess the other units.
 */
function withGuesses(pages: Rows[], columns: number): Rows[] {
  const full = pages.filter(({ labels }) => !labels.some(Number.isNaN));
  const [stored] = fitTrees(full, { columns, settings: FIRST_TREES, leftOut: [NO_FOLD] });
  const teacher = new Trees(stored!);
  return pages.map((page) => {
    const { labels, weights, matrix } = page;
    if (!labels.some(Number.isNaN)) return page;
    const isKnown = (unit: number): boolean => !Number.isNaN(labels[unit]);
    return {
      ...page,
      labels: labels.map((label, unit) =>
        isKnown(unit) ? label : teacher.predict(matrix.row(unit)),
      ),
      weights: weights.map((weight, unit) => (isKnown(unit) ? weight : weight * GUESS_TRUST)),
    };
  });
}

export function fitModel(unfolded: TrainingPage[]): StoredModel {
  const folds = foldsBySite(unfolded, INNER_FOLDS.length);
  const folded = unfolded.map((page) => ({ ...page, fold: folds.get(page.site)! }));
  const leftOut = [...INNER_FOLDS, NO_FOLD];
  const features = featureNames(folded[0]!.layout);
  const columns = features.own.length;

  const real = folded.filter(({ isVariant }) => !isVariant);
  const [names, text] = [fitWords(real, NAMES, leftOut), fitWords(real, TEXT, leftOut)];
  const wordWeights = INNER_FOLDS.map((fold) => loadWeights(names[fold]!, text[fold]!));
  const known = folded.map(({ layout, labels, weights, fold, isVariant }): Rows => {
    const words = isVariant ? { ...wordWeights[fold]!, text: new Map() } : wordWeights[fold]!;
    return { labels, weights, fold, matrix: ownFeatures(layout, features, words) };
  });

  const pages = withGuesses(known, columns);
  const first = fitTrees(pages, { columns, settings: FIRST_TREES, leftOut });
  const firstTrees = first.map((stored) => new Trees(stored));
  const open = pages.map((page, at) => {
    const { layout } = folded[at]!;
    scoreFirst(layout, features, page.matrix, firstTrees[page.fold]!);
    const labels = page.labels.map((label, unit) =>
      isInDoubt(layout.candidates[unit]!) ? label : NaN,
    );
    return { ...page, labels };
  });
  const [second] = fitTrees(open, {
    columns: columns + features.context.length,
    settings: SECOND_TREES,
    leftOut: [NO_FOLD],
  });
  return {
    features,
    names: names.at(-1)!,
    text: text.at(-1)!,
    first: first.at(-1)!,
    second: second!,
  };
}
