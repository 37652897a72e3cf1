// Trains the model's three steps. Each step learns from what the step before says about sites
// that it has not seen, as it will in use.

import {
  type StoredModel,
  addContextFeatures,
  featureNames,
  loadWeights,
  ownFeatures,
} from "../../src/select/model.ts";
import { Trees, isInDoubt } from "../../src/select/trees.ts";
import { type Rows, fitTrees } from "./boosting.ts";
import { foldsBySite } from "./examples.ts";
import type { Lesson } from "./lessons.ts";
import { NAMES, TEXT, fitWords } from "./word-weights.ts";

const INNER_FOLDS = [0, 1, 2, 3];
/** Leaving this one out leaves every page in. */
const NO_FOLD = -1;
const FIRST_TREES = { num_iterations: 35, num_leaves: 31, learning_rate: 0.24 };
const SECOND_TREES = { num_iterations: 45, num_leaves: 24, learning_rate: 0.13 };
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
    const { labels, weights, table } = page;
    if (!labels.some(Number.isNaN)) return page;
    const guesses = teacher.predict(table);
    const isKnown = (unit: number): boolean => !Number.isNaN(labels[unit]);
    return {
      ...page,
      labels: labels.map((label, unit) => (isKnown(unit) ? label : guesses[unit]!)),
      weights: weights.map((weight, unit) => (isKnown(unit) ? weight : weight * GUESS_TRUST)),
    };
  });
}

export function fitModel(unfolded: Lesson[]): StoredModel {
  const folds = foldsBySite(unfolded, INNER_FOLDS.length);
  const lessons = unfolded.map((lesson) => ({ ...lesson, fold: folds.get(lesson.site)! }));
  const leftOut = [...INNER_FOLDS, NO_FOLD];
  const features = featureNames(lessons[0]!.outline);
  const columns = features.own.length;

  const real = lessons.filter(({ isVariant }) => !isVariant);
  const [names, text] = [fitWords(real, NAMES, leftOut), fitWords(real, TEXT, leftOut)];
  const lexicons = INNER_FOLDS.map((fold) => ({
    names: loadWeights(names[fold]!),
    text: loadWeights(text[fold]!),
  }));
  const known = lessons.map(({ outline, labels, weights, fold, isVariant }): Rows => {
    const lexicon = isVariant
      ? { ...lexicons[fold]!, text: loadWeights({ words: [], weights: [] }) }
      : lexicons[fold]!;
    return { labels, weights, fold, table: ownFeatures(outline, { features, lexicon }) };
  });

  const pages = withGuesses(known, columns);
  const first = fitTrees(pages, { columns, settings: FIRST_TREES, leftOut });
  const firstTrees = first.map((stored) => new Trees(stored));
  const open = pages.map((page, at) => {
    const chances = firstTrees[page.fold]!.predict(page.table);
    addContextFeatures(page.table, lessons[at]!.outline, features, chances);
    const labels = page.labels.map((label, unit) => (isInDoubt(chances[unit]!) ? label : NaN));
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
