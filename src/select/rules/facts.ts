// Keeps the short facts that a reader comes for. They have few words, so the model often misses them.

import { isContent } from "../../html/landmarks.ts";
import { tellsAvailability } from "../../stated/offers.ts";
import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import { HINT } from "../names.ts";
import { maxBy } from "../totals.ts";

const ELSEWHERE =
  HINT.navigation | HINT.breadcrumb | HINT.footer | HINT.related | HINT.comment | HINT.overlay;
const CLUTTER = ELSEWHERE | HINT.share | HINT.promotion | HINT.hidden | HINT.form;

const OFFER_KINDS = new Set<unknown>(["product", "course", "event", "job"]);
/** With this many like it, a linked element is a card for something else. */
const CARD_MIN_REPEATS = 3;
const CARD_MIN_LINK_SHARE = 0.25;
/** A price that the page does not state is at most so many elements up from the headline. */
const PRICE_MAX_STEPS = 3;
/** How many units after the headline or the price a fact may stand. */
const FACT_REACH = 14;
const FACT_MAX_SIZE = 120;
const FACT_NAME =
  /stock|availab|inventory|location|venue|address|salary|deadline|start-?date|event-?(?:date|time)/i;
/** An element of this size around a price is its panel, with the terms of the offer. */
const PANEL_MAX_SIZE = 400;

const PLAIN_MAX_LINK_SHARE = 0.25;
/** How many units outside the kept text a list or a table may stand. */
const PLAIN_REACH = 3;
const PLAIN_MIN_SCORE = 0.01;
const SMALL_CONTENT_SIZE = 2200;
const SMALL_CONTENT_MIN_SCORE = 0.08;

/** Whether it lies in an element with one of these hints that the headline does not lie in. */
const isNamed = ({ region }: Candidate, hints: number, headline?: Candidate): boolean =>
  (region.hints & ~(headline?.region.hints ?? 0) & hints) !== 0;

function isAboutOthers(candidate: Candidate, headline: Candidate): boolean {
  const { repeats, outer } = candidate.region;
  const isCard = repeats >= CARD_MIN_REPEATS && repeats > headline.region.repeats;
  return (
    isNamed(candidate, ELSEWHERE, headline) || (isCard && outer.linkShare > CARD_MIN_LINK_SHARE)
  );
}

/** The likeliest unit that shows the stated price, or else the likeliest near the headline that shows any. */
function ownPrice({ candidates, stated }: Layout, headline: Candidate): Candidate | undefined {
  const own = candidates.filter((candidate) => !isAboutOthers(candidate, headline));
  const statedPrices = own.filter((candidate) => stated.showsStatedPrice(candidate));
  const nearPrices = own.filter(
    (candidate) =>
      candidate.prices > 0 &&
      candidate.linkShare < 1 &&
      (OFFER_KINDS.has(stated.kind) || headline.stepsTo(candidate) <= PRICE_MAX_STEPS),
  );
  return maxBy(statedPrices.length > 0 ? statedPrices : nearPrices, ({ score }) => score);
}

function isNamedAsFact({ region }: Candidate): boolean {
  const { wrapper, outer } = region;
  return [region, wrapper, outer.units <= 2 ? outer : region].some(({ box }) =>
    FACT_NAME.test(`${box.className} ${box.id} ${box.role}`),
  );
}

/** Keeps the page's own price, and the availability, dates and place beside it or the headline. */
export function keepOwnPrice(layout: Layout): void {
  const { candidates, stated, headline } = layout;
  // The prices beside a news story are those of subscriptions.
  if (!headline || (stated.isNews && stated.kind === "article")) return;
  const price = ownPrice(layout, headline);
  if (price) price.isKept = true;
  else if (!OFFER_KINDS.has(stated.kind)) return;

  const isScheduled = OFFER_KINDS.has(stated.kind) && stated.kind !== "product";
  const panel = price?.region.path.findLast(({ size }) => size <= PANEL_MAX_SIZE);
  const isFact = (candidate: Candidate): boolean =>
    tellsAvailability(candidate.sample) ||
    (isScheduled && candidate.dates > 0) ||
    ((candidate.links === 0 || isScheduled) && isNamedAsFact(candidate)) ||
    (stated.kind !== "product" && candidate.links === 0 && panel?.contains(candidate) === true);
  for (const { index } of price ? [headline, price] : [headline]) {
    for (const near of candidates.slice(Math.max(0, index - 2), index + FACT_REACH))
      near.isKept ||= near.size <= FACT_MAX_SIZE && !isAboutOthers(near, headline) && isFact(near);
  }
}

/**
 * Keeps the lists, tables and code in and around the kept text, such as a recipe's ingredients or what
 * a manual needs, unless they are links or are named as clutter. A small `<main>` keeps its other units too.
 */
export function keepPlainContent({ candidates, headline, stated }: Layout): void {
  const from =
    Math.min(
      candidates.findIndex(({ isKept }) => isKept),
      headline?.index ?? Infinity,
    ) - PLAIN_REACH;
  const to = candidates.findLastIndex(({ isKept }) => isKept) + PLAIN_REACH;
  const content = headline?.region.path.findLast(({ box }) => isContent(box));
  const isSmall = content && content.size <= SMALL_CONTENT_SIZE && stated.kind !== "article";
  for (const candidate of candidates) {
    const { index, unit, score, linkShare } = candidate;
    if (candidate.isKept || isNamed(candidate, CLUTTER, headline)) continue;
    const isStructured = unit.kind !== "text" && unit.kind !== "heading";
    const isPlain = isStructured && linkShare <= PLAIN_MAX_LINK_SHARE && score >= PLAIN_MIN_SCORE;
    if (isPlain && index >= from && index <= to) candidate.isKept = true;
    if (isSmall && content.contains(candidate) && score >= SMALL_CONTENT_MIN_SCORE)
      candidate.isKept = true;
  }
}
