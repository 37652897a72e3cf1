// Reduces style sheets, piece by piece, to the rules that can hide or show text on a desktop's screen.

import { KIB } from "../../policy/limits.ts";
import { CssPieces, type CssSink } from "./css-pieces.ts";
import { appliesOnDesktop } from "./media.ts";

/** A rule that may hide, strike or letter text. */
export const MAY_HIDE = new RegExp(
  [
    /display ?:\s*none/,
    /visibility ?:\s*[hc]/,
    /opacity ?:\s*(?:0(?!\.[1-9])|\.0)/,
    /(?:height|width) ?:\s*[01](?:px)?[ !;][^]{0,200}?overflow|overflow[^]{0,200}?(?:height|width) ?:\s*[01](?:px)?(?:[ !;]|$)/,
    /font(?:-size)? ?:\s*(?:0(?!\.[1-9])|1px)/,
    /(?:left|top|right|indent) ?:\s*-(?:\d{3}|\d\dr?em)/,
    /(?<!(?:und|der|ght)-)color ?:\s*(?:transp|#\w{3}0\b|#\w{6}00|\w{3,4}\([^()]{1,40}[,/] ?0%?\))/,
    /(?<![\w-])color ?: ?(#\w{3,6}|white|black) ?;[^]{0,99}?background(?:-color)? ?: ?\1\b/,
    /list-style(?:-type)? ?: ?(?:low|upp)er|scale ?: ?0(?!\.)/,
    /clip(?:-path)? ?:\s*(?:rect|inset|circle)|scale\w?\(0[,)]|line-through/,
  ]
    .map(({ source }) => source)
    .join("|"),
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

export class RuleFilter implements CssSink {
  readonly #pieces = new CssPieces(this);
  #kept = "";
  /** The text since the last brace. */
  #text = "";
  /** The selector of the open rule. */
  #selector: string | undefined;
  /** The depth inside a block that is skipped. */
  #skipped = 0;
  #charsLeft = { hiding: KEPT_MAX_CHARS, showing: KEPT_MAX_CHARS };
  /** The names in rules that hide by size, place or colour, which a later rule for them may undo. */
  readonly #hiddenNames = new Set<string>();

  /** Gives the kept rules that this piece completes, without the at-rules around them. */
  filter(piece: string, endsSheet = false): string {
    this.#pieces.write(piece);
    if (endsSheet) {
      // A sheet's end closes the rule that was left open.
      this.#pieces.end();
      this.#skipped = 0;
      this.close();
    }
    const kept = this.#kept;
    this.#kept = "";
    // Without the comment between them, two pieces could spell the end of the style element.
    return kept.replaceAll("<", " ");
  }

  text(text: string, isString: boolean): void {
    // Only a selector's strings matter.
    if (this.#skipped > 0 || (isString && this.#selector !== undefined)) return;
    this.#text += text;
    if (this.#text.length > RULE_MAX_CHARS)
      this.#text = this.#text.slice(0, RULE_MAX_CHARS / 4) + this.#text.slice(-RULE_MAX_CHARS / 4);
  }

  open(): void {
    // A rule nested in another is not simple.
    if (this.#skipped > 0 || this.#selector !== undefined) {
      this.text(";", false);
      this.#skipped++;
      return;
    }
    const text = this.#text;
    this.#text = "";
    const prelude = text
      .slice(text.lastIndexOf(";") + 1)
      .replace("<!--", "")
      .trim();
    if (!prelude.startsWith("@")) this.#selector = prelude;
    else if (!appliesOnDesktop(prelude)) this.#skipped = 1;
  }

  close(): void {
    if (this.#skipped > 0) {
      this.#skipped--;
      return;
    }
    const selector = this.#selector;
    const declarations = this.#text;
    this.#selector = undefined;
    this.#text = "";
    const effect = selector !== undefined && this.#effectOf(selector, declarations);
    if (!effect) return;
    const rule = `${selector}{${declarations}}`;
    this.#charsLeft[effect] -= rule.length;
    if (this.#charsLeft[effect] >= 0) this.#kept += rule;
  }

  #effectOf(selector: string, declarations: string): "hiding" | "showing" | undefined {
    const names = this.#hiddenNames;
    if (MAY_HIDE.test(declarations)) {
      if (!UNDONE_BY_ANY.test(declarations) && names.size < MAX_NAMES)
        names.add(selector.match(NAMES)?.at(-1) ?? "");
      return "hiding";
    }
    if (MAY_SHOW.test(declarations)) return "showing";
    const isAboutHidden = names.size > 0 && selector.match(NAMES)?.some((name) => names.has(name));
    return isAboutHidden ? "showing" : undefined;
  }
}
