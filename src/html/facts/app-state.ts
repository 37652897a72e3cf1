// The JSON that an app starts from has no vocabulary. Its subject is found by the usual names of
// its fields, and is put into schema.org's terms.

import type { Page } from "../page.ts";
import { walk } from "../parse/element.ts";
import { stateStartIn } from "../scripts.ts";
import { type JsonObject, isObject, readJson, readLeadingJson } from "./json.ts";
import { LinkedThing, isLinkedData } from "./linked-data.ts";
import { namedInTitle } from "./subject.ts";
import type { Thing } from "./thing.ts";
import { wordsIn } from "./words.ts";

const MAX_SCRIPTS = 10;
const MAX_VALUES_SEARCHED = 50_000;
const MAX_FOUND = 30;
/** A shorter text is a teaser or a label. */
const BODY_MIN_CHARS = 200;
const RICH_TEXT_MAX_DEPTH = 8;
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
/** Where an app keeps what its page is about. */
const SUBJECT_KEY =
  /^(?:|(?:current|initial)?(?:article|post|story|product|item|recipe|page|data)(?:props|data|details?)?)$/i;
/** A title of so few words is the site's, and names no page. */
const SITE_TITLE_MAX_WORDS = 3;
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

type Found = { key: string; node: JsonObject };

/** The articles, products and recipes, the outermost first. A mark of payment anywhere counts for all. */
function search(states: unknown[]): { found: Found[]; isAccessibleForFree: boolean } {
  const found: Found[] = [];
  const queue = states.map((state): [string, unknown] => ["", state]);
  let isAccessibleForFree = true;
  const enqueue = (key: string, value: unknown): void => {
    if (marksAsPaid(key, value)) isAccessibleForFree = false;
    if (typeof value !== "object" || queue.length >= MAX_VALUES_SEARCHED) return;
    if (!FOREIGN_KEY.test(key)) queue.push([key, value]);
  };
  for (const [key, value] of queue) {
    if (Array.isArray(value)) for (const entry of value) enqueue("entry", entry);
    if (!isObject(value)) continue;
    const node = found.length < MAX_FOUND && inSchemaTerms(value);
    if (node) found.push({ key, node });
    for (const name in value) enqueue(name, value[name]);
  }
  return { found, isAccessibleForFree };
}

/** An app also holds notices, reviews and offers for every page, so its subject has to prove itself. */
export function appSubject(page: Page): Thing | undefined {
  const { found, isAccessibleForFree } = search(statesOf(page));
  const things = found.map(({ node }) => new LinkedThing({ ...node, isAccessibleForFree }));
  const isUntitled = wordsIn(page.head.title?.slice(0, 100) ?? "").length <= SITE_TITLE_MAX_WORDS;
  const byKey = isUntitled ? things.find((_, at) => SUBJECT_KEY.test(found[at]!.key)) : undefined;
  return byKey ?? namedInTitle(things, page);
}
