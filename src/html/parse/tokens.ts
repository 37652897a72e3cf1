// htmlparser2's tokenizer, set right in the three places where it parts from a browser's: where raw
// text ends, CDATA outside SVG and MathML, and attributes in an end tag.

import { isMereCode } from "../scripts.ts";
import { type AttributeName, Attributes, NO_ATTRIBUTES, attributeNameAt } from "./attributes.ts";
import { encodeEntities } from "./element.ts";
import { type Markup, type MarkupView, pieceOf, viewOf } from "./markup.ts";
import { RAW_TAGS, type Tag, tagAt } from "./tags.ts";
import { type Callbacks, QuickTokenizer } from "./tokenizer.ts";

export type Sink = {
  open(tag: Tag, attributes: Attributes, isSelfClosed: boolean): void;
  close(tag: Tag): void;
  text(text: string): void;
  comment(text: string): void;
  /** Whether the open element belongs to SVG or MathML. */
  isInForeignElement(): boolean;
  /** Whether the tag that was just opened holds text and no markup. */
  hasRawText(tag: Tag): boolean;
};

/** Long text is passed on in pieces, because replacing in a huge string takes many times its size. */
const TEXT_PIECE_CHARS = 16_384;
const ENTITY_MAX_CHARS = 40;
const [CDATA_START, CDATA_END] = ["[CDATA[", "]]>"];
const RAW_TEXT_ENDS = new Map(
  [...RAW_TAGS].map((name) => [name, new RegExp(`</${name}[\\t\\n\\f\\r />]`, "gi")]),
);
const SCRIPT_MARKS = /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi;
const END_TAG_MARKS = /=[\t\n\f\r ]{0,99}["']|>/g;

/** A place at or just before `at` that splits no entity, line ending or character. */
function safeCut(html: string, at: number): number {
  const tail = html.slice(at - ENTITY_MAX_CHARS, at);
  const cut = tail.search(/&[^&]{0,40}$|[\r\ud800-\udbff]$|[\xc2-\xf4][\x80-\xbf]{0,2}$/);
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

function rawTextEnd(html: string, name: string, start: number): number {
  if (name === "script") return scriptEnd(html, start);
  if (name === "plaintext") return html.length;
  return search(RAW_TEXT_ENDS.get(name)!, html, start)?.index ?? html.length;
}

function endTagEnd(html: string, from: number): number {
  for (let at = from; ;) {
    const mark = search(END_TAG_MARKS, html, at);
    if (!mark || mark[0] === ">") return mark ? mark.index + 1 : html.length;
    at = html.indexOf(mark[0].at(-1)!, END_TAG_MARKS.lastIndex) + 1 || html.length;
  }
}

/** One piece of markup on its way to its sink. */
type Reading = {
  view: MarkupView;
  sink: Sink;
  isXml: boolean;
  /** Where the tokenizer has to start again, or -1. */
  restart: number;
  /** The start tag that the tokenizer is in the middle of, and its latest attribute. */
  tag: Tag | undefined;
  attributes: Attributes;
  name: AttributeName | undefined;
  valueStart: number;
  valueEnd: number;
};

class Tokens implements Callbacks {
  private readonly tokenizer = new QuickTokenizer(this);
  /** Set while `run` runs. */
  private reading!: Reading;

  run(reading: Reading): void {
    this.reading = reading;
    for (let start = 0; start !== -1; start = reading.restart) {
      reading.restart = -1;
      this.tokenizer.read(reading.view.html, start, reading.isXml);
    }
    // Nothing of the page stays behind.
    this.tokenizer.reset();
    this.reading = undefined!;
  }

  /** There no tag has raw text, so the library leaves that to `readRawText`. */
  isInForeignContext(): boolean {
    return true;
  }

  ontext(start: number, end: number): void {
    const { view, sink } = this.reading;
    // At the very end, what is left of a broken tag is reported as text without a start.
    for (let from = start; from >= 0 && from < end;) {
      const to = end - from > TEXT_PIECE_CHARS ? safeCut(view.html, from + TEXT_PIECE_CHARS) : end;
      sink.text(pieceOf(view, from, to));
      from = to;
    }
  }

  onopentagname(start: number, end: number): void {
    const { reading } = this;
    reading.tag = tagAt(reading.view.html, start, end);
    reading.attributes = NO_ATTRIBUTES;
  }

  onattribname(start: number, end: number): void {
    const { reading } = this;
    reading.name = attributeNameAt(reading.view.html, start, end);
    reading.valueStart = reading.valueEnd = end;
  }

  onattribdata(start: number, end: number): void {
    this.reading.valueStart = start;
    this.reading.valueEnd = end;
  }

  onattribend(): void {
    const { reading } = this;
    if (reading.attributes === NO_ATTRIBUTES) reading.attributes = new Attributes();
    reading.attributes.add(
      reading.name!,
      pieceOf(reading.view, reading.valueStart, reading.valueEnd),
    );
  }

  onopentagend(end: number): void {
    this.open(end + 1, false);
  }

  onselfclosingtag(end: number): void {
    this.open(end + 1, true);
  }

  onclosetag(start: number, end: number): void {
    const { view, sink } = this.reading;
    const { html } = view;
    sink.close(tagAt(html, start, end));
    if (html[end] !== ">") this.restartAt(endTagEnd(html, end));
  }

  oncomment(start: number, end: number, endOffset: number): void {
    const { view, sink } = this.reading;
    sink.comment(view.html.slice(start, end - endOffset));
  }

  /** `<![` can start CDATA in XML, SVG and MathML. Anything else is a comment up to the first `>`. */
  onsection(start: number): void {
    const { view, sink, isXml } = this.reading;
    const { html } = view;
    const isCdata = (isXml || sink.isInForeignElement()) && html.startsWith(CDATA_START, start);
    const mark = isCdata ? CDATA_END : ">";
    const found = html.indexOf(mark, start);
    const end = found === -1 ? html.length : found;
    if (isCdata) sink.text(encodeEntities(pieceOf(view, start + CDATA_START.length, end)));
    this.restartAt(Math.min(end + mark.length, html.length));
  }

  oncdata(): void {}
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
    } else if (sink.hasRawText(tag)) {
      this.readRawText(tag, contentStart);
    }
  }

  private readRawText({ name, isUnseen }: Tag, start: number): void {
    const { view, sink, attributes } = this.reading;
    const { html } = view;
    const end = rawTextEnd(html, name, start);
    if (end === start) return;
    if (!isUnseen) this.ontext(start, end);
    else if (name !== "script" || !isMereCode(attributes.raw("type"), html.slice(start, end)))
      sink.text(pieceOf(view, start, end));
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
export function tokenize(markup: Markup, sink: Sink, isXml: boolean): { endsInTag: boolean } {
  const reading: Reading = {
    view: viewOf(markup),
    sink,
    isXml,
    restart: -1,
    tag: undefined,
    attributes: NO_ATTRIBUTES,
    name: undefined,
    valueStart: 0,
    valueEnd: 0,
  };
  const tokens = idleTokens.pop() ?? new Tokens();
  tokens.run(reading);
  idleTokens.push(tokens);
  return { endsInTag: reading.tag !== undefined };
}
