// htmlparser2's tokenizer, set right in the three places where it differs from a browser's: where raw
// text ends, CDATA outside SVG and MathML, and attributes in an end tag. In each place the tokenizer
// is stopped, and started again after the part that is read here.

import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";
import { Attributes, NO_ATTRIBUTES } from "./attributes.ts";
import { decodeAttribute, decodeText, splitBetweenEntities } from "./entities.ts";
import { RAW_TAGS, type Tag, tagNamed } from "./tags.ts";

export type TokenHandler = {
  open(tag: Tag, attributes: Attributes, isSelfClosed: boolean): void;
  close(tag: Tag): void;
  text(text: string): void;
  comment(text: string): void;
  /** Whether the open element belongs to SVG or MathML. */
  isInForeignElement(): boolean;
  /** Whether the tag that was just opened holds text and no markup. */
  hasRawText(tag: Tag): boolean;
};

const CDATA_START = "[CDATA[";
const CDATA_END = "]]>";
const RAW_TEXT_ENDS = new Map(
  [...RAW_TAGS].map((name) => [name, new RegExp(`</${name}[\\t\\n\\f\\r />]`, "gi")]),
);
const SCRIPT_MARKS = /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi;
const END_TAG_MARKS = /=[\t\n\f\r ]{0,99}["']|>/g;

function search(pattern: RegExp, html: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(html);
}

/** After `<!--` and `<script>`, the next `</script>` is still part of the script. */
function scriptEnd(html: string, start: number): number {
  let state: "code" | "comment" | "inner script" = "code";
  for (let mark = search(SCRIPT_MARKS, html, start); mark; mark = SCRIPT_MARKS.exec(html)) {
    const [text] = mark;
    if (text === "-->") state = "code";
    else if (text === "<!") state = state === "code" ? "comment" : state;
    else if (!text.startsWith("</")) state = state === "comment" ? "inner script" : state;
    else if (state === "inner script") state = "comment";
    else return mark.index;
  }
  return html.length;
}

function rawTextEnd(html: string, name: string, start: number): number {
  if (name === "script") return scriptEnd(html, start);
  if (name === "plaintext") return html.length;
  return search(RAW_TEXT_ENDS.get(name)!, html, start)?.index ?? html.length;
}

/** A `>` inside a quoted value does not end the tag. */
function endTagEnd(html: string, from: number): number {
  for (let at = from; ;) {
    const mark = search(END_TAG_MARKS, html, at);
    if (!mark || mark[0] === ">") return mark ? mark.index + 1 : html.length;
    at = html.indexOf(mark[0].at(-1)!, END_TAG_MARKS.lastIndex) + 1 || html.length;
  }
}

class TokenReader implements TokenizerCallbacks {
  readonly #handler: TokenHandler;
  readonly #isXml: boolean;
  readonly #tokenizer: Tokenizer;
  /** The markup from where the tokenizer last started. The positions that it reports are in this. */
  #html: string;
  #restartAt: number | undefined;
  // The start tag that the tokenizer is in the middle of, and its latest attribute.
  #tag: Tag | undefined;
  #attributes = NO_ATTRIBUTES;
  #name = "";
  #value = "";

  constructor(html: string, handler: TokenHandler, isXml: boolean) {
    this.#html = html;
    this.#handler = handler;
    this.#isXml = isXml;
    this.#tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: isXml }, this);
  }

  run(): { endsInTag: boolean } {
    // The library takes `<![CDATA[` for CDATA anywhere. In this copy it is a comment: see `oncomment`.
    let input = this.#html.replace(/<!\[/g, "<!_");
    for (;;) {
      this.#tokenizer.write(input);
      this.#tokenizer.end();
      if (this.#restartAt === undefined) return { endsInTag: this.#tag !== undefined };
      input = input.slice(this.#restartAt);
      this.#html = this.#html.slice(this.#restartAt);
      this.#restartAt = undefined;
      this.#tokenizer.reset();
    }
  }

  /** In foreign content no tag has raw text, so the library leaves that to `#readRawText`. */
  isInForeignContext(): boolean {
    return true;
  }

  ontext(start: number, end: number): void {
    // At the very end, what is left of a broken tag is reported as text without a start.
    if (start < 0) return;
    for (const piece of splitBetweenEntities(this.#html.slice(start, end)))
      this.#handler.text(decodeText(piece));
  }

  onopentagname(start: number, end: number): void {
    this.#tag = tagNamed(this.#html.slice(start, end));
    this.#attributes = NO_ATTRIBUTES;
  }

  onattribname(start: number, end: number): void {
    this.#name = this.#html.slice(start, end).toLowerCase();
    this.#value = "";
  }

  onattribdata(start: number, end: number): void {
    this.#value = this.#html.slice(start, end);
  }

  onattribend(): void {
    if (this.#attributes === NO_ATTRIBUTES) this.#attributes = new Attributes();
    this.#attributes.add(this.#name, decodeAttribute(this.#value));
  }

  onopentagend(end: number): void {
    this.#open(end + 1, false);
  }

  onselfclosingtag(end: number): void {
    this.#open(end + 1, true);
  }

  onclosetag(start: number, end: number): void {
    this.#handler.close(tagNamed(this.#html.slice(start, end)));
    if (this.#html[end] !== ">") this.#restart(endTagEnd(this.#html, end));
  }

  oncomment(start: number, end: number, endOffset: number): void {
    const allowsCdata = this.#isXml || this.#handler.isInForeignElement();
    if (allowsCdata && this.#html.startsWith(`!${CDATA_START}`, start - 1))
      this.#readCdata(start + CDATA_START.length);
    else this.#handler.comment(this.#html.slice(start, end - endOffset));
  }

  oncdata(): void {}
  onattribentity(): void {}
  ontextentity(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  onend(): void {}

  #open(contentStart: number, isSelfClosed: boolean): void {
    const handler = this.#handler;
    const tag = this.#tag!;
    this.#tag = undefined;
    handler.open(tag, this.#attributes, isSelfClosed);
    if (isSelfClosed && this.#isXml) {
      if (!tag.isVoid && !handler.isInForeignElement()) handler.close(tag);
    } else if (handler.hasRawText(tag)) {
      this.#readRawText(tag, contentStart);
    }
  }

  #readRawText({ name, isUnseen }: Tag, start: number): void {
    const end = rawTextEnd(this.#html, name, start);
    if (end === start) return;
    const text = this.#html.slice(start, end);
    if (name === "title" || name === "textarea") this.ontext(start, end);
    else if (isUnseen) this.#handler.text(text);
    else this.#passOn(text);
    this.#restart(end);
  }

  #readCdata(start: number): void {
    const found = this.#html.indexOf(CDATA_END, start);
    const end = found === -1 ? this.#html.length : found;
    this.#passOn(this.#html.slice(start, end));
    this.#restart(end + CDATA_END.length);
  }

  /** For text in which `&` starts no entity. */
  #passOn(text: string): void {
    for (const piece of splitBetweenEntities(text)) this.#handler.text(piece);
  }

  #restart(at: number): void {
    this.#restartAt = at;
    this.#tokenizer.pause();
  }
}

/** Sends the markup's tags and text to the handler. Says whether it ends in the middle of a tag. */
export function tokenize(
  html: string,
  handler: TokenHandler,
  isXml: boolean,
): { endsInTag: boolean } {
  return new TokenReader(html, handler, isXml).run();
}
