// Keeps the short facts that a reader comes for. They have few words, so the model often misses them.

import { isContent } from "../../html/landmarks.ts";
import { tellsAvailability } from "../../stated/offers.ts";
import { holdsAnyPrice } from "../../stated/prices.ts";
import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import { HINT } from "../names.ts";

const ELSEWHERE =
  HINT.navigation | HINT.breadcrumb | HINT.footer | HINT.related | HINT.comment | HINT.overlay;
const CLUTTER = ELSEWHERE | HINT.share | HINT.promotion | HINT.hidden | HINT.form;

const OFFER_KINDS = new Set<unknown>(["product", "course", "event", "job"]);
/** With this many like it, a linked element is a card for something else. */
const CARD_MIN_REPEATS = 3;
const CARD_MIN_LINK_SHARE = 0.25;
/** A price that the page does not state is at most so many elements up from the headline. */
const PRICE_MAX_STEPS = 3;
/** An offer may have a few rates. More prices than this belong to a list. */
const MAX_OWN_PRICES = 3;
const PRICE_LINE_MAX_SIZE = 160;
/** How many units after the headline or a price, and before it, a fact may stand. */
const FACT_REACH = 14;
const FACT_REACH_BEFORE = 4;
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

/** A price in a paragraph that is kept anyway says nothing about the units around it. */
const showsPrice = ({ prices, isKept, size, sample, linkShare }: Candidate): boolean =>
  linkShare < 1 &&
  (prices > 0 || (!isKept && size <= PRICE_LINE_MAX_SIZE && holdsAnyPrice(sample)));

/** The likeliest unit that shows the stated price, or else the few near the headline that show any. */
function ownPrices({ candidates, stated }: Layout, headline: Candidate): Candidate[] {
  const likeliest = (prices: Candidate[]): Candidate[] =>
    prices.toSorted((one, other) => other.score - one.score).slice(0, 1);
  const own = candidates.filter(
    (candidate) => candidate.score > 0 && !isAboutOthers(candidate, headline),
  );
  const statedPrices = own.filter((candidate) => stated.showsStatedPrice(candidate));
  if (statedPrices.length > 0) return likeliest(statedPrices);
  const near = own
    .filter(showsPrice)
    .filter((price) => OFFER_KINDS.has(stated.kind) || headline.stepsTo(price) <= PRICE_MAX_STEPS);
  return near.length <= MAX_OWN_PRICES ? near : likeliest(near);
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
  const prices = ownPrices(layout, headline);
  const isOffer = OFFER_KINDS.has(stated.kind);
  if (prices.length === 0 && !isOffer) return;
  for (const price of prices) price.isKept = true;

  // A shop's panel is mostly buttons and choices. Any other holds the terms of the offer.
  const isShop = stated.kind === "product";
  const panels = isShop
    ? []
    : prices.map(({ region }) => region.path.findLast(({ size }) => size <= PANEL_MAX_SIZE));
  const hasDateAndPlace = isOffer && !isShop;
  const isFact = (candidate: Candidate): boolean => {
    if (tellsAvailability(candidate.sample)) return true;
    if (hasDateAndPlace && (candidate.dates > 0 || isNamedAsFact(candidate))) return true;
    return (
      candidate.links === 0 &&
      (isNamedAsFact(candidate) || panels.some((panel) => panel?.contains(candidate)))
    );
  };
  for (const { index } of [headline, ...prices]) {
    for (const near of candidates.slice(Math.max(0, index - FACT_REACH_BEFORE), index + FACT_REACH))
      near.isKept ||= near.size <= FACT_MAX_SIZE && !isAboutOthers(near, headline) && isFact(near);
  }
}

/** Besides lists, tables and code, an item of a list that is made of like elements under a heading. */
function isListLike({ unit, heading, region: { wrapper, outer } }: Candidate): boolean {
  if (unit.kind !== "text") return unit.kind !== "heading";
  const isTitled = heading?.index === outer.first && heading.clutterLabels === 0;
  return (
    isTitled &&
    outer.links === 0 &&
    wrapper.likeSiblings > 1 &&
    wrapper.likeSiblings === outer.units - 1
  );
}

/**
 * Keeps the lists, tables and code in and around the kept text, such as a recipe's ingredients or what
 * a manual needs, unless they are links or are named as clutter. A small `<main>` keeps its other units too.
 */
export function keepPlainContent({ candidates, headline, stated }: Layout): void {
  const first = candidates.findIndex((candidate) => candidate.isKept || candidate === headline);
  const last = candidates.findLastIndex(({ isKept }) => isKept);
  const content = headline?.region.path.findLast(({ box }) => isContent(box));
  const isSmall =
    content !== undefined && content.size <= SMALL_CONTENT_SIZE && stated.kind !== "article";
  for (const candidate of candidates) {
    const { index, score, linkShare } = candidate;
    if (candidate.isKept || isNamed(candidate, CLUTTER, headline)) continue;
    const isInContent = content?.contains(candidate) ?? false;
    const isPlain = isListLike(candidate) && linkShare <= PLAIN_MAX_LINK_SHARE;
    // The items of a list that is made of plain elements stay or go together.
    const place = candidate.unit.kind === "text" ? candidate.region.outer.first : index;
    const isNear = place >= first - PLAIN_REACH && place <= last + PLAIN_REACH;
    candidate.isKept =
      (isPlain && isNear && score > (isInContent ? 0 : PLAIN_MIN_SCORE)) ||
      (isSmall && isInContent && score >= SMALL_CONTENT_MIN_SCORE);
  }
}
