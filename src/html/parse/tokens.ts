// htmlparser2's tokenizer, set right in the four places where it parts from a browser's: the content
// of <noscript>, a script within a script, CDATA outside SVG and MathML, and attributes in an end tag.

import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { AttributeStore, Attributes, NO_ATTRIBUTES } from "./attributes.ts";
import { encodeEntities } from "./element.ts";
import { type Tag, tagAt, tagNamed } from "./tags.ts";

export type Sink = {
  open(tag: Tag, attributes: Attributes, isSelfClosed: boolean): void;
  close(tag: Tag): void;
  text(text: string): void;
  comment(text: string): void;
  /** Whether the next tag belongs to SVG or MathML. */
  readonly isInForeignContent: boolean;
  /** Whether the open element does. */
  readonly isInForeignElement: boolean;
};

/** Long text goes to the sink in pieces, because replacing in a huge string takes many times its size. */
const TEXT_PIECE_CHARS = 16_384;
const ENTITY_MAX_CHARS = 40;
const CDATA_START = "<![CDATA[";
const NOSCRIPT_END = /<\/noscript[\s/>]/gi;
const SCRIPT_MARKS = /<!(?=--)|-->|<\/?script[\s/>]/gi;
const END_TAG_MARKS = /=[\t\n\f\r ]{0,99}["']|>/g;

/** A place at or just before `at` that splits no entity, line ending or surrogate pair. */
function safeCut(html: string, at: number): number {
  const tail = html.slice(at - ENTITY_MAX_CHARS, at);
  const cut = tail.search(/&[^&]{0,40}$|[\r\ud800-\udbff]$/);
  return cut === -1 ? at : at - ENTITY_MAX_CHARS + cut;
}

function search(pattern: RegExp, html: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(html);
}

/** After `<!--` and `<script>`, the next `</script>` is still part of the script. */
function scriptEnd(html: string, start: number): number {
  let depth = 0;
  for (let mark = search(SCRIPT_MARKS, html, start); mark; mark = SCRIPT_MARKS.exec(html)) {
    if (mark[0] === "<!") depth ||= 1;
    else if (mark[0] === "-->") depth = 0;
    else if (mark[0][1] !== "/") depth &&= 2;
    else if (depth === 2) depth = 1;
    else return mark.index;
  }
  return html.length;
}

function endTagEnd(html: string, from: number): number {
  for (let at = from; ;) {
    const mark = search(END_TAG_MARKS, html, at);
    if (!mark || mark[0] === ">") return mark ? mark.index + 1 : html.length;
    at = html.indexOf(mark[0].at(-1)!, END_TAG_MARKS.lastIndex) + 1 || html.length;
  }
}

// @ts-expect-error -- the method and its fields are private only to the type checker
class QuickTokenizer extends Tokenizer {
  declare index: number;
  declare sectionStart: number;
  declare buffer: string;

  /** A slice of the markup would be slower to step through than the whole. */
  read(html: string, start: number): void {
    this.reset();
    this.index = this.sectionStart = start;
    this.write(html);
    this.end();
  }

  /** The library steps through texts and values in JavaScript, which is half of its time. */
  override fastForwardTo(code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found === -1 ? this.buffer.length - 1 : found;
    return found !== -1;
  }
}

class Tokens implements TokenizerCallbacks {
  /** Whether the markup stops in the middle of a start tag. */
  isInTag = false;
  readonly #html: string;
  readonly #sink: Sink;
  readonly #isXml: boolean;
  readonly #tokenizer: QuickTokenizer;
  readonly #store: AttributeStore;
  /** Where the tokenizer has to start again. */
  #restart: number | undefined = 0;
  /** Bounds how much is read twice. */
  #rereadLeft: number;
  #tag = tagNamed("html");
  #attributes = NO_ATTRIBUTES;
  #nameStart = 0;
  #nameEnd = 0;
  #valueStart = 0;
  #valueEnd = 0;

  constructor(html: string, sink: Sink, isXml: boolean) {
    this.#html = html;
    this.#sink = sink;
    this.#isXml = isXml;
    this.#rereadLeft = html.length;
    this.#store = new AttributeStore(html);
    this.#tokenizer = new QuickTokenizer(
      { decodeEntities: false, recognizeSelfClosing: isXml },
      this,
    );
  }

  run(): void {
    while (this.#restart !== undefined) {
      const start = this.#restart;
      this.#restart = undefined;
      this.#tokenizer.read(this.#html, start);
    }
  }

  isInForeignContext(): boolean {
    return this.#sink.isInForeignContent;
  }

  ontext(start: number, end: number): void {
    // At the very end, what is left of a broken tag is reported as text without a start.
    if (start >= 0) this.#addText(start, end);
  }

  onopentagname(start: number, end: number): void {
    this.#tag = tagAt(this.#html, start, end);
    this.#attributes = NO_ATTRIBUTES;
    this.isInTag = true;
  }

  onattribname(start: number, end: number): void {
    this.#nameStart = start;
    this.#nameEnd = this.#valueStart = this.#valueEnd = end;
  }

  onattribdata(start: number, end: number): void {
    this.#valueStart = start;
    this.#valueEnd = end;
  }

  onattribend(): void {
    if (this.#attributes === NO_ATTRIBUTES) this.#attributes = new Attributes(this.#store);
    this.#attributes.add(this.#nameStart, this.#nameEnd, this.#valueStart, this.#valueEnd);
  }

  onopentagend(end: number): void {
    this.#open(end + 1, false);
  }

  onselfclosingtag(end: number): void {
    this.#open(end + 1, true);
  }

  onclosetag(start: number, end: number): void {
    this.#sink.close(tagAt(this.#html, start, end));
    if (this.#html[end] !== ">") this.#restartAt(endTagEnd(this.#html, end));
  }

  oncomment(start: number, end: number, endOffset: number): void {
    const isOpenCdata = this.#html.startsWith(CDATA_START, start - 2);
    if (isOpenCdata) this.oncdata(start - 2 + CDATA_START.length, end, 0);
    else this.#sink.comment(this.#html.slice(start, end - endOffset));
  }

  oncdata(from: number, to: number, endOffset: number): void {
    if (this.#isXml || this.#sink.isInForeignElement)
      return this.#sink.text(encodeEntities(this.#html.slice(from, to - endOffset)));
    // In HTML it is a comment, which ends at the first `>`.
    const commentEnd = this.#html.indexOf(">", from) + 1 || this.#html.length;
    this.#rereadLeft -= Math.max(0, to - commentEnd);
    if (commentEnd < to && this.#rereadLeft >= 0) this.#restartAt(commentEnd);
  }

  onattribentity(): void {}
  ontextentity(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

  #open(contentStart: number, isSelfClosed: boolean): void {
    const tag = this.#tag;
    const sink = this.#sink;
    this.isInTag = false;
    sink.open(tag, this.#attributes, isSelfClosed);
    if (isSelfClosed && this.#isXml) {
      if (!tag.isVoid && !sink.isInForeignElement) sink.close(tag);
    } else if (tag.isRaw && !sink.isInForeignElement) {
      this.#readRawText(tag, contentStart);
    }
  }

  #readRawText({ name }: Tag, start: number): void {
    const html = this.#html;
    if (html.startsWith("</", start) && html.startsWith(name, start + 2)) return;
    let end;
    if (name === "script") end = scriptEnd(html, start);
    else if (name === "noscript") end = search(NOSCRIPT_END, html, start)?.index ?? html.length;
    else return;
    this.#sink.text(html.slice(start, end));
    this.#restartAt(end);
  }

  #addText(start: number, end: number): void {
    for (let from = start; from < end;) {
      const to = end - from > TEXT_PIECE_CHARS ? safeCut(this.#html, from + TEXT_PIECE_CHARS) : end;
      this.#sink.text(this.#html.slice(from, to));
      from = to;
    }
  }

  #restartAt(index: number): void {
    this.#restart = index;
    this.#tokenizer.pause();
  }
}

/** Sends the markup's tags and text to the sink. Says whether it ends in the middle of a tag. */
export function tokenize(html: string, sink: Sink, isXml: boolean): { endsInTag: boolean } {
  const tokens = new Tokens(html, sink, isXml);
  tokens.run();
  return { endsInTag: tokens.isInTag };
}
