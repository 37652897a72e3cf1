// A page's tree while it is built: where new elements and text go, within the limits of depth and size.

import { Element, type Node, isElement } from "./element.ts";
import { OpenElements, never } from "./open-elements.ts";
import { type Tag, tagNamed } from "./tags.ts";

/** Browsers stop nesting at 512. This also bounds every search of the open elements. */
export const MAX_DEPTH = 400;
/** Elements, texts and attributes together. More would outgrow an isolate's memory. */
const MAX_NODES = 400_000;
/** See `styles/matcher.ts`. */
const MAX_STYLE_STEPS = 10_000_000;
/** Past the limit on nodes, text is gathered into pieces of about this many parts. */
const PLAIN_PIECE_PARTS = 1000;

/** Past the limits elements are not kept, so whether they hide their text is decided at once. */
export type StyleReader = {
  addSheet(style: Element): void;
  hides(element: Element): boolean;
};

/** A page shares these with the frames and fallbacks that are parsed inside it. */
export class TreeLimits {
  nodesLeft = MAX_NODES;
  styleStepsLeft = MAX_STYLE_STEPS;
  isTooDeep = false;
}

const TABLE = { names: ["table", "template"], stopsAt: never };
const LINE_END = tagNamed("hr");

/** Whether only rows and cells can stand in it. Anything else goes before the table. */
export function holdsOnlyTableParts({ tag }: Element): boolean {
  return tag.name === "table" ? tag.isScope : tag.isTablePart && !tag.isScope;
}

export class Tree {
  /** Holds the head's elements and the body's alike. */
  readonly root = new Element(tagNamed("body"));
  readonly open: OpenElements;
  /** From here on, text is kept without its elements. */
  isFull = false;
  readonly #styles: StyleReader;
  readonly #limits: TreeLimits;
  /** For an open element, how many tags inside it were too deep to keep and still have to end. */
  readonly #skipped = new Map<Element, number>();
  /** Past a limit: the outermost open element that hides its text. */
  #hiding: Element | undefined;
  readonly #plainPieces: string[] = [];
  #plainParts: string[] = [];

  constructor(styles: StyleReader, limits: TreeLimits, onClose: (element: Element) => void) {
    this.#styles = styles;
    this.#limits = limits;
    this.open = new OpenElements(this.root, (element) => {
      if (element.tag.name === "style") styles.addSheet(element);
      if (limits.isTooDeep) this.#skipped.delete(element);
      if (this.isFull && element.tag.isBlock) this.#addPlain("\n");
      onClose(element);
    });
  }

  get isHiding(): boolean {
    return this.#hiding?.isOpen ?? false;
  }

  /** Adds an element, and says whether it is now the open one. */
  addElement(element: Element, holdsContent: boolean): boolean {
    const { tag } = element;
    this.spend(1 + element.attributes.count);
    const isTooDeep = holdsContent && this.open.all.length >= MAX_DEPTH && !tag.isRaw;
    if (isTooDeep || this.isFull) {
      element.parent = this.open.top;
      if (holdsContent && !this.isHiding && this.#styles.hides(element)) this.#hiding = element;
    }
    if (isTooDeep && this.#hiding !== element) {
      this.#skip(tag);
      return false;
    }
    if (!this.isFull) this.place(element);
    else if (tag.isBlock || tag.name === "br") this.#addPlain("\n");
    if (holdsContent) this.open.push(element);
    return holdsContent;
  }

  addText(text: string): void {
    this.spend(1);
    // A `<style>` also applies to the elements before it, so it is read even when the tree is full.
    if (!this.isFull || this.open.top.is("style")) this.place(text);
    else this.#addPlain(text.replaceAll("\n", " "));
  }

  /** Adds an empty element that stands for something which the tree does not keep. */
  addMark(tag: Tag): void {
    this.spend(1);
    this.open.top.append(new Element(tag));
  }

  /** Takes an end tag for an element that was too deep to keep. Says whether it did. */
  endsSkipped(tag: Tag): boolean {
    const left = this.#limits.isTooDeep && this.#skipped.get(this.open.top);
    if (!left) return false;
    this.#skipped.set(this.open.top, left - 1);
    if (tag.isBlock) this.#endLine();
    return true;
  }

  place(node: Node, parent = this.open.top): void {
    const isStray = holdsOnlyTableParts(parent) && !(isElement(node) && node.tag.isTablePart);
    const table = isStray ? this.open.all[this.open.find(TABLE)] : undefined;
    if (table?.parent && table.tag.name === "table") table.parent.insertBefore(node, table);
    else parent.append(node);
  }

  /** Counts nodes, or work that costs as much. */
  spend(nodes: number): void {
    this.#limits.nodesLeft -= nodes;
    if (this.isFull || this.#limits.nodesLeft >= 0) return;
    this.isFull = true;
    this.#hiding = this.open.all.find((element) => this.#styles.hides(element));
  }

  /** Closes what is still open, and gives the text that came after the tree was full. */
  finish(): string[] {
    this.open.popFrom(1);
    return this.isFull ? [...this.#plainPieces, this.#plainParts.join("")] : [];
  }

  #skip(tag: Tag): void {
    const { top } = this.open;
    this.#skipped.set(top, (this.#skipped.get(top) ?? 0) + 1);
    this.#limits.isTooDeep = true;
    if (tag.isBlock) this.#endLine();
  }

  #endLine(): void {
    if (this.isFull) return this.#addPlain("\n");
    const last = this.open.top.children.at(-1);
    if (last !== undefined && !(isElement(last) && last.tag === LINE_END)) this.addMark(LINE_END);
  }

  #addPlain(text: string): void {
    if (this.isHiding || (text === "\n" && this.#plainParts.at(-1) === "\n")) return;
    if (this.#plainParts.push(text) < PLAIN_PIECE_PARTS) return;
    this.#plainPieces.push(this.#plainParts.join(""));
    this.#plainParts = [];
  }
}
