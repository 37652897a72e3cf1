import { Attributes } from "./attributes.ts";
import { type Tag, tagNamed } from "./tags.ts";

/** Text still has its entities. The attributes are valid only during the call. */
export type Sink = {
  open(tag: Tag, attributes: Attributes, isSelfClosed: boolean): void;
  close(tag: Tag): void;
  text(text: string): void;
  comment(text: string): void;
  /** A whole element whose content is not markup, such as a script or the title. */
  raw(tag: Tag, attributes: Attributes, content: string): void;
};

const [SPACE, BANG, QUOTE, APOSTROPHE, SLASH, EQUALS, GREATER, QUESTION] = [
  0x20, 0x21, 0x22, 0x27, 0x2f, 0x3d, 0x3e, 0x3f,
];
/** Long text goes to the sink in pieces, because replacing in a huge string takes many times its size. */
const TEXT_PIECE_CHARS = 16_384;
const ENTITY_MAX_CHARS = 40;
const COMMENT_END = /--!?>/g;
const rawEnds = new Map<Tag, RegExp>();

function isLetter(code: number): boolean {
  const lowercase = code | 0x20;
  return lowercase >= 0x61 && lowercase <= 0x7a;
}

/** A place at or just before `at` that splits no entity, line ending or surrogate pair. */
function safeCut(html: string, at: number): number {
  const tail = html.slice(at - ENTITY_MAX_CHARS, at);
  const cut = tail.search(/&[^&]*$|[\r\ud800-\udbff]$/);
  return cut === -1 ? at : at - ENTITY_MAX_CHARS + cut;
}

function rawEndOf(tag: Tag): RegExp {
  const end = rawEnds.get(tag) ?? new RegExp(`</${tag.name}[\\s/>]`, "gi");
  rawEnds.set(tag, end);
  return end;
}

/** Cuts markup into tags and text as the HTML standard does, in one pass and without going back. */
export class Scanner {
  readonly #html: string;
  readonly #sink: Sink;
  readonly #attributes: Attributes;
  #isSelfClosed = false;

  constructor(html: string, sink: Sink) {
    this.#html = html;
    this.#sink = sink;
    this.#attributes = new Attributes(html);
  }

  run(): void {
    const html = this.#html;
    let textStart = 0;
    let at = html.indexOf("<");
    while (at !== -1 && at + 1 < html.length) {
      const next = html.charCodeAt(at + 1);
      if (isLetter(next) || next === SLASH || next === BANG || next === QUESTION) {
        this.#readText(textStart, at);
        textStart = this.#readMarkup(at, next);
        at = html.indexOf("<", textStart);
      } else {
        at = html.indexOf("<", at + 1);
      }
    }
    this.#readText(textStart, html.length);
  }

  #readText(start: number, end: number): void {
    for (let from = start; from < end;) {
      const to = end - from > TEXT_PIECE_CHARS ? safeCut(this.#html, from + TEXT_PIECE_CHARS) : end;
      this.#sink.text(this.#html.slice(from, to));
      from = to;
    }
  }

  /** This and the other readers return the place after what they read. */
  #readMarkup(at: number, next: number): number {
    const html = this.#html;
    if (isLetter(next)) return this.#readTag(at + 1, false);
    if (next === SLASH && isLetter(html.charCodeAt(at + 2))) return this.#readTag(at + 2, true);
    if (html.startsWith("<!--", at)) return this.#readComment(at);
    return html.indexOf(">", at) + 1 || html.length;
  }

  #readComment(at: number): number {
    COMMENT_END.lastIndex = at + 2;
    const end = COMMENT_END.exec(this.#html);
    if (!end) return this.#html.length;
    this.#sink.comment(this.#html.slice(at + 4, end.index));
    return end.index + end[0].length;
  }

  #readTag(nameStart: number, isEnd: boolean): number {
    const html = this.#html;
    let nameEnd = nameStart + 1;
    for (; nameEnd < html.length; nameEnd++) {
      const code = html.charCodeAt(nameEnd);
      if (code <= SPACE || code === GREATER || code === SLASH) break;
    }
    const end = this.#readAttributes(nameEnd);
    if (end === -1) return html.length;

    const tag = tagNamed(html.slice(nameStart, nameEnd));
    if (isEnd) this.#sink.close(tag);
    else if (!tag.isRaw) this.#sink.open(tag, this.#attributes, this.#isSelfClosed);
    // An SVG picture's <title/> or <style/> really is empty.
    else if (!this.#isSelfClosed || (tag.name !== "title" && tag.name !== "style"))
      return this.#readRaw(tag, end);
    return end;
  }

  #readRaw(tag: Tag, start: number): number {
    const html = this.#html;
    const endTag = rawEndOf(tag);
    endTag.lastIndex = start;
    const end = endTag.exec(html)?.index ?? html.length;
    this.#sink.raw(tag, this.#attributes, html.slice(start, end));
    return html.indexOf(">", end) + 1 || html.length;
  }

  /** Returns -1 if the page ends inside the tag. */
  #readAttributes(start: number): number {
    const html = this.#html;
    this.#attributes.clear();
    let lastSlash = -1;
    for (let at = start; at < html.length;) {
      const code = html.charCodeAt(at);
      if (code === GREATER) {
        this.#isSelfClosed = lastSlash === at - 1;
        return at + 1;
      }
      if (code === SLASH) lastSlash = at;
      at = code <= SPACE || code === SLASH ? at + 1 : this.#readAttribute(at);
    }
    return -1;
  }

  #readAttribute(nameStart: number): number {
    const html = this.#html;
    let nameEnd = nameStart + 1;
    for (; nameEnd < html.length; nameEnd++) {
      const code = html.charCodeAt(nameEnd);
      if (code === EQUALS || code <= SPACE || code === GREATER || code === SLASH) break;
    }
    const afterName = this.#skipSpace(nameEnd);
    if (html.charCodeAt(afterName) !== EQUALS) {
      this.#attributes.add(nameStart, nameEnd, nameEnd, nameEnd);
      return afterName;
    }

    const start = this.#skipSpace(afterName + 1);
    const first = html.charCodeAt(start);
    if (first === QUOTE || first === APOSTROPHE) {
      const end = html.indexOf(first === QUOTE ? '"' : "'", start + 1);
      if (end === -1) return html.length;
      this.#attributes.add(nameStart, nameEnd, start + 1, end);
      return end + 1;
    }
    let end = start;
    while (end < html.length && html.charCodeAt(end) > SPACE && html.charCodeAt(end) !== GREATER)
      end++;
    this.#attributes.add(nameStart, nameEnd, start, end);
    return end;
  }

  #skipSpace(start: number): number {
    let at = start;
    while (at < this.#html.length && this.#html.charCodeAt(at) <= SPACE) at++;
    return at;
  }
}

export function scan(html: string, sink: Sink): void {
  new Scanner(html, sink).run();
}
