// What the model learns from: each page's layout with its labels, and variants of some pages.

import { factsOf } from "../../src/stated/facts.ts";
import { type ParsedPage, parsePage } from "../../src/html/page.ts";
import { groupIntoUnits } from "../../src/html/units.ts";
import { Layout } from "../../src/select/layout.ts";
import { isSmall, layoutOf } from "../../src/select/select.ts";
import { hashOf } from "./hash.ts";
import type { Example } from "./examples.ts";
import { type Labels, labelsOf, mainSize } from "./labels.ts";
import { articleTail, plainMarkup, withTeasers } from "./variants.ts";

export type TrainingPage = Labels & {
  site: string;
  type: string;
  layout: Layout;
  /** A variant is also shown without its words, like a page in a language that the corpora lack. */
  isVariant: boolean;
};

/** There are few news pages, and theirs are the only full labels in other languages. */
const WORTH_BY_TYPE: Record<string, number> = { news: 2 };
/** One page in this many has a variant. */
const VARIANT_INTERVAL_BY_TYPE: Record<string, number> = { news: 1, "wcxb article": 2, recipe: 2 };
const USUAL_VARIANT_INTERVAL = 5;
const VARIANT_WORTH = 0.5;
const ARTICLE_TYPES = new Set(["news", "wcxb article"]);
const SHORT_MAX_GROWTH = 4;

function trainingPageOf(
  { site, type, truth }: Example,
  page: ParsedPage,
  isVariant: boolean,
): TrainingPage | undefined {
  const layout = layoutOf(groupIntoUnits(page.blocks), page, factsOf(page));
  if (!layout || isSmall(layout)) return undefined;
  const worth = (WORTH_BY_TYPE[type] ?? 1) * (isVariant ? VARIANT_WORTH : 1);
  const { labels, weights } = labelsOf(layout, truth);
  return { site, type, layout, isVariant, labels, weights: weights.map((one) => one * worth) };
}

function shortened(labelled: TrainingPage, seed: number): TrainingPage {
  const { layout, labels, weights } = labelled;
  const tail = articleTail(layout, labelled, seed);
  if (tail.length === 0) return labelled;
  const [from, to] = [tail[0]!, tail.at(-1)!].map(({ unit }) => layout.units.indexOf(unit));
  const short = new Layout(
    layout.units.toSpliced(from!, to! - from! + 1),
    layout.page,
    layout.headline?.unit.blocks[0],
    layout.stated,
  );
  const isLeft = (_value: number, at: number): boolean =>
    at < tail[0]!.index || at > tail.at(-1)!.index;
  const left = labels.filter(isLeft);
  // Each unit is now a larger part of its page's text.
  const growth = Math.min(
    SHORT_MAX_GROWTH,
    mainSize(layout.candidates, labels) / mainSize(short.candidates, left),
  );
  return {
    ...labelled,
    layout: short,
    labels: left,
    weights: weights.filter(isLeft).map((one) => one * growth),
  };
}

/** `paragraphs` are from the corpora's articles. */
function variantOf(example: Example, paragraphs: string[]): TrainingPage | undefined {
  const seed = hashOf(example.id);
  const isArticle = ARTICLE_TYPES.has(example.type);
  const plain = plainMarkup(example.markup, seed);
  const markup = isArticle
    ? withTeasers(plain, example.truth.main_content!, paragraphs, seed)
    : plain;
  const variant = trainingPageOf(example, parsePage(markup, { skipsMenus: true }), true);
  return variant && isArticle ? shortened(variant, seed) : variant;
}

/** In a mixed order that is the same on every run. */
export function trainingPagesOf(examples: Example[]): TrainingPage[] {
  const paragraphs = examples
    .filter(({ type }) => ARTICLE_TYPES.has(type))
    .flatMap(
      ({ truth }) => truth.main_content!.split("\n").find((line) => line.length > 120) ?? [],
    );
  return examples
    .toSorted((one, other) => hashOf(one.id + one.site) - hashOf(other.id + other.site))
    .flatMap((example, rank) => {
      const interval = VARIANT_INTERVAL_BY_TYPE[example.type] ?? USUAL_VARIANT_INTERVAL;
      const labelled = trainingPageOf(example, example.page, false);
      return rank % interval === 0 ? [labelled, variantOf(example, paragraphs)] : labelled;
    })
    .filter((labelled) => labelled !== undefined);
}
