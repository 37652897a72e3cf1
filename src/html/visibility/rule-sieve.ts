// Tells the rules that can hide or show text from the others, within the room for them.

import { KIB } from "../../policy/limits.ts";

export type CssRule = { selector: string; declarations: string; mayHide: boolean };

/** The ends of properties, and the values by which they may hide, strike or letter text. */
const HIDING: Array<[property: RegExp, value: RegExp]> = [
  [/display/, /none/],
  [/visibility/, /[hc]/],
  [/opacity/, /(?:0(?!\.[1-9])|\.0)/],
  [/height|width/, /[01](?:px)?(?:[ !;][^]{0,200}?overflow|(?:[ !;]|$)(?<=overflow[^]{0,220}))/],
  [/font|font-size/, /(?:0(?!\.[1-9])|1px)/],
  [/left|top|right|indent/, /-(?:\d{3}|\d\dr?em)/],
  [/(?<!(?:und|der|ght)-)color/, /(?:transp|#\w{3}0\b|#\w{6}00|\w{3,4}\([^()]{1,40}[,/] ?0%?\))/],
  [/(?<![\w-])color/, /(#\w{3,6}|white|black) ?;[^]{0,99}?background(?:-color)? ?: ?\1\b/],
  [/list-style|list-style-type/, /(?:low|upp)er/],
  [/scale/, /0(?!\.)/],
  [/clip|clip-path/, /(?:rect|inset|circle)/],
  [/transform/, /(?!\s)[^:;]{0,99}?scale\w?\(0[,)]/],
  [/decoration|decoration-line/, /(?!\s)[^:;]{0,40}?line-through/],
];
/** It starts at the colon, so that most characters take one comparison. */
const MAY_HIDE = new RegExp(
  `:(?:${HIDING.map(([property, value]) => `(?<=(?:${property.source}) ?:)\\s*${value.source}`).join("|")})`,
  "i",
);
/** Undoes the usual ways to hide, from any selector. */
const MAY_SHOW = /display|visibility|opacity|background-clip/i;
const UNDONE_BY_ANY = /display: ?none|visibility: ?h|opacity: ?0/;
const NAMES = /[.#][\w-]{1,99}/g;

/** For all of a page's sheets. Rules that hide have room of their own, so others cannot crowd them out. */
const KEPT_MAX_CHARS = 256 * KIB;
const MAX_NAMES = 10_000;
/** So many are quicker to look for than a selector is to take apart. */
const FEW_NAMES = 8;

export type Sieve = {
  hidingCharsLeft: number;
  showingCharsLeft: number;
  /** The names in rules that hide by size, place or colour, which a later rule for them may undo. */
  hiddenNames: Set<string>;
};

export function newSieve(): Sieve {
  return {
    hidingCharsLeft: KEPT_MAX_CHARS,
    showingCharsLeft: KEPT_MAX_CHARS,
    hiddenNames: new Set(),
  };
}

/** Leaves out the statements before it, such as `@import`. */
export function preludeIn(text: string): string {
  return text
    .slice(text.lastIndexOf(";") + 1)
    .replace("<!--", "")
    .trim();
}

function hasOneOf(selector: string, names: Set<string>): boolean {
  if (names.size > FEW_NAMES)
    return selector.match(NAMES)?.some((name) => names.has(name)) ?? false;
  for (const name of names) if (selector.includes(name)) return true;
  return false;
}

export function sift(sieve: Sieve, prelude: string, declarations: string): CssRule | undefined {
  const { hiddenNames } = sieve;
  const mayHide = MAY_HIDE.test(declarations);
  const matters = mayHide || MAY_SHOW.test(declarations) || hasOneOf(prelude, hiddenNames);
  if (!matters) return undefined;
  const selector = preludeIn(prelude);
  if (mayHide && !UNDONE_BY_ANY.test(declarations) && hiddenNames.size < MAX_NAMES)
    hiddenNames.add(selector.match(NAMES)?.at(-1) ?? selector);
  const chars = selector.length + declarations.length + "{}".length;
  const left = mayHide ? (sieve.hidingCharsLeft -= chars) : (sieve.showingCharsLeft -= chars);
  return left >= 0 ? { selector, declarations, mayHide } : undefined;
}
