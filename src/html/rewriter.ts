// The pass through HTMLRewriter, while the page arrives. It finds a reservation and drops code.
// Every other tag goes through untouched, because a call into JavaScript for each element would
// cost more than all that follows.

import { hasChallengeMark } from "../policy/challenge.ts";
import { KIB } from "../policy/limits.ts";
import { NAMING_ATTRIBUTES, RESERVATION_NAME, metaReservation } from "./reservation.ts";
import {
  DATA_MAX_BYTES,
  STATE_LEAD_CHARS,
  STATE_MAX_BYTES,
  isDataScript,
  isFormulaScript,
  stateStartIn,
} from "./scripts.ts";
import { RuleFilter } from "./visibility/rule-filter.ts";

const HTML_NAMESPACE = "http://www.w3.org/1999/xhtml";
/** Dropped code is searched for a challenge's marks when there is this much, or when the page turns out small. */
const UNSEARCHED_MAX_CHARS = 256 * KIB;
const MARK_MAX_CHARS = 100;

/** Gives what stays of a piece of the open script or style. */
type Keeper = (code: string, isLast: boolean) => string;

/** The handlers of one page. They see each byte as one character, whatever the page's charset. */
export class PageRewriter {
  isReserved = false;
  /** How many bytes shorter the output is than the input that it came from. */
  bytesDropped = 0;
  /** So many spaces take the place of the next code that is dropped. */
  padding = 0;
  readonly #rewriter = new HTMLRewriter();
  readonly #rules = new RuleFilter();
  #keep: Keeper | undefined;
  #hasForeignCode = false;
  #dataBytesLeft = DATA_MAX_BYTES;
  #stateBytesLeft = STATE_MAX_BYTES;
  #unsearchedCode = "";
  #hasChallengeMark = false;

  /** In XML `<script/>` is a whole element, where HTMLRewriter would take the rest of the page for code. */
  constructor(isXml: boolean) {
    const metas = NAMING_ATTRIBUTES.map((name) => `meta[${name}*="${RESERVATION_NAME}" i]`);
    this.#rewriter.on(metas.join(), {
      element: (meta) => {
        this.isReserved ||= metaReservation((name) => meta.getAttribute(name) ?? "") === true;
      },
    });
    if (isXml) return;
    this.#rewriter.on("script:not([src]), style", {
      element: (element) => void (this.#keep = this.#keeperFor(element)),
      text: (text) => this.#shorten(text),
    });
  }

  get hasChallengeMark(): boolean {
    return this.#hasChallengeMark || hasChallengeMark(this.#unsearchedCode);
  }

  transform(input: ReadableStream<Uint8Array>): ReadableStream<Uint8Array> {
    const headers = { "content-type": "text/html; charset=windows-1252" };
    return this.#rewriter.transform(new Response(input, { headers })).body!;
  }

  #keeperFor(element: Element): Keeper | undefined {
    // In SVG these hold markup. One that is left open would get the text after each later script.
    if (element.namespaceURI !== HTML_NAMESPACE) {
      this.#hasForeignCode = true;
      return undefined;
    }
    if (this.#hasForeignCode) element.onEndTag(() => void (this.#keep = undefined));
    if (element.tagName === "style") return (css, isLast) => this.#rules.filter(css, isLast);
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
    return this.#dataBytesLeft >= 0 ? json : "";
  }

  /** Without a "<", no later reader can take a part of it for a tag. In JSON the escape means the same. */
  #keepState(code: string): string {
    if (this.#stateBytesLeft < code.length) this.#stateBytesLeft = 0;
    if (this.#stateBytesLeft === 0) return this.#dropCode(code);
    const kept = code.replaceAll("<", "\\u003c");
    this.#stateBytesLeft -= kept.length;
    return kept;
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
