// What the model learns from: each page's outline with its labels, and variants of some pages.

import { factsOf } from "../../src/html/facts/facts.ts";
import { type Page, readPage } from "../../src/html/page.ts";
import { type Unit, groupIntoUnits } from "../../src/html/units.ts";
import type { Outline } from "../../src/select/outline.ts";
import { outlineToScore } from "../../src/select/select.ts";
import { hashOf } from "../../src/select/words.ts";
import type { Example } from "./examples.ts";
import { type Labels, labelsOf } from "./labels.ts";
import { plainMarkup, shortened } from "./variants.ts";

export type Lesson = Labels & {
  site: string;
  type: string;
  outline: Outline;
  /** A variant is also shown without its words, like a page in a language that the corpora lack. */
  isVariant: boolean;
};

/** There are few news pages, and theirs are the only full labels in other languages. */
const WORTH_BY_TYPE: Record<string, number> = { news: 2 };
/** One page in this many has a variant. */
const VARIANT_INTERVAL_BY_TYPE: Record<string, number> = { news: 1, "wcxb article": 4 };
const USUAL_VARIANT_INTERVAL = 5;
const VARIANT_WORTH = 0.5;

function lessonOf(example: Example, page: Page, units: Unit[]): Lesson | undefined {
  const { site, type, truth } = example;
  const outline = outlineToScore(units, page.head, factsOf(page));
  if (!outline) return undefined;
  const isVariant = page !== example.page;
  const worth = (WORTH_BY_TYPE[type] ?? 1) * (isVariant ? VARIANT_WORTH : 1);
  const { labels, weights } = labelsOf(outline, truth);
  return { site, type, outline, isVariant, labels, weights: weights.map((one) => one * worth) };
}

function variantOf(example: Example): Lesson | undefined {
  const seed = hashOf(example.id);
  const page = readPage(plainMarkup(example.markup, seed));
  const units = groupIntoUnits(page.blocks);
  const whole = lessonOf(example, page, units);
  const isArticle = example.type in VARIANT_INTERVAL_BY_TYPE;
  return whole && isArticle ? lessonOf(example, page, shortened(units, whole, seed)) : whole;
}

/** In a mixed order that is the same on every run. */
export function lessonsOf(examples: Example[]): Lesson[] {
  return examples
    .toSorted((one, other) => hashOf(one.id + one.site) - hashOf(other.id + other.site))
    .flatMap((example, rank) => {
      const interval = VARIANT_INTERVAL_BY_TYPE[example.type] ?? USUAL_VARIANT_INTERVAL;
      const lesson = lessonOf(example, example.page, groupIntoUnits(example.page.blocks));
      return rank % interval === 0 ? [lesson, variantOf(example)] : lesson;
    })
    .filter((lesson) => lesson !== undefined);
}
