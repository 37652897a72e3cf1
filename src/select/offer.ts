// A product, a course, an event or a job is read for a few short facts beside its title.

import { hintBit } from "./hints.ts";
import type { Item } from "./item.ts";
import type { Outline } from "./outline.ts";
import { type Region, contains, stepsTo } from "./regions.ts";

const OFFER_KINDS = new Set<unknown>(["product", "course", "event", "job"]);
const ELSEWHERE = hintBit("related") | hintBit("navigation") | hintBit("footer");
const PRICE = hintBit("price");
/** How many units from the title or the price a fact may stand. */
const FACT_REACH = 14;
const FACT_MAX_SIZE = 120;
/** With this many like it, an element is a card for something else. */
const CARD_MIN_REPEATS = 3;
const CARD_MAX_UNITS = 15;
const CARD_MIN_LINK_SIZE = 10;
const UNSTATED_PRICE_MIN_CHANCE = 0.05;

const FACT_NAME =
  /stock|availab|inventory|location|venue|address|salary|deadline|start-?date|event-?(?:date|time)/i;
const AVAILABILITY =
  /\b(?:(?:in|out of|en|em) (?:stock|estoque)|sold out|unavailable|pre-?order|only \d{1,3} left|auf lager|lieferbar|ausverkauft|op voorraad|uitverkocht|épuisé|agotado|esaurito)\b|в наличии|dostępny|διαθέσιμο|有货|缺货|在庫/i;

function isOnCard({ region }: Item, title: Item): boolean {
  const isAmongTitles = region.repeats <= title.region.repeats;
  return (
    (region.hints & ~title.region.hints & ELSEWHERE) !== 0 ||
    (region.repeats >= CARD_MIN_REPEATS && !isAmongTitles && isLinked(region.outer))
  );
}

const isLinked = ({ linkSize, size }: Region): boolean => linkSize > size / 4;

function isNamedAsFact({ region }: Item): boolean {
  return [region, region.wrapper, region.outer.units <= 2 ? region.outer : region].some(({ box }) =>
    FACT_NAME.test(`${box.className} ${box.id} ${box.role}`),
  );
}

/** The likeliest unit that shows the stated price, or else the likeliest that shows any. */
function ownPrice(
  { items, claims }: Outline,
  title: Item,
  chances: Float32Array,
): Item | undefined {
  const likeliest = (candidates: Item[]): Item | undefined =>
    candidates.toSorted((one, other) => chances[other.index]! - chances[one.index]!)[0];
  const own = items.filter(
    (item) => (item.hasPrice || item.showsStatedPrice) && !isOnCard(item, title),
  );
  const stated = likeliest(own.filter((item) => item.showsStatedPrice));
  if (stated) return stated;
  const isOffer = OFFER_KINDS.has(claims.kind);
  return likeliest(
    own.filter((item) => {
      const isNamed = (item.region.hints & PRICE) !== 0 && stepsTo(title, item) <= 2;
      return isOffer
        ? isNamed || chances[item.index]! >= UNSTATED_PRICE_MIN_CHANCE
        : isNamed && !claims.kind;
    }),
  );
}

/** A listing may call itself a product too, but all of its prices are on cards. */
function isBeside(price: Item, title: Item): boolean {
  return (
    Math.abs(price.index - title.index) <= 2 * FACT_REACH &&
    price.region.repeats <= Math.max(title.region.repeats, CARD_MIN_REPEATS - 1)
  );
}

/** Each of several like elements that links elsewhere and shows a price is another product. */
function dropNeighbours(
  { regions, items }: Outline,
  title: Item,
  price: Item,
  kept: boolean[],
): void {
  for (const region of regions) {
    const { twins, prices, units, linkSize, firstUnit, lastUnit } = region;
    const isCard =
      twins >= CARD_MIN_REPEATS &&
      prices > 0 &&
      units <= CARD_MAX_UNITS &&
      linkSize >= CARD_MIN_LINK_SIZE;
    if (!isCard || contains(region, title) || contains(region, price)) continue;
    kept.fill(false, firstUnit, lastUnit + 1);
    const { heading } = items[firstUnit]!;
    if (heading && heading !== title && heading.index === firstUnit - 1)
      kept[heading.index] = false;
  }
}

/** Keeps the page's own price, and the availability, date and place beside it. */
export function keepOffer(outline: Outline, chances: Float32Array, kept: boolean[]): void {
  const { items, claims, title } = outline;
  if (!title) return;
  const price = ownPrice(outline, title, chances);
  if (price) kept[price.index] = true;
  else if (!OFFER_KINDS.has(claims.kind)) return;
  if (price && claims.kind === "product" && isBeside(price, title))
    dropNeighbours(outline, title, price, kept);
  const isScheduled = OFFER_KINDS.has(claims.kind) && claims.kind !== "product";
  for (const { index } of price ? [title, price] : [title]) {
    for (const item of items.slice(Math.max(0, index - 2), index + FACT_REACH)) {
      if (kept[item.index] || item.size > FACT_MAX_SIZE || isOnCard(item, title)) continue;
      kept[item.index] =
        item.unit.blocks.some(({ text }) => AVAILABILITY.test(text)) ||
        (isScheduled && item.hasDate) ||
        ((item.links === 0 || isScheduled) && isNamedAsFact(item));
    }
  }
}
