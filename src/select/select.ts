// Chooses a page's main content: a model scores each unit, and a few rules make the choice read as a whole.

import type { ParsedPage } from "../html/page.ts";
import type { Unit } from "../html/units.ts";
import { findHeadline } from "../metadata/headline.ts";
import type { Facts } from "../stated/facts.ts";
import { Layout } from "./layout.ts";
import { keptWithMedia } from "./result.ts";
import stored from "./model/model.json" with { type: "json" };
import { Model } from "./model/model.ts";
import { dropConsentPanels, dropLinkColumns } from "./rules/clutter.ts";
import { keepOwnPrice, keepPlainContent } from "./rules/short-facts.ts";
import { dropEmptySections, keepLabels } from "./rules/labels.ts";
import { dropRepeats, fillGaps } from "./rules/text-flow.ts";
import { SelfDescription } from "./self-description.ts";
import { separatePosts } from "./thread/thread.ts";
import { dropUnlikely } from "./threshold.ts";

/** On a page with fewer letters, clutter costs little and a wrong guess costs everything. */
const SMALL_PAGE_SIZE = 1000;
/** Bounds the model's time and memory. A page with more units stays whole. */
const MAX_SCORED_UNITS = 15_000;

export type Selector = (units: Unit[], page: ParsedPage, facts: Facts) => Unit[];
/** A step changes which of the layout's candidates are kept. */
export type Step = (layout: Layout) => void;

export const SHIPPED_MODEL = new Model(stored);

/** Undefined for a page that has no text, or too many units. */
export function layoutOf(units: Unit[], page: ParsedPage, facts: Facts): Layout | undefined {
  const count = units.filter(({ kind }) => kind !== "image").length;
  if (count === 0 || count > MAX_SCORED_UNITS) return undefined;
  return new Layout(units, page, findHeadline(page), new SelfDescription(page.head, facts));
}

export const isSmall = ({ root }: Layout): boolean => root.size < SMALL_PAGE_SIZE;

/** The steps for a page, in order. Every candidate starts as kept. */
export function stepsFor(layout: Layout, model: Pick<Model, "score">): Step[] {
  if (isSmall(layout)) return [dropConsentPanels, dropLinkColumns];
  const score: Step = () => model.score(layout);
  return [
    score,
    dropConsentPanels,
    dropLinkColumns,
    dropUnlikely,
    keepOwnPrice,
    keepPlainContent,
    fillGaps,
    keepLabels,
    dropRepeats,
    dropEmptySections,
    separatePosts,
  ];
}

export function selectorWith(model: Pick<Model, "score">): Selector {
  return (units, page, facts) => {
    const layout = layoutOf(units, page, facts);
    if (!layout) return units;
    for (const step of stepsFor(layout, model)) step(layout);
    return keptWithMedia(layout);
  };
}

export const selectMainContent = selectorWith(SHIPPED_MODEL);
