// Reduces style sheets, piece by piece, to the rules that can hide or show text on a desktop's screen.

import { KIB } from "../../policy/limits.ts";
import { appliesOnDesktop } from "./media.ts";

/** A rule that may hide or strike text. */
export const MAY_HIDE = new RegExp(
  [
    /display ?:\s*none/,
    /visibility ?:\s*[hc]/,
    /opacity ?:\s*(?:0(?!\.[1-9])|\.0)/,
    /(?:height|width) ?:\s*[01](?:px)?[ !;][^]{0,200}?overflow|overflow[^]{0,200}?(?:height|width) ?:\s*[01](?:px)?(?:[ !;]|$)/,
    /font(?:-size)? ?:\s*(?:0(?!\.[1-9])|1px)/,
    /(?:left|top|right|indent) ?:\s*-(?:\d{3}|\d\dr?em)/,
    /(?<!(?:und|der|ght)-)color ?:\s*(?:transp|#\w{3}0\b|#\w{6}00|\w{3,4}\([^()]{1,40}[,/] ?0%?\))/,
    /clip(?:-path)? ?:\s*(?:rect|inset|circle)|scale\w?\(0[,)]|line-through/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "i",
);
/** Undoes the usual ways to hide, from any selector. */
const MAY_SHOW = /display|visibility|opacity|background-clip/i;
const NAMES = /[.#][\w-]{1,99}/g;

const MARKS = /[{}"']|\/\*/g;
const STRING_ENDS = { '"': /\\[^]|["\n]/g, "'": /\\[^]|['\n]/g };
/** A longer rule is a picture or a font. Its start and its end are kept. */
const RULE_MAX_CHARS = 16 * KIB;
/** For all of a page's sheets. Rules that hide have room of their own, so others cannot crowd them out. */
const KEPT_MAX_CHARS = 256 * KIB;
const MAX_NAMES = 10_000;

export class RuleFilter {
  /** The text since the last brace. */
  #text = "";
  /** The selector of the open rule. */
  #selector: string | undefined;
  /** The depth inside a block that is skipped. */
  #skipped = 0;
  #inside: "comment" | '"' | "'" | undefined;
  /** A last character whose meaning depends on the next. */
  #carried = "";
  #charsLeft = { hiding: KEPT_MAX_CHARS, showing: KEPT_MAX_CHARS };
  /** The names in rules that hide by size, place or colour, which a later rule for them may undo. */
  readonly #hiddenNames = new Set<string>();

  startSheet(): void {
    this.#text = this.#carried = "";
    this.#selector = this.#inside = undefined;
    this.#skipped = 0;
  }

  /** Gives the kept rules that this piece completes, without the at-rules around them. */
  filter(piece: string): string {
    let css = this.#carried + piece;
    this.#carried = /[/*\\]/.test(css.at(-1) ?? "") && !css.endsWith("*/") ? css.at(-1)! : "";
    if (this.#carried) css = css.slice(0, -1);

    let kept = "";
    for (let at = 0; at < css.length;) {
      if (this.#inside) {
        at = this.#skipInside(css, at, this.#inside);
        continue;
      }
      MARKS.lastIndex = at;
      const hasMark = MARKS.test(css);
      const next = hasMark ? MARKS.lastIndex : css.length;
      const mark = hasMark ? css[next - 1] : undefined;
      if (this.#skipped === 0)
        this.#addText(css.slice(at, next - (mark === "*" ? 2 : Number(hasMark))));
      if (mark === "{") this.#openBlock();
      else if (mark === "}") kept += this.#closeBlock();
      else if (mark === "*") this.#inside = "comment";
      else if (mark === '"' || mark === "'") this.#addText((this.#inside = mark));
      at = next;
    }
    // Without the comment between them, two pieces could spell the end of the style element.
    return kept.replaceAll("<", " ");
  }

  #skipInside(css: string, from: number, inside: "comment" | '"' | "'"): number {
    if (inside === "comment") {
      const end = css.indexOf("*/", from);
      if (end !== -1) this.#inside = undefined;
      return end === -1 ? css.length : end + 2;
    }
    const ends = STRING_ENDS[inside];
    ends.lastIndex = from;
    let end = ends.exec(css);
    while (end && end[0].length > 1) end = ends.exec(css);
    if (end) this.#inside = undefined;
    const next = end ? ends.lastIndex : css.length;
    // Only a selector's strings matter.
    if (this.#selector === undefined) this.#addText(css.slice(from, next));
    else if (end) this.#addText(inside);
    return next;
  }

  #addText(text: string): void {
    if (this.#skipped > 0) return;
    this.#text += text;
    if (this.#text.length > RULE_MAX_CHARS)
      this.#text = this.#text.slice(0, RULE_MAX_CHARS / 4) + this.#text.slice(-RULE_MAX_CHARS / 4);
  }

  #takeText(): string {
    const text = this.#text;
    this.#text = "";
    return text;
  }

  #openBlock(): void {
    // A rule nested in another is not simple.
    if (this.#skipped > 0 || this.#selector !== undefined) {
      if (this.#skipped++ === 0) this.#text = this.#text.slice(0, this.#text.lastIndexOf(";") + 1);
      return;
    }
    const text = this.#takeText();
    const prelude = text
      .slice(text.lastIndexOf(";") + 1)
      .replace("<!--", "")
      .trim();
    if (!prelude.startsWith("@")) this.#selector = prelude;
    else if (!appliesOnDesktop(prelude)) this.#skipped = 1;
  }

  #closeBlock(): string {
    if (this.#skipped > 0) {
      this.#skipped--;
      return "";
    }
    const [selector, declarations] = [this.#selector, this.#takeText()];
    this.#selector = undefined;
    if (selector === undefined) return "";
    const effect = this.#effectOf(selector, declarations);
    if (!effect) return "";
    const rule = `${selector}{${declarations}}`;
    this.#charsLeft[effect] -= rule.length;
    return this.#charsLeft[effect] >= 0 ? rule : "";
  }

  #effectOf(selector: string, declarations: string): "hiding" | "showing" | undefined {
    const names = this.#hiddenNames;
    if (MAY_HIDE.test(declarations)) {
      if (!declarations.includes("display:none") && names.size < MAX_NAMES)
        names.add(selector.match(NAMES)?.at(-1) ?? "");
      return "hiding";
    }
    if (MAY_SHOW.test(declarations)) return "showing";
    const isAboutHidden = names.size > 0 && selector.match(NAMES)?.some((name) => names.has(name));
    return isAboutHidden ? "showing" : undefined;
  }
}
