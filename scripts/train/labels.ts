// Turns what a corpus knows of a page into a label and a weight for each unit.

import type { Item } from "../../src/select/item.ts";
import type { Outline } from "../../src/select/outline.ts";
import type { Truth } from "../lib/corpus.ts";
import { alignUnits } from "./alignment.ts";
import { hasLine, hasPrice, longWords, tidy, wordsOf } from "./matching.ts";

/** A label is the share of a unit that is main content, or NaN where the corpus does not say. */
export type Labels = { labels: Float32Array; weights: Float32Array };

// A weight is what a wrong choice costs, where a page's whole main text is worth 1.
const PRICE_WEIGHT = 1.5;
const RECIPE_WEIGHT = 3;
const RECIPE_LINE_MIN_WEIGHT = 0.1;
const SEGMENT_WEIGHT = 0.15;
const UNIT_MAX_WEIGHT = 0.5;
/** Keeps a page with next to no main text from outweighing the others. */
const PAGE_WORDS_FLOOR = 150;
/** Gives headings and other short units a say beyond their few words. */
const UNIT_WORDS_FLOOR = 3;
const DOUBTFUL_TRUST = 0.4;
/** Stands in where the length of the main text is not known. */
const USUAL_MAIN_WORDS = 600;
/** How far above its title a product's price may stand, as against below it. */
const ABOVE_TITLE_PENALTY = 3;
const LETTERS_PER_WORD = 6;

export const textOf = ({ unit }: Item): string => unit.blocks.map(({ text }) => text).join("\n");

function weightsBySize(items: Item[], mainWords: number): Float32Array {
  return Float32Array.from(items, ({ size }) =>
    Math.min(
      UNIT_MAX_WEIGHT,
      (size / LETTERS_PER_WORD + UNIT_WORDS_FLOOR) / (mainWords + PAGE_WORDS_FLOOR),
    ),
  );
}

/**
 * Some full labels stop halfway or skip paragraphs. Prose that is left out right beside its kept
 * siblings is more often such a gap than clutter, and must not teach losing text.
 */
function doubtGaps(items: Item[], { labels, weights }: Labels): void {
  const keptProse = items.filter(({ isProse, index }) => isProse && labels[index]! > 0.5);
  const keptByFamily = Map.groupBy(keptProse, ({ family }) => family);
  for (const { family, isProse, copies, index } of items) {
    const hasKeptKin = (keptByFamily.get(family)?.length ?? 0) >= 3;
    if (isProse && copies === 1 && labels[index]! <= 0.5 && hasKeptKin)
      weights[index]! *= DOUBTFUL_TRUST;
  }
}

export function mainSize(items: Item[], labels: Float32Array): number {
  return items.reduce((sum, { size, index }) => sum + size * labels[index]!, 0);
}

/** A label holds the title once, and that may have matched a breadcrumb. */
function moveTitle({ items, title }: Outline, labels: Float32Array): void {
  if (!title) return;
  for (const { index, inTitle, isProse } of items.slice(0, title.index)) {
    if (inTitle < 0.5 || isProse || labels[index]! <= labels[title.index]!) continue;
    labels[title.index] = 1;
    labels[index] = 0;
  }
}

function fullLabels(outline: Outline, mainText: string): Labels {
  const { items } = outline;
  const words = items.map((item) => wordsOf(textOf(item)));
  const labels = Float32Array.from(alignUnits(words, mainText));
  moveTitle(outline, labels);
  const full = {
    labels,
    weights: weightsBySize(items, mainSize(items, labels) / LETTERS_PER_WORD),
  };
  doubtGaps(items, full);
  return full;
}

function mark({ labels, weights }: Labels, { index }: Item, label: number, weight: number): void {
  labels[index] = label;
  weights[index] = Math.max(weights[index]!, weight);
}

function markSegments(items: Item[], truth: Truth, known: Labels): void {
  const texts = items.map((item) => tidy(textOf(item)));
  const holding = (segment: string): Item[] =>
    items.filter(({ index }) => texts[index]!.includes(tidy(segment)));
  for (const found of (truth.without ?? []).map(holding))
    for (const item of found) mark(known, item, 0, SEGMENT_WEIGHT / found.length);
  // Of a segment that stands in several places, nothing says which is meant.
  const kept = (truth.with ?? [])
    .map(holding)
    .flatMap((found) => (found.length === 1 ? found : []));
  for (const item of kept) mark(known, item, 1, SEGMENT_WEIGHT);
  // The paragraphs between two that are kept are kept too.
  for (const [family, marked] of Map.groupBy(kept, (item) => item.family)) {
    const places = marked.map(({ index }) => index);
    for (const item of items.slice(Math.min(...places), Math.max(...places)))
      if (item.family === family && item.isProse && Number.isNaN(known.labels[item.index]))
        mark(known, item, 1, 0);
  }
}

/** Of the units that show the price, the one nearest to the title is the product's own. */
function markPrice(showing: Item[], { title }: Outline, known: Labels): void {
  const distance = ({ index }: Item): number =>
    Math.max(index - (title?.index ?? 0), ABOVE_TITLE_PENALTY * ((title?.index ?? 0) - index));
  const withCurrency = showing.filter((item) => item.hasPrice || item.showsStatedPrice);
  const [own] = (withCurrency.length > 0 ? withCurrency : showing).toSorted(
    (one, other) => distance(one) - distance(other),
  );
  if (own) mark(known, own, 1, PRICE_WEIGHT);
}

/** Each line goes to the unit that has the least else in it, among those that have the most lines near. */
function markLines(items: Item[], written: string[], known: Labels): void {
  const lines = written.map(longWords).filter((line) => line.length > 0);
  const wanted = new Set(lines.flat());
  const units = items.map((item) => {
    const words = longWords(textOf(item));
    const purity = words.filter((word) => wanted.has(word)).length / (words.length || 1);
    return { item, present: new Set(words), purity, words };
  });
  const linesByFamily = new Map<Item["family"], number>();
  const holders = lines.map((line) => units.filter(({ present }) => hasLine(present, line)));
  for (const found of holders)
    for (const family of new Set(
      found.filter(({ purity }) => purity > 0.5).map(({ item }) => item.family),
    ))
      linesByFamily.set(family, (linesByFamily.get(family) ?? 0) + 1);
  const fit = ({ item, purity }: (typeof units)[number]): number =>
    purity * (linesByFamily.get(item.family) ?? 0);
  const counts = new Map<Item, number>();
  for (const [at, found] of holders.entries()) {
    const [best] = found.toSorted((one, other) => fit(other) - fit(one));
    // A step can be spread over several paragraphs.
    const line = new Set(lines[at]);
    const parts = best
      ? [best]
      : units.filter(({ words }) => words.length >= 5 && hasLine(line, words));
    for (const { item } of parts) counts.set(item, (counts.get(item) ?? 0) + 1 / parts.length);
  }
  for (const [item, count] of counts)
    mark(
      known,
      item,
      1,
      Math.max(RECIPE_LINE_MIN_WEIGHT, ((RECIPE_WEIGHT / 2) * count) / lines.length),
    );
}

export function labelsOf(outline: Outline, truth: Truth): Labels {
  const { items, claims } = outline;
  const known =
    truth.main_content === undefined
      ? {
          labels: new Float32Array(items.length).fill(NaN),
          weights: weightsBySize(items, USUAL_MAIN_WORDS),
        }
      : fullLabels(outline, truth.main_content);
  if (truth.main_content === undefined) markSegments(items, truth, known);
  for (const lines of [truth.ingredients, truth.steps]) if (lines) markLines(items, lines, known);
  // A full label may leave a product's price out, so there the page's own data names it.
  const { price } = truth;
  if (price)
    markPrice(
      items.filter((item) => hasPrice(textOf(item), price)),
      outline,
      known,
    );
  else if (claims.kind === "product")
    markPrice(
      items.filter((item) => item.showsStatedPrice),
      outline,
      known,
    );
  return known;
}
