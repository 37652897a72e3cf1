// Parses XML into a tree, with a bound on its size.

import { decodeHTMLStrict } from "entities/decode";
import { type Handler, Parser } from "htmlparser2";
import { KIB, TEXT_MAX_CHARS, XML_MAX_NODES } from "../policy/limits.ts";
import { type XmlElement, localName } from "./tree.ts";

export type XmlOptions = {
  /**
   * Asked where an element ends, or is cut. What is not kept does not count against the bounds,
   * so a reader that takes each row from here can read a document of any length.
   */
  keeps?: (element: XmlElement, isCut: boolean) => boolean;
  keepsAttribute?: (name: string, value: string) => boolean;
  /** Asked after each piece of the document. */
  isDone?: () => boolean;
  /** Bounds the time, so elements that are not kept count too. */
  maxElements?: number;
};

/** `root` stands above the document's own root. */
export type Xml = { root: XmlElement; wasCut: boolean; elements: number };

const DEFAULT_MAX_ELEMENTS = 500_000;
const MAX_DEPTH = 200;
/** A longer attribute is embedded data, and is left out. */
const ATTRIBUTE_MAX_CHARS = 32 * KIB;
const DECODED_AT_ONCE_CHARS = 32 * KIB;

/** HTML's entities count too, since feeds use them without declaring them. */
function decodeEntities(raw: string): string {
  if (!raw.includes("&")) return raw;
  if (raw.length <= DECODED_AT_ONCE_CHARS) return decodeHTMLStrict(raw);
  const pieces: string[] = [];
  for (let start = 0, end; start < raw.length; start = end) {
    end = raw.indexOf("&", start + DECODED_AT_ONCE_CHARS);
    if (end === -1) end = raw.length;
    // A decoded piece is a chain of its parts, many times their size, until it is copied.
    pieces.push(structuredClone(decodeHTMLStrict(raw.slice(start, end))));
  }
  return pieces.join("");
}

class TreeBuilder implements Partial<Handler> {
  readonly root: XmlElement = {
    tag: "",
    name: "",
    attributes: {},
    children: [],
    parent: undefined,
  };
  wasCut = false;
  elements = 0;
  /** Since the last tag. The parser holds an unfinished comment or tag, which nothing else counts. */
  charsWritten = 0;
  readonly #options: XmlOptions;
  #parser: Parser | undefined;
  #open = this.root;
  #nodes = 0;
  #chars = 0;
  /** For each open element, the counts to go back to if it is not kept. */
  readonly #countsBefore: Array<[nodes: number, chars: number]> = [];
  /** A text arrives in pieces, which can part an entity. */
  #rawText = "";
  #isInCdata = false;

  constructor(options: XmlOptions) {
    this.#options = options;
  }

  onparserinit(parser: Parser): void {
    this.#parser = parser;
  }

  onopentagname(tag: string): void {
    this.#endText();
    const before: [number, number] = [this.#nodes, this.#chars];
    this.wasCut ||= ++this.elements > (this.#options.maxElements ?? DEFAULT_MAX_ELEMENTS);
    if (!this.#hasRoom(tag.length)) return;
    this.#countsBefore.push(before);
    this.#open = { tag, name: localName(tag), attributes: {}, children: [], parent: this.#open };
  }

  onattribute(name: string, value: string): void {
    if (value.length > ATTRIBUTE_MAX_CHARS || this.#options.keepsAttribute?.(name, value) === false)
      return;
    if (this.#hasRoom(name.length + value.length))
      this.#open.attributes[name] = decodeEntities(value);
  }

  ontext(piece: string): void {
    if (!this.wasCut) this.#rawText += piece;
  }

  onclosetag(): void {
    this.#endText();
    if (!this.wasCut) this.#close(false);
  }

  oncdatastart(): void {
    this.#endText();
    this.#isInCdata = true;
  }

  oncdataend(): void {
    this.#endText();
    this.#isInCdata = false;
  }

  /** Closes what the document left open. */
  finish(): void {
    this.#endText();
    while (this.#countsBefore.length > 0) this.#close(true);
  }

  #endText(): void {
    this.charsWritten = 0;
    const raw = this.#rawText;
    if (raw === "") return;
    this.#rawText = "";
    const fitting = raw.slice(0, TEXT_MAX_CHARS - this.#chars);
    const text = this.#isInCdata ? fitting : decodeEntities(fitting);
    const { children } = this.#open;
    const last = children.at(-1);
    if (typeof last === "string") children[children.length - 1] = last + text;
    else children.push(text);
    this.#hasRoom(raw.length, typeof last === "string" ? 0 : 1);
  }

  #hasRoom(chars: number, nodes = 1): boolean {
    this.#nodes += nodes;
    this.#chars += chars;
    this.wasCut ||=
      this.#nodes > XML_MAX_NODES ||
      this.#chars > TEXT_MAX_CHARS ||
      this.#countsBefore.length > MAX_DEPTH;
    if (this.wasCut) this.#parser!.pause();
    return !this.wasCut;
  }

  #close(isCut: boolean): void {
    const [element, before] = [this.#open, this.#countsBefore.pop()!];
    this.#open = element.parent!;
    if (this.#options.keeps?.(element, isCut) ?? true) this.#open.children.push(element);
    else [this.#nodes, this.#chars] = before;
  }
}

/** Takes a document in pieces of any size. Past a bound, the tree holds what came before. */
export function parseXml(pieces: Iterable<string>, options: XmlOptions = {}): Xml {
  const builder = new TreeBuilder(options);
  const parser = new Parser(builder, { xmlMode: true, decodeEntities: false });
  for (const piece of pieces) {
    builder.charsWritten += piece.length;
    parser.write(piece);
    builder.wasCut ||= builder.charsWritten > TEXT_MAX_CHARS;
    if (builder.wasCut || options.isDone?.()) break;
  }
  builder.finish();
  return { root: builder.root, wasCut: builder.wasCut, elements: builder.elements };
}
