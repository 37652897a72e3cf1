// Which conditions of a style sheet hold for the visitor that we judge by.

import { DESKTOP, pixels } from "./lengths.ts";

const CONDITION_MAX_CHARS = 500;

const SIDE = /^(?:(min|max)-)?(?:device-)?(width|height)$/;
const TRUE_OF_DESKTOP =
  /^(?:orientation ?: ?landscape|(?:any-)?hover(?: ?: ?hover)?|(?:any-)?pointer ?: ?fine|prefers-color-scheme ?: ?light|[a-z-]{1,30} ?: ?no-preference|scripting ?: ?enabled|color)$/;

/** A side of the screen or a length, in pixels. */
function sizeOf(term: string): number {
  const side = SIDE.exec(term)?.[2];
  if (side) return side === "width" ? DESKTOP.width : DESKTOP.height;
  return pixels(term);
}

function compare(left: string, sign: string, right: string): boolean {
  const difference = sizeOf(left) - sizeOf(right);
  if (difference === 0) return sign !== "<" && sign !== ">";
  const bound = SIDE.exec(left)?.[1];
  if (bound === "min" || sign.startsWith(">")) return difference > 0;
  return (bound === "max" || sign.startsWith("<")) && difference < 0;
}

/** Takes a feature such as `min-width: 48em` or `600px <= width < 900px`. */
function hasFeature(feature: string): boolean {
  if (TRUE_OF_DESKTOP.test(feature)) return true;
  const [first = "", sign = "", second = "", nextSign, third = ""] = feature
    .split(/([<>]=?|[:=])/)
    .map((part) => part.trim());
  return compare(first, sign, second) && (!nextSign || compare(second, nextSign, third));
}

function holds(term: string): boolean {
  const inner = term.replace(/[()]/g, " ").trim();
  if (inner.startsWith("not ")) return !holds(inner.slice("not ".length));
  return /^(?:all|screen|)$/.test(inner) || hasFeature(inner);
}

function matchesQuery(query: string): boolean {
  const isNegated = query.startsWith("not ");
  const choices = query.replace(/^(?:not|only) /, "").split(/\bor\b/);
  return choices.some((choice) => choice.split(/\band\b/).every(holds)) !== isNegated;
}

/** Takes a list such as `screen and (min-width: 768px), print`. */
export function matchesMedia(queries: string): boolean {
  const plain = queries.slice(0, CONDITION_MAX_CHARS).toLowerCase().replace(/\s+/g, " ");
  return plain.split(",").some((query) => matchesQuery(query.trim()));
}

/** Whether the rules inside this at-rule count. The browser is taken to support all but other vendors' features. */
export function appliesOnDesktop(prelude: string): boolean {
  if (/^@media\b/i.test(prelude)) return matchesMedia(prelude.slice("@media".length));
  if (!/^@supports\b/i.test(prelude)) return false;
  const isNegated = /^@supports ?\(?not\b/i.test(prelude);
  const isOtherVendors = /^[^:]{0,40}\((?:-moz-|-ms-|-webkit-touch-callout)/i.test(prelude);
  return isNegated === isOtherVendors;
}
