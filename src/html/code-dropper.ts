// Drops a page's code as it passes HTMLRewriter, apart from the data and the style rules that we read.

import { hasChallengeMark } from "../policy/challenge.ts";
import { KIB } from "../policy/limits.ts";
import {
  DATA_MAX_BYTES,
  STATE_LEAD_CHARS,
  isDataScript,
  isFormulaScript,
  stateStartIn,
} from "./scripts.ts";
import { newRuleFilter } from "./visibility/rule-filter.ts";
import type { CssRule } from "./visibility/rule-sieve.ts";

const HTML_NAMESPACE = "http://www.w3.org/1999/xhtml";
/** Dropped code is searched for a challenge's marks when there is this much, or when the page turns out small. */
const UNSEARCHED_MAX_CHARS = 256 * KIB;
const MARK_MAX_CHARS = 100;

/** Gives what stays of a piece of the open script or style. */
type Keeper = (code: string, isLast: boolean) => string;

/** Without the comment between them, two pieces could spell the end of the style element. */
function sheetOf(rules: CssRule[]): string {
  const sheet = rules.map(({ selector, declarations }) => `${selector}{${declarations}}`).join("");
  return sheet.replaceAll("<", " ");
}

export class CodeDropper {
  /** How many bytes shorter the output is than the input that it came from. */
  bytesDropped = 0;
  /** So many spaces take the place of the next code that is dropped. */
  padding = 0;
  readonly #filter = newRuleFilter();
  #keep: Keeper | undefined;
  #hasForeignCode = false;
  #dataBytesLeft = DATA_MAX_BYTES;
  #unsearchedCode = "";
  #hasChallengeMark = false;

  listenTo(rewriter: HTMLRewriter): void {
    rewriter.on("script:not([src]), style", {
      element: (element) => void (this.#keep = this.#keeperFor(element)),
      text: (text) => this.#shorten(text),
    });
  }

  get hasChallengeMark(): boolean {
    return this.#hasChallengeMark || hasChallengeMark(this.#unsearchedCode);
  }

  #keeperFor(element: Element): Keeper | undefined {
    // In SVG these hold markup. One that is left open would get the text after each later script.
    if (element.namespaceURI !== HTML_NAMESPACE) {
      this.#hasForeignCode = true;
      return undefined;
    }
    if (this.#hasForeignCode) element.onEndTag(() => void (this.#keep = undefined));
    if (element.tagName === "style") return (css, isLast) => sheetOf(this.#filter(css, isLast));
    const type = element.getAttribute("type") ?? "";
    if (isFormulaScript(type)) return undefined;
    return isDataScript(type) ? (json) => this.#keepData(json) : this.#codeKeeper();
  }

  /** Code is dropped, unless its start turns out to assign an app's state. */
  #codeKeeper(): (code: string) => string {
    let lead = "";
    let isState = false;
    return (code) => {
      if (isState) return this.#keepState(code);
      if (lead.length >= STATE_LEAD_CHARS) return this.#dropCode(code);
      lead += code;
      isState = stateStartIn(lead) !== -1;
      return isState ? this.#keepState(lead) : this.#dropCode(code);
    };
  }

  #shorten(piece: Text): void {
    if (!this.#keep) return;
    const { text } = piece;
    let kept = this.#keep(text, piece.lastInTextNode);
    if (kept === text) return;
    kept += " ".repeat(this.padding);
    this.padding = 0;
    this.bytesDropped += text.length - kept.length;
    if (kept === "") piece.remove();
    else piece.replace(kept, { html: true });
  }

  #keepData(json: string): string {
    this.#dataBytesLeft -= json.length;
    return this.#dataBytesLeft >= 0 ? json : this.#dropCode(json);
  }

  /** Without a "<", no later reader can take a part of it for a tag. In JSON the escape means the same. */
  #keepState(code: string): string {
    return this.#keepData(code.replaceAll("<", "\\u003c"));
  }

  #dropCode(code: string): string {
    this.#unsearchedCode += code;
    if (this.#unsearchedCode.length > UNSEARCHED_MAX_CHARS) {
      this.#hasChallengeMark = this.hasChallengeMark;
      this.#unsearchedCode = code.slice(-MARK_MAX_CHARS);
    }
    return "";
  }
}
