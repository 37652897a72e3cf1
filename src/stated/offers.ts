import type { Head } from "../html/head.ts";
import { statedAmount } from "./prices.ts";
import { type Thing, termOf, textAt, thingsAt } from "./thing.ts";

export type Offer = {
  price: number | undefined;
  /** An ISO 4217 code, or "". */
  currency: string;
  /** One of the phrases below, or "". */
  availability: string;
};

const MAX_OFFERS = 50;

/** By schema.org's term or Open Graph's, in lowercase letters alone. */
const AVAILABILITIES: Record<string, string> = {
  instock: "In stock",
  instoreonly: "In stores only",
  onlineonly: "Online only",
  limitedavailability: "Limited availability",
  madetoorder: "Made to order",
  preorder: "Pre-order",
  presale: "Pre-sale",
  backorder: "On back order",
  outofstock: "Out of stock",
  oos: "Out of stock",
  soldout: "Sold out",
  discontinued: "Discontinued",
};

/** Words by which a text says whether something can be had. */
const STOCK_WORDS =
  /stock|sold out|availab|pre-?order|back-?order|discontinued|\bleft\b|lieferbar|verfügbar|lager|vorrätig|ausverkauft|voorra|leverbaar|uitverkocht|dispon|épuisé|agotado|esgotado|estoque|esaurito|dostępn|sklad|varasto|készlet|stoc|stok|налич|наявн|διαθ[εέ]σ|[现現有缺][货貨]|[库庫]存|在庫|재고|품절|متوفر/i;

export const tellsAvailability = (text: string): boolean => STOCK_WORDS.test(text);

export const currencyOf = (written: string): string =>
  /^[a-z]{3}$/i.test(written.trim()) ? written.trim().toUpperCase() : "";

function offerFrom(price: string, currency: string, availability: string): Offer {
  const term = termOf(availability).replace(/[^a-z]/g, "");
  return {
    price: statedAmount(price),
    currency: currencyOf(currency),
    availability: Object.hasOwn(AVAILABILITIES, term) ? AVAILABILITIES[term]! : "",
  };
}

/** A price that was, and is shown only to be struck out. */
const isFormerPrice = (specification: Thing): boolean =>
  /list|strike|msrp|srp/.test(termOf(textAt(specification, "priceType")));

/** A range gives both of its ends. */
function offersIn(offer: Thing): Offer[] {
  const specification = thingsAt(offer, "priceSpecification").find((one) => !isFormerPrice(one));
  const stated = (property: string): string =>
    textAt(offer, property) || textAt(specification, property);
  const prices = [stated("price") || stated("lowPrice"), stated("highPrice")];
  return prices
    .filter((price, index) => index === 0 || price !== "")
    .map((price) => offerFrom(price, stated("priceCurrency"), textAt(offer, "availability")));
}

const saysSomething = ({ price, availability }: Offer): boolean =>
  price !== undefined || availability !== "";

/** A thing's own offers, or those of its variants. */
export function offersOf(thing: Thing): Offer[] {
  const parts = [...thingsAt(thing, "hasVariant"), ...thingsAt(thing, "hasCourseInstance")];
  const offers = [thing, ...parts.slice(0, MAX_OFFERS)]
    .flatMap((holder) => thingsAt(holder, "offers"))
    .slice(0, MAX_OFFERS)
    .flatMap((offer) => [offer, ...thingsAt(offer, "offers")])
    .slice(0, MAX_OFFERS);
  return (offers.length > 0 ? offers : [thing]).flatMap(offersIn).filter(saysSomething);
}

export function openGraphOffers({ metas }: Head): Offer[] {
  const stated = (name: string): string =>
    metas.get(`product:${name}`) || metas.get(`og:${name}`) || "";
  const price = stated("sale_price:amount") || stated("price:amount");
  return [offerFrom(price, stated("price:currency"), stated("availability"))].filter(saysSomething);
}
