// Turns what a corpus knows of a page into a label and a weight for each unit.

import type { Candidate } from "../../src/select/candidate.ts";
import type { Layout } from "../../src/select/layout.ts";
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
/** How far above its headline a product's price may stand, as against below it. */
const ABOVE_TITLE_PENALTY = 3;
const LETTERS_PER_WORD = 6;

export const textOf = ({ unit }: Candidate): string =>
  unit.blocks.map(({ text }) => text).join("\n");

function weightsBySize(candidates: Candidate[], mainWords: number): Float32Array {
  return Float32Array.from(candidates, ({ size }) =>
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
function doubtGaps(candidates: Candidate[], { labels, weights }: Labels): void {
  const keptProse = candidates.filter(({ isProse, index }) => isProse && labels[index]! > 0.5);
  const keptByPeers = Map.groupBy(keptProse, ({ peers }) => peers);
  for (const { peers, isProse, copies, index } of candidates) {
    const hasKeptPeers = (keptByPeers.get(peers)?.length ?? 0) >= 3;
    if (isProse && copies === 1 && labels[index]! <= 0.5 && hasKeptPeers)
      weights[index]! *= DOUBTFUL_TRUST;
  }
}

export function mainSize(candidates: Candidate[], labels: Float32Array): number {
  return candidates.reduce((sum, { size, index }) => sum + size * labels[index]!, 0);
}

/** A label holds the headline once, and that may have matched a breadcrumb. */
function moveHeadline({ candidates, headline, stated }: Layout, labels: Float32Array): void {
  if (!headline) return;
  for (const candidate of candidates.slice(0, headline.index)) {
    const { index, isProse } = candidate;
    if (
      stated.shareInTitle(candidate) < 0.5 ||
      isProse ||
      labels[index]! <= labels[headline.index]!
    )
      continue;
    labels[headline.index] = 1;
    labels[index] = 0;
  }
}

function fullLabels(layout: Layout, mainText: string): Labels {
  const { candidates } = layout;
  const words = candidates.map((candidate) => wordsOf(textOf(candidate)));
  const labels = Float32Array.from(alignUnits(words, mainText));
  moveHeadline(layout, labels);
  const full = {
    labels,
    weights: weightsBySize(candidates, mainSize(candidates, labels) / LETTERS_PER_WORD),
  };
  doubtGaps(candidates, full);
  return full;
}

function mark(
  { labels, weights }: Labels,
  { index }: Candidate,
  label: number,
  weight: number,
): void {
  labels[index] = label;
  weights[index] = Math.max(weights[index]!, weight);
}

function markSegments(candidates: Candidate[], truth: Truth, known: Labels): void {
  const texts = candidates.map((candidate) => tidy(textOf(candidate)));
  const holding = (segment: string): Candidate[] =>
    candidates.filter(({ index }) => texts[index]!.includes(tidy(segment)));
  for (const found of (truth.without ?? []).map(holding))
    for (const candidate of found) mark(known, candidate, 0, SEGMENT_WEIGHT / found.length);
  // Of a segment that stands in several places, nothing says which is meant.
  const kept = (truth.with ?? [])
    .map(holding)
    .flatMap((found) => (found.length === 1 ? found : []));
  for (const candidate of kept) mark(known, candidate, 1, SEGMENT_WEIGHT);
  // The paragraphs between two that are kept are kept too.
  for (const [peers, marked] of Map.groupBy(kept, (candidate) => candidate.peers)) {
    const places = marked.map(({ index }) => index);
    for (const candidate of candidates.slice(Math.min(...places), Math.max(...places)))
      if (
        candidate.peers === peers &&
        candidate.isProse &&
        Number.isNaN(known.labels[candidate.index])
      )
        mark(known, candidate, 1, 0);
  }
}

/** Of the units that show the price, the one nearest to the headline is the product's own. */
function markPrice(showing: Candidate[], { headline, stated }: Layout, known: Labels): void {
  const distance = ({ index }: Candidate): number =>
    Math.max(
      index - (headline?.index ?? 0),
      ABOVE_TITLE_PENALTY * ((headline?.index ?? 0) - index),
    );
  const withCurrency = showing.filter(
    (candidate) => candidate.prices > 0 || stated.showsStatedPrice(candidate),
  );
  const [own] = (withCurrency.length > 0 ? withCurrency : showing).toSorted(
    (one, other) => distance(one) - distance(other),
  );
  if (own) mark(known, own, 1, PRICE_WEIGHT);
}

/** Each line goes to the unit that has the least else in it, among those that have the most lines near. */
function markLines(candidates: Candidate[], written: string[], known: Labels): void {
  const lines = written.map(longWords).filter((line) => line.length > 0);
  const wanted = new Set(lines.flat());
  const units = candidates.map((candidate) => {
    const words = longWords(textOf(candidate));
    const purity = words.filter((word) => wanted.has(word)).length / (words.length || 1);
    return { candidate, present: new Set(words), purity, words };
  });
  const linesByPeers = new Map<Candidate["peers"], number>();
  const holders = lines.map((line) => units.filter(({ present }) => hasLine(present, line)));
  for (const found of holders)
    for (const peers of new Set(
      found.filter(({ purity }) => purity > 0.5).map(({ candidate }) => candidate.peers),
    ))
      linesByPeers.set(peers, (linesByPeers.get(peers) ?? 0) + 1);
  const fit = ({ candidate, purity }: (typeof units)[number]): number =>
    purity * (linesByPeers.get(candidate.peers) ?? 0);
  const counts = new Map<Candidate, number>();
  for (const [at, found] of holders.entries()) {
    const [best] = found.toSorted((one, other) => fit(other) - fit(one));
    // A step can be spread over several paragraphs.
    const line = new Set(lines[at]);
    const parts = best
      ? [best]
      : units.filter(({ words }) => words.length >= 5 && hasLine(line, words));
    for (const { candidate } of parts)
      counts.set(candidate, (counts.get(candidate) ?? 0) + 1 / parts.length);
  }
  for (const [candidate, count] of counts)
    mark(
      known,
      candidate,
      1,
      Math.max(RECIPE_LINE_MIN_WEIGHT, ((RECIPE_WEIGHT / 2) * count) / lines.length),
    );
}

export function labelsOf(layout: Layout, truth: Truth): Labels {
  const { candidates, stated } = layout;
  const known =
    truth.main_content === undefined
      ? {
          labels: new Float32Array(candidates.length).fill(NaN),
          weights: weightsBySize(candidates, USUAL_MAIN_WORDS),
        }
      : fullLabels(layout, truth.main_content);
  if (truth.main_content === undefined) markSegments(candidates, truth, known);
  for (const lines of [truth.ingredients, truth.steps])
    if (lines) markLines(candidates, lines, known);
  // A full label may leave a product's price out, so there the page's own data names it.
  const { price } = truth;
  if (price)
    markPrice(
      candidates.filter((candidate) => hasPrice(textOf(candidate), price)),
      layout,
      known,
    );
  else if (stated.kind === "product")
    markPrice(
      candidates.filter((candidate) => stated.showsStatedPrice(candidate)),
      layout,
      known,
    );
  return known;
}
