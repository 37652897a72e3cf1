import { readPage } from "../../src/html/page.ts";
import type { Item, Outline } from "../../src/select/outline.ts";
import { outlineToScore } from "../../src/select/select.ts";
import { type Unit, groupIntoUnits } from "../../src/html/units.ts";
import { registrableDomain } from "../../src/policy/domains.ts";
import { type CorpusPage, wordsOf } from "../lib/corpus.ts";
import { labelUnits } from "./labels.ts";

/** A corpus page as the Worker's own code reads it. */
export type Example = {
  id: string;
  type: string;
  /** The name before the public suffix, so that a shop's national domains are one site. */
  site: string;
  truth: string[];
  units: Unit[];
  /** Undefined for a page that stays whole. */
  outline: Outline | undefined;
  labels: number[];
  weights: number[];
};

/** Keeps a page with next to no main text from outweighing the others. */
const PAGE_SIZE_FLOOR = 150;
const DOUBTFUL_WEIGHT = 0.4;
/** Gives headings and other short units a say beyond their few words. */
const WORDS_PER_UNIT_FLOOR = 3;

/**
 * Some of the corpus's texts stop halfway or skip paragraphs. Prose that is left out right
 * beside its kept siblings is more often such a gap than clutter, and must not teach losing text.
 */
function trustIn(outline: Outline | undefined, labels: number[]): number[] {
  const items = outline?.items ?? [];
  const keyOf = ({ family }: Item): number => family.index;
  const keptProse = items.filter(({ isProse, index }) => isProse && labels[index]! > 0.5);
  const keptByFamily = Map.groupBy(keptProse, keyOf);
  return items.map((item) => {
    const hasKeptKin = (keptByFamily.get(keyOf(item))?.length ?? 0) >= 3;
    const isDoubtful =
      item.isProse && item.copies === 1 && labels[item.index]! <= 0.5 && hasKeptKin;
    return isDoubtful ? DOUBTFUL_WEIGHT : 1;
  });
}

export function toExample({ id, url, type, truth, html }: CorpusPage): Example {
  const { blocks, head } = readPage(new TextDecoder().decode(html));
  const units = groupIntoUnits(blocks);
  const outline = outlineToScore(units, head);
  const words =
    outline?.items.map(({ unit }) => unit.blocks.flatMap(({ text }) => wordsOf(text))) ?? [];
  const truthWords = wordsOf(truth);
  const labels = labelUnits(words, truth);
  const trust = trustIn(outline, labels);
  const host = URL.parse(url)?.hostname ?? id;
  return {
    id,
    type,
    site: (registrableDomain(host) ?? host).split(".")[0]!,
    truth: truthWords,
    units,
    outline,
    labels,
    // What a wrong choice on this unit costs in its page's F1.
    weights: words.map(
      ({ length }, index) =>
        trust[index]! *
        Math.min(0.5, (length + WORDS_PER_UNIT_FLOOR) / (truthWords.length + PAGE_SIZE_FLOOR)),
    ),
  };
}

/** Deals sites out over the folds, largest first, so that no site is in two. */
export function foldsBySite(examples: Example[], count: number): Map<Example, number> {
  const sites = [...Map.groupBy(examples, ({ site }) => site).values()].toSorted(
    (one, other) => other.length - one.length,
  );
  return new Map(
    sites.flatMap((pages, rank) => pages.map((page) => [page, rank % count] as const)),
  );
}
