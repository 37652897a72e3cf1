// Where new elements and text go, within the limits of depth and size.

import { type Attributes, NO_ATTRIBUTES } from "./attributes.ts";
import { Element, type Node } from "./element.ts";
import { OpenElements, never } from "./open-elements.ts";
import { type Tag, tagNamed } from "./tags.ts";

/** Browsers stop nesting at 512. This also bounds every search of the open elements. */
export const MAX_DEPTH = 400;
/** Elements, texts and attributes together. More would outgrow an isolate's memory. */
export const MAX_NODES = 400_000;
/** Past that limit, text is gathered into pieces of about this many parts. */
const PLAIN_PIECE_PARTS = 1000;

/** Past the limits elements are not kept, so whether they hide their text is decided at once. */
export type Judge = {
  addStyles(style: Element): void;
  hides(element: Element): boolean;
};

/** A page shares these with the frames and fallbacks that are read inside it. */
export type Limits = { nodesLeft: number; isTooDeep: boolean };

const TABLE = { names: ["table", "template"], stopsAt: never };
const LINE_END = new Element(tagNamed("hr"), NO_ATTRIBUTES);

/** Whether only rows and cells can stand in it. Anything else goes before the table. */
export function holdsOnlyTableParts({ tag }: Element): boolean {
  const { name } = tag;
  if (name === "table") return tag.isScope;
  return tag.isTablePart && !tag.isScope;
}

export class Growth {
  readonly root = new Element(tagNamed("body"), NO_ATTRIBUTES);
  readonly open: OpenElements;
  readonly #judge: Judge;
  readonly #limits: Limits;
  /** For an open element, the tags inside it that were too deep to keep and still have to end. */
  readonly #tooDeep = new Map<Element, number>();
  /** Past a limit: the outermost open element that hides its text. */
  #hiding: Element | undefined;
  #isFull = false;
  readonly #plainPieces: string[] = [];
  #plainParts: string[] = [];

  constructor(judge: Judge, limits: Limits, onPop: (element: Element) => void) {
    this.#judge = judge;
    this.#limits = limits;
    this.open = new OpenElements(this.root, (element) => {
      if (element.tag.name === "style" && !this.#isFull) judge.addStyles(element);
      if (this.#tooDeep.size > 0) this.#tooDeep.delete(element);
      if (this.#isFull && element.tag.isBlock) this.#addPlain("\n");
      onPop(element);
    });
  }

  /** From here on, text is kept without its elements. */
  get isFull(): boolean {
    return this.#isFull;
  }

  get isHiding(): boolean {
    return this.#hiding?.isOpen ?? false;
  }

  /** Adds an element, and says whether it is now the open one. */
  add(element: Element, holdsContent: boolean): boolean {
    this.spend(1 + element.attributes.count);
    const isTooDeep = holdsContent && this.open.all.length >= MAX_DEPTH && !element.tag.isRaw;
    if (isTooDeep || this.#isFull) {
      element.parent = this.open.top;
      if (holdsContent && !this.isHiding && this.#judge.hides(element)) this.#hiding = element;
    }
    if (isTooDeep && this.#hiding !== element) {
      this.#skip(element.tag);
      return false;
    }
    if (!this.#isFull) this.place(element);
    else if (element.tag.isBlock || element.tag.name === "br") this.#addPlain("\n");
    if (holdsContent) this.open.push(element);
    return holdsContent;
  }

  addText(text: string): void {
    this.spend(1);
    if (!this.#isFull) this.place(text);
    else this.#addPlain(text.includes("\n") ? text.replaceAll("\n", " ") : text);
  }

  /** A mark is shared by all pages, so it must not point to this one. */
  addMark(mark: Element): void {
    this.spend(1);
    this.open.top.append(mark);
    mark.parent = undefined;
  }

  /** After a tag has been handled. Past the limit, nothing will ask for its attributes again. */
  release(attributes: Attributes): void {
    if (this.#isFull) attributes.release();
  }

  /** Takes an end tag for an element that was too deep to keep. Says whether it did. */
  endsSkipped(tag: Tag): boolean {
    const left = this.#tooDeep.size > 0 && this.#tooDeep.get(this.open.top);
    if (!left) return false;
    this.#tooDeep.set(this.open.top, left - 1);
    if (tag.isBlock) this.#endLine();
    return true;
  }

  place(node: Node, parent = this.open.top): void {
    const isStray =
      holdsOnlyTableParts(parent) && (typeof node === "string" || !node.tag.isTablePart);
    const table = isStray ? this.open.all[this.open.find(TABLE)] : undefined;
    if (table?.parent && table.tag.name === "table") table.parent.insertBefore(node, table);
    else parent.append(node);
  }

  /** The lines of text that came after the tree was full. */
  finish(): string[] {
    this.open.popFrom(1);
    return this.#isFull ? [...this.#plainPieces, this.#plainParts.join("")] : [];
  }

  /** Counts nodes, or work that costs as much. */
  spend(nodes: number): void {
    this.#limits.nodesLeft -= nodes;
    if (this.#isFull || this.#limits.nodesLeft >= 0) return;
    this.#isFull = true;
    this.#hiding = this.open.all.find((element) => this.#judge.hides(element));
  }

  #skip(tag: Tag): void {
    const { top } = this.open;
    this.#tooDeep.set(top, (this.#tooDeep.get(top) ?? 0) + 1);
    this.#limits.isTooDeep = true;
    if (tag.isBlock) this.#endLine();
  }

  #endLine(): void {
    const { top } = this.open;
    if (this.#isFull) this.#addPlain("\n");
    else if (top.children.length > 0 && top.children.at(-1) !== LINE_END) this.addMark(LINE_END);
  }

  #addPlain(text: string): void {
    if (this.isHiding || (text === "\n" && this.#plainParts.at(-1) === "\n")) return;
    if (this.#plainParts.push(text) < PLAIN_PIECE_PARTS) return;
    this.#plainPieces.push(this.#plainParts.join(""));
    this.#plainParts = [];
  }
}
