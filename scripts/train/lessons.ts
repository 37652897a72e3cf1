// What the model learns from: each page's outline with its labels, and variants of some pages.

import { factsOf } from "../../src/stated/facts.ts";
import { type ParsedPage, parsePage } from "../../src/html/page.ts";
import { groupIntoUnits } from "../../src/html/units.ts";
import { type Outline, outlineOf } from "../../src/select/outline.ts";
import { outlineToScore } from "../../src/select/select.ts";
import { hashOf } from "../../src/select/words.ts";
import type { Example } from "./examples.ts";
import { type Labels, labelsOf, mainSize } from "./labels.ts";
import { articleTail, plainMarkup } from "./variants.ts";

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
const VARIANT_INTERVAL_BY_TYPE: Record<string, number> = { news: 1, "wcxb article": 3, recipe: 2 };
const USUAL_VARIANT_INTERVAL = 5;
const VARIANT_WORTH = 0.5;
const ARTICLE_TYPES = new Set(["news", "wcxb article"]);
const SHORT_MAX_GROWTH = 4;

function lessonOf(
  { site, type, truth }: Example,
  page: ParsedPage,
  isVariant: boolean,
): Lesson | undefined {
  const outline = outlineToScore(groupIntoUnits(page.blocks), page.head, factsOf(page));
  if (!outline) return undefined;
  const worth = (WORTH_BY_TYPE[type] ?? 1) * (isVariant ? VARIANT_WORTH : 1);
  const { labels, weights } = labelsOf(outline, truth);
  return { site, type, outline, isVariant, labels, weights: weights.map((one) => one * worth) };
}

function shortened(lesson: Lesson, seed: number): Lesson {
  const { outline, labels, weights } = lesson;
  const tail = articleTail(outline, lesson, seed);
  if (tail.length === 0) return lesson;
  const [from, to] = [tail[0]!, tail.at(-1)!].map(({ unit }) => outline.units.indexOf(unit));
  const short = outlineOf(outline.units.toSpliced(from!, to! - from! + 1), outline.claims);
  const isLeft = (_value: number, at: number): boolean =>
    at < tail[0]!.index || at > tail.at(-1)!.index;
  const left = labels.filter(isLeft);
  // Each unit is now a larger part of its page's text.
  const growth = Math.min(
    SHORT_MAX_GROWTH,
    mainSize(outline.items, labels) / mainSize(short.items, left),
  );
  return {
    ...lesson,
    outline: short,
    labels: left,
    weights: weights.filter(isLeft).map((one) => one * growth),
  };
}

function variantOf(example: Example): Lesson | undefined {
  const seed = hashOf(example.id);
  const lesson = lessonOf(
    example,
    parsePage(plainMarkup(example.markup, seed), { skipsMenus: true }),
    true,
  );
  return lesson && ARTICLE_TYPES.has(example.type) ? shortened(lesson, seed) : lesson;
}

/** In a mixed order that is the same on every run. */
export function lessonsOf(examples: Example[]): Lesson[] {
  return examples
    .toSorted((one, other) => hashOf(one.id + one.site) - hashOf(other.id + other.site))
    .flatMap((example, rank) => {
      const interval = VARIANT_INTERVAL_BY_TYPE[example.type] ?? USUAL_VARIANT_INTERVAL;
      const lesson = lessonOf(example, example.page, false);
      return rank % interval === 0 ? [lesson, variantOf(example)] : lesson;
    })
    .filter((lesson) => lesson !== undefined);
}
