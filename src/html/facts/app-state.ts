// The JSON that an app starts from has no vocabulary. Its subject is found by the usual names of
// its fields, and is put into schema.org's terms.

import type { Page } from "../page.ts";
import { walk } from "../parse/element.ts";
import { stateStartIn } from "../scripts.ts";
import { type JsonObject, isObject, readJson, readLeadingJson } from "./json.ts";
import { LinkedThing, isLinkedData } from "./linked-data.ts";
import type { Thing } from "./thing.ts";

const MAX_SCRIPTS = 10;
const MAX_VALUES_SEARCHED = 50_000;
const MAX_FOUND = 30;
/** A shorter text is a teaser or a label. */
const BODY_MIN_CHARS = 200;
const RICH_TEXT_MAX_DEPTH = 8;
/** Without a currency beside it, a higher whole number may as well be in cents. */
const PLAIN_PRICE_MAX = 99;

const NAME_KEYS = ["headline", "title", "name", "productName"];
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
const PARTS_KEYS = [
  "content",
  "children",
  "blocks",
  "json",
  "data",
  "rendered",
  "html",
  "text",
  "value",
];
const PAID_KEY =
  /^(?:is|has)?_?(?:premium|paywall(?:ed)?|paid|locked|subscribers?_?only|members?_?only)$/i;
const ACCESS_KEY = /^(?:access|audience|visibility|tier|content_?tier)$/i;
/** These hold other pages, and the site's own texts. */
const FOREIGN_KEY =
  /related|recommend|similar|upsell|popular|trending|teaser|^(?:next|prev)|cart|basket|menu|nav|footer|banner|modal|consent|cookie|i18n|translat|messages|comments|reviews/i;

const firstOf = (node: JsonObject, keys: string[]): unknown =>
  keys.map((key) => node[key]).find((value) => value !== undefined && value !== null);

/** An editor's tree: its outermost list holds paragraphs, and the lists in those hold their pieces. */
function textOf(value: unknown, depth = 0, joint = "\n"): string {
  if (typeof value === "string") return value;
  if (depth === RICH_TEXT_MAX_DEPTH) return "";
  if (Array.isArray(value)) return value.map((part) => textOf(part, depth + 1, "")).join(joint);
  if (!isObject(value)) return "";
  const text =
    PARTS_KEYS.values()
      .map((key) => textOf(value[key], depth + 1, joint))
      .find(Boolean) ?? "";
  return /list.?item/i.test(textOf(value.type ?? value.nodeType, RICH_TEXT_MAX_DEPTH))
    ? `${text}\n`
    : text;
}

function offerIn(node: JsonObject): JsonObject | undefined {
  const stated = firstOf(node, ["salePrice", "currentPrice", "price"]);
  const money = isObject(stated) ? stated : {};
  const price = firstOf(money, ["amount", "value", "current"]) ?? stated;
  const currencyKeys = ["currency", "currencyCode", "priceCurrency"];
  const priceCurrency = firstOf(money, currencyKeys) ?? firstOf(node, currencyKeys);
  if (typeof price !== "string" && typeof price !== "number") return undefined;
  if (!priceCurrency && Number.isInteger(price) && Number(price) > PLAIN_PRICE_MAX)
    return undefined;
  const inStock = firstOf(node, ["inStock", "in_stock", "available"]);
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

function inSchemaTerms(node: JsonObject): JsonObject | undefined {
  if (node["@type"]) return node;
  const name = textOf(firstOf(node, NAME_KEYS));
  if (name === "") return undefined;
  const offers = offerIn(node);
  if (offers) return { "@type": "Product", name, offers, description: node.description };
  const recipeIngredient = node.ingredients;
  const recipeInstructions = firstOf(node, ["instructions", "steps", "directions"]);
  if (Array.isArray(recipeIngredient) && recipeInstructions)
    return { "@type": "Recipe", name, recipeIngredient, recipeInstructions };
  const articleBody = BODY_KEYS.values()
    .map((key) => textOf(node[key]))
    .find((text) => text.length >= BODY_MIN_CHARS);
  const [author, datePublished] = [node.author ?? node.authors, firstOf(node, DATE_KEYS)];
  return articleBody ? { "@type": "Article", name, articleBody, author, datePublished } : undefined;
}

function statesOf({ root, head }: Page): unknown[] {
  const states: unknown[] = [];
  const data = new Set(head.dataScripts);
  walk(root, (element) => {
    if (!element.is("script") || isLinkedData(element) || states.length === MAX_SCRIPTS) return;
    const code = element.rawText;
    const start = stateStartIn(code);
    if (data.has(element)) states.push(readJson(code));
    else if (start !== -1) states.push(readLeadingJson(code.slice(start)));
  });
  return states;
}

/** The articles, products and recipes in a page's app, the outermost first. */
export function appThings(page: Page): Thing[] {
  const found: JsonObject[] = [];
  const queue = statesOf(page);
  let isAccessibleForFree = true;
  for (const value of queue) {
    if (typeof value !== "object" || value === null) continue;
    const node = isObject(value) && found.length < MAX_FOUND ? inSchemaTerms(value) : undefined;
    if (node) found.push(node);
    for (const [key, inner] of Array.isArray(value)
      ? value.slice(0, MAX_VALUES_SEARCHED).entries()
      : Object.entries(value)) {
      if (marksAsPaid(`${key}`, inner)) isAccessibleForFree = false;
      if (
        typeof inner === "object" &&
        queue.length < MAX_VALUES_SEARCHED &&
        !FOREIGN_KEY.test(`${key}`)
      )
        queue.push(inner);
    }
  }
  // The mark can stand beside the text or anywhere above it, so it counts for all.
  return found.map((node) => new LinkedThing({ ...node, isAccessibleForFree }));
}
