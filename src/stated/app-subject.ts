// The JSON that an app starts from has no vocabulary. Its subject is found by the usual names of
// its fields, and is put into schema.org's terms.

import type { ParsedPage } from "../html/page.ts";
import { statesOf } from "./app-json.ts";
import { AppText, firstAt } from "./app-text.ts";
import { type JsonObject, isObject } from "./json.ts";
import { LinkedThing } from "./linked-data.ts";
import { namedInTitle } from "./subject.ts";
import type { Thing } from "./thing.ts";
import { wordsIn } from "./words.ts";

const MAX_VALUES_SEARCHED = 50_000;
const MAX_FOUND = 30;
/** A shorter text is a teaser or a label. */
const BODY_MIN_CHARS = 200;
/** Without a currency beside it, a higher whole number may as well be in cents. */
const PLAIN_PRICE_MAX = 99;

const NAME_KEYS = ["title", "name", "productName", "headline"];
const BODY_KEYS = [
  "articleBody",
  "body",
  "bodyHtml",
  "body_html",
  "content",
  "contentHtml",
  "html",
  "text",
];
const DATE_KEYS = [
  "datePublished",
  "publishedAt",
  "published_at",
  "publishDate",
  "published",
  "date",
];
const INGREDIENTS_KEY = /ingredient(?:s|_?groups|_?list)$/i;
const STEPS_KEY = /(?:instructions|steps|directions)$/i;
const PAID_KEY =
  /^(?:is|has)?_?(?:premium|paywall(?:ed)?|paid|locked|subscribers?_?only|members?_?only)$/i;
const ACCESS_KEY = /^(?:access|audience|visibility|tier|content_?tier)$/i;
/** Where an app keeps what its page is about. */
const SUBJECT_KEY =
  /^(?:|(?:current|initial)?(?:article|post|story|product|item|recipe|page|data)(?:props|data|details?)?)$/i;
/** A title of so few words is the site's, and names no page. */
const SITE_TITLE_MAX_WORDS = 3;
/** These hold other pages, and the site's own texts. */
const FOREIGN_KEY =
  /related|recommend|similar|upsell|popular|trending|teaser|^(?:next|prev)|cart|basket|menu|nav|footer|banner|modal|consent|cookie|i18n|translat|messages|comments|reviews/i;

function offerIn(node: JsonObject): JsonObject | undefined {
  const stated = firstAt(node, ["salePrice", "currentPrice", "price"]);
  const money = isObject(stated) ? stated : {};
  const price = firstAt(money, ["amount", "value", "current"]) ?? stated;
  const currencyKeys = ["currency", "currencyCode", "priceCurrency"];
  const priceCurrency = firstAt(money, currencyKeys) ?? firstAt(node, currencyKeys);
  if (typeof price !== "string" && typeof price !== "number") return undefined;
  if (!priceCurrency && Number.isInteger(price) && Number(price) > PLAIN_PRICE_MAX)
    return undefined;
  const inStock = firstAt(node, ["inStock", "in_stock", "available"]);
  const byFlag = inStock ? "InStock" : "OutOfStock";
  return {
    price,
    priceCurrency,
    availability: typeof inStock === "boolean" ? byFlag : node.availability,
  };
}

function marksAsPaid(key: string, value: unknown): boolean {
  if (key === "isAccessibleForFree") return value === false || value === "false";
  if (value === true) return PAID_KEY.test(key);
  return (
    typeof value === "string" &&
    ACCESS_KEY.test(key) &&
    /paid|premium|subscri|member|locked/i.test(value)
  );
}

function inSchemaTerms(node: JsonObject, read: AppText): JsonObject | undefined {
  if (node["@type"]) return node;
  const name = read.text(firstAt(node, NAME_KEYS));
  if (name === "") return undefined;
  const offers = offerIn(node);
  if (offers) return { "@type": "Product", name, offers, description: node.description };
  const ingredients = read.under(node, INGREDIENTS_KEY, Array.isArray);
  const steps = ingredients && read.under(node, STEPS_KEY);
  if (steps) {
    const [recipeIngredient, recipeInstructions] = [
      read.ingredients(ingredients),
      read.steps(steps),
    ];
    return { "@type": "Recipe", name, recipeIngredient, recipeInstructions };
  }
  const articleBody = BODY_KEYS.values()
    .map((key) => read.text(node[key]))
    .find((text) => text.length >= BODY_MIN_CHARS);
  const [author, datePublished] = [node.author ?? node.authors, firstAt(node, DATE_KEYS)];
  return articleBody ? { "@type": "Article", name, articleBody, author, datePublished } : undefined;
}

type Found = { key: string; node: JsonObject };

/** The articles, products and recipes, the outermost first. A mark of payment anywhere counts for all. */
function search(states: unknown[]): { found: Found[]; isAccessibleForFree: boolean } {
  const found: Found[] = [];
  const queue = states.map((state): [string, unknown] => ["", state]);
  const seen = new Set<unknown>();
  const read = new AppText();
  let isAccessibleForFree = true;
  const enqueue = (key: string, value: unknown): void => {
    if (marksAsPaid(key, value)) isAccessibleForFree = false;
    if (typeof value !== "object" || queue.length >= MAX_VALUES_SEARCHED) return;
    if (seen.has(value) || FOREIGN_KEY.test(key)) return;
    seen.add(value);
    queue.push([key, value]);
  };
  for (const [key, value] of queue) {
    if (Array.isArray(value)) for (const entry of value) enqueue("entry", entry);
    if (!isObject(value)) continue;
    const node = found.length < MAX_FOUND && inSchemaTerms(value, read);
    if (node) found.push({ key, node });
    for (const name in value) enqueue(name, value[name]);
  }
  return { found, isAccessibleForFree };
}

/** An app also holds notices, reviews and offers for every page, so its subject has to prove itself. */
export function appSubject(page: ParsedPage): Thing | undefined {
  const { found, isAccessibleForFree } = search(statesOf(page));
  const things = found.map(({ node }) => new LinkedThing({ ...node, isAccessibleForFree }));
  const isUntitled = wordsIn(page.head.title?.slice(0, 100) ?? "").length <= SITE_TITLE_MAX_WORDS;
  const byKey = isUntitled ? things.find((_, at) => SUBJECT_KEY.test(found[at]!.key)) : undefined;
  return byKey ?? namedInTitle(things, page);
}
