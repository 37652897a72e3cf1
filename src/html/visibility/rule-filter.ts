// Reduces style sheets, piece by piece, to the rules that can hide or show text on a desktop's screen.

import { KIB } from "../../policy/limits.ts";
import { cssCutter } from "./css-pieces.ts";
import { appliesOnDesktop } from "./media.ts";

export type CssRule = { selector: string; declarations: string; mayHide: boolean };
/** Gives the kept rules that this piece completes, without the at-rules around them. */
export type RuleFilter = (piece: string, endsSheet: boolean) => CssRule[];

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

/** A longer rule is a picture or a font. Its start and its end are kept. */
const RULE_MAX_CHARS = 16 * KIB;
/** For all of a page's sheets. Rules that hide have room of their own, so others cannot crowd them out. */
const KEPT_MAX_CHARS = 256 * KIB;
const MAX_NAMES = 10_000;
/** So many are quicker to look for than a selector is to take apart. */
const FEW_NAMES = 8;

/** Leaves out the statements before it, such as `@import`. */
function preludeIn(text: string): string {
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

/** Tells the rules that matter from the others, within the room for them. */
function ruleSieve(): (prelude: string, declarations: string) => CssRule | undefined {
  const charsLeft = { hiding: KEPT_MAX_CHARS, showing: KEPT_MAX_CHARS };
  /** The names in rules that hide by size, place or colour, which a later rule for them may undo. */
  const hiddenNames = new Set<string>();
  return (prelude, declarations) => {
    const mayHide = MAY_HIDE.test(declarations);
    const matters = mayHide || MAY_SHOW.test(declarations) || hasOneOf(prelude, hiddenNames);
    if (!matters) return undefined;
    const selector = preludeIn(prelude);
    if (mayHide && !UNDONE_BY_ANY.test(declarations) && hiddenNames.size < MAX_NAMES)
      hiddenNames.add(selector.match(NAMES)?.at(-1) ?? selector);
    const chars = selector.length + declarations.length + "{}".length;
    const left = mayHide ? (charsLeft.hiding -= chars) : (charsLeft.showing -= chars);
    return left >= 0 ? { selector, declarations, mayHide } : undefined;
  };
}

/** One filter serves all of a page's sheets. */
export function newRuleFilter(): RuleFilter {
  const sieve = ruleSieve();
  const kept: CssRule[] = [];
  /** The text since the last brace, and that before the open rule. */
  let text = "";
  let prelude: string | undefined;
  /** The depth inside a block that is skipped. */
  let skipped = 0;

  function add(more: string, isString: boolean): void {
    // Only a selector's strings matter.
    if (skipped > 0 || (isString && prelude !== undefined)) return;
    text += more;
    if (text.length > RULE_MAX_CHARS)
      text = text.slice(0, RULE_MAX_CHARS / 4) + text.slice(-RULE_MAX_CHARS / 4);
  }

  function open(): void {
    // A rule nested in another is not simple.
    if (skipped > 0 || prelude !== undefined) {
      add(";", false);
      skipped++;
      return;
    }
    const atRule = text.includes("@") ? preludeIn(text) : "";
    if (!atRule.startsWith("@")) prelude = text;
    else if (!appliesOnDesktop(atRule)) skipped = 1;
    text = "";
  }

  function close(): void {
    if (skipped > 0) {
      skipped--;
      return;
    }
    const rule = prelude !== undefined && sieve(prelude, text);
    if (rule) kept.push(rule);
    prelude = undefined;
    text = "";
  }

  const cut = cssCutter({ text: add, open, close });
  return (piece, endsSheet) => {
    cut(piece, endsSheet);
    if (endsSheet) {
      // A sheet's end closes the rule that was left open.
      skipped = 0;
      close();
    }
    return kept.splice(0);
  };
}
