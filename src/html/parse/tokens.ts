// htmlparser2's tokenizer, set right in the four places where it parts from a browser's: the content
// of <noscript>, a script within a script, CDATA outside SVG and MathML, and attributes in an end tag.

import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { AttributeStore, Attributes, NO_ATTRIBUTES, attributeNameAt } from "./attributes.ts";
import { encodeEntities } from "./element.ts";
import { type Tag, tagAt } from "./tags.ts";

export type Sink = {
  open(tag: Tag, attributes: Attributes, isSelfClosed: boolean): void;
  close(tag: Tag): void;
  text(text: string): void;
  comment(text: string): void;
  /** Whether the next tag belongs to SVG or MathML. */
  isInForeignContent(): boolean;
  /** Whether the open element does. */
  isInForeignElement(): boolean;
};

/** Long text is passed on in pieces, because replacing in a huge string takes many times its size. */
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
  declare recognizeSelfClosing: boolean;

  /** A slice of the markup would be slower to step through than the whole. */
  read(html: string, start: number, isXml: boolean): void {
    this.reset();
    this.recognizeSelfClosing = isXml;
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

/** One piece of markup on its way to its sink. */
type Reading = {
  html: string;
  sink: Sink;
  isXml: boolean;
  store: AttributeStore;
  /** Where the tokenizer has to start again, or -1. */
  restart: number;
  /** Bounds how much is read twice. */
  rereadLeft: number;
  /** The start tag that the tokenizer is in the middle of, and its latest attribute. */
  tag: Tag | undefined;
  attributes: Attributes;
  name: string;
  valueStart: number;
  valueEnd: number;
};

class Tokens implements TokenizerCallbacks {
  private readonly tokenizer = new QuickTokenizer({ decodeEntities: false }, this);
  /** Set while `run` runs. */
  private reading!: Reading;

  run(reading: Reading): void {
    this.reading = reading;
    for (let start = 0; start !== -1; start = reading.restart) {
      reading.restart = -1;
      this.tokenizer.read(reading.html, start, reading.isXml);
    }
    // Nothing of the page stays behind.
    this.tokenizer.reset();
    this.reading = undefined!;
  }

  isInForeignContext(): boolean {
    return this.reading.sink.isInForeignContent();
  }

  ontext(start: number, end: number): void {
    const { html, sink } = this.reading;
    // At the very end, what is left of a broken tag is reported as text without a start.
    for (let from = start; from >= 0 && from < end;) {
      const to = end - from > TEXT_PIECE_CHARS ? safeCut(html, from + TEXT_PIECE_CHARS) : end;
      sink.text(html.slice(from, to));
      from = to;
    }
  }

  onopentagname(start: number, end: number): void {
    const { reading } = this;
    reading.tag = tagAt(reading.html, start, end);
    reading.attributes = NO_ATTRIBUTES;
  }

  onattribname(start: number, end: number): void {
    const { reading } = this;
    reading.name = attributeNameAt(reading.html, start, end);
    reading.valueStart = reading.valueEnd = end;
  }

  onattribdata(start: number, end: number): void {
    this.reading.valueStart = start;
    this.reading.valueEnd = end;
  }

  onattribend(): void {
    const { reading } = this;
    if (reading.attributes === NO_ATTRIBUTES) reading.attributes = new Attributes(reading.store);
    reading.attributes.add(reading.name, reading.valueStart, reading.valueEnd);
  }

  onopentagend(end: number): void {
    this.open(end + 1, false);
  }

  onselfclosingtag(end: number): void {
    this.open(end + 1, true);
  }

  onclosetag(start: number, end: number): void {
    const { html, sink } = this.reading;
    sink.close(tagAt(html, start, end));
    if (html[end] !== ">") this.restartAt(endTagEnd(html, end));
  }

  oncomment(start: number, end: number, endOffset: number): void {
    const { html, sink } = this.reading;
    const isOpenCdata = html.startsWith(CDATA_START, start - 2);
    if (isOpenCdata) this.oncdata(start - 2 + CDATA_START.length, end, 0);
    else sink.comment(html.slice(start, end - endOffset));
  }

  oncdata(start: number, end: number, endOffset: number): void {
    const { reading } = this;
    const { html, sink } = reading;
    if (reading.isXml || sink.isInForeignElement())
      return sink.text(encodeEntities(html.slice(start, end - endOffset)));
    // In HTML it is a comment, which ends at the first `>`.
    const commentEnd = html.indexOf(">", start) + 1 || html.length;
    reading.rereadLeft -= Math.max(0, end - commentEnd);
    if (commentEnd < end && reading.rereadLeft >= 0) this.restartAt(commentEnd);
  }

  onattribentity(): void {}
  ontextentity(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

  private open(contentStart: number, isSelfClosed: boolean): void {
    const { reading } = this;
    const { sink } = reading;
    const tag = reading.tag!;
    reading.tag = undefined;
    sink.open(tag, reading.attributes, isSelfClosed);
    if (isSelfClosed && reading.isXml) {
      if (!tag.isVoid && !sink.isInForeignElement()) sink.close(tag);
    } else if (tag.isRaw && !sink.isInForeignElement()) {
      this.readRawText(tag, contentStart);
    }
  }

  private readRawText({ name }: Tag, start: number): void {
    const { html, sink } = this.reading;
    if (html.startsWith("</", start) && html.startsWith(name, start + 2)) return;
    let end;
    if (name === "script") end = scriptEnd(html, start);
    else if (name === "noscript") end = search(NOSCRIPT_END, html, start)?.index ?? html.length;
    else return;
    sink.text(html.slice(start, end));
    this.restartAt(end);
  }

  private restartAt(index: number): void {
    this.reading.restart = index;
    this.tokenizer.pause();
  }
}

/** A sink may start on other markup before its own has ended. */
const idleTokens: Tokens[] = [];

/** Sends the markup's tags and text to the sink. Says whether it ends in the middle of a tag. */
export function tokenize(html: string, sink: Sink, isXml: boolean): { endsInTag: boolean } {
  const reading: Reading = {
    html,
    sink,
    isXml,
    store: new AttributeStore(html),
    restart: -1,
    rereadLeft: html.length,
    tag: undefined,
    attributes: NO_ATTRIBUTES,
    name: "",
    valueStart: 0,
    valueEnd: 0,
  };
  const tokens = idleTokens.pop() ?? new Tokens();
  tokens.run(reading);
  idleTokens.push(tokens);
  return { endsInTag: reading.tag !== undefined };
}
