// What reading a page yields: a flat list of blocks, each pointing to the elements around it.

import {
  type Link as DocumentLink,
  type Run as DocumentRun,
  STRUCK,
} from "../../document/model.ts";
import type { Element } from "../parse/element.ts";
import type { Tag } from "../parse/tags.ts";
import type { Style } from "../styles/declarations.ts";
import { isStruck, keepsLineBreaks } from "../styles/text-marks.ts";

export type Link = DocumentLink & { hasText: boolean };
export type Run = DocumentRun & { link: Link | undefined };

/** A tab's content, and the label that a visitor picks it by. */
export type Panel = { label: string; outer: Panel | undefined; holder: Box | undefined };

/** The longest name that still says something about what an element is for. */
const NAME_MAX_CHARS = 400;

const BLOCK_DISPLAY = /^(?:block|flex|grid|list-item|table-row)$/;
const ROW_DISPLAY = /flex|grid|table-row/;
const BLOCK_ROLES = new Set(["row", "listitem", "paragraph", "heading"]);
const CELL_ROLES = new Set(["cell", "gridcell", "columnheader", "rowheader", "tab"]);

/** An element as it is drawn. Its parent is the one that it is drawn in, such as its slot. */
export class Box {
  readonly element: Element;
  readonly tag: Tag;
  readonly parent: Box | undefined;
  readonly depth: number;
  readonly className: string;
  readonly id: string;
  /** The value of `role` or `itemprop`. */
  readonly role: string;
  readonly css: Style | undefined;
  /** Drawn on lines of its own. */
  isBlock: boolean;
  /** Drawn beside its neighbours, as the children of a flex or grid container are. */
  isItemInRow: boolean;
  /** Whether its children are such items. */
  isRow = false;
  /** The ways in which its own text is hidden: see `Appearance`. */
  hiddenBy = 0;

  // Inherited from the parent unless the element says otherwise.
  /** It is, or lies in, an element for line numbers. */
  isInGutter: boolean;
  /** It is, or lies in, the term of a definition list. */
  isInTerm: boolean;
  keepsLineBreaks: boolean;
  /** Bold, struck and the like, as the flags of `document/model.ts`. Its CSS is in `css`. */
  style: number;
  headingLevel: number;
  link: Link | undefined;
  panel: Panel | undefined;
  /** The code block that it is or lies in. */
  pre: Box | undefined;
  /** The nearest list item, quote or table cell that it is or lies in: what holds its blocks in the document. */
  holder: Box | undefined;

  /** For a code block, its language, and whether each of its children is one line. */
  language = "";
  hasLineElements = false;
  /** For a list, how it counts and its latest item. For an item in an ordered one, what it shows. */
  list: List | undefined;
  marker: number | string | undefined;
  /** For a cell, its place. For a table, its rows so far. */
  cell: Cell | undefined;
  table: Table | undefined;
  /** Form fields inside it. */
  controls = 0;

  constructor(element: Element, parent?: Box, css?: Style) {
    const { tag, attributes } = element;
    this.element = element;
    this.tag = tag;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.className = element.className.slice(0, NAME_MAX_CHARS);
    this.id = attributes.id.slice(0, NAME_MAX_CHARS);
    this.role = (attributes.role || attributes.get("itemprop")).slice(0, NAME_MAX_CHARS);
    this.css = css;
    this.isBlock = tag.isBlock || BLOCK_ROLES.has(this.role);
    this.isItemInRow = (parent?.isRow ?? false) || CELL_ROLES.has(this.role);

    this.isInGutter = parent?.isInGutter ?? false;
    this.isInTerm = tag.name === "dt" || (parent?.isInTerm ?? false);
    this.keepsLineBreaks = tag.name === "textarea" || (parent?.keepsLineBreaks ?? false);
    this.style = tag.style | (parent?.style ?? 0);
    this.headingLevel = tag.headingLevel || (parent?.headingLevel ?? 0);
    this.link = parent?.link;
    this.panel = parent?.panel;
    this.pre = parent?.pre;
    this.holder = parent?.holder;
    if (css) this.#apply(css);
  }

  #apply(css: Style): void {
    const display = css.get("display") ?? "";
    if (BLOCK_DISPLAY.test(display) && !this.isItemInRow) {
      // A heading that is drawn on two lines is still one heading.
      if (this.headingLevel > 0) this.isItemInRow = true;
      else this.isBlock = true;
    }
    this.isRow = ROW_DISPLAY.test(display);
    this.keepsLineBreaks = keepsLineBreaks(css) ?? this.keepsLineBreaks;
    if (isStruck(css)) this.style |= STRUCK;
  }
}

/** `next` is undefined for bullets. `type` is "1", "a", "A", "i" or "I". */
export type List = {
  next: number | undefined;
  step: number;
  type: string;
  lastItem: Box | undefined;
};

export type Cell = {
  table: Table;
  row: number;
  isHeader: boolean;
  colspan: number;
  rowspan: number;
};
/** `group` is its thead, tbody or tfoot. A rowspan ends with it. */
export type Row = { cells: Cell[]; group: Box };
export type Table = { box: Box; rows: Row[]; isLayout: boolean };

export type Block = {
  runs: Run[];
  /** The text without images and embeds. */
  text: string;
  /** The innermost element around all of it. */
  box: Box;
  headingLevel: number;
  pre: Box | undefined;
  holder: Box | undefined;
  /** The ids of the elements that start in it or just before it. */
  ids: string[] | undefined;
};

/** Whether a run is words of the page, and not the name of a picture or a frame. */
export const isText = ({ kind }: Run): boolean => kind === "text" || kind === "formula";

export const isMain = ({ tag, role }: Box): boolean => tag.name === "main" || role === "main";

export function commonAncestor(one: Box, other: Box): Box {
  let a = one;
  let b = other;
  while (a !== b) {
    if (a.depth >= b.depth) a = a.parent!;
    else b = b.parent!;
  }
  return a;
}

/** The nearest element at or above `box` that passes the test, looking `reach` levels up. */
export function closest(
  box: Box | undefined,
  reach: number,
  test: (box: Box) => boolean,
): Box | undefined {
  for (let at = box, left = reach; at && left >= 0; at = at.parent, left--) {
    if (test(at)) return at;
  }
  return undefined;
}

export function outerHolder(holder: Box): Box | undefined {
  return holder.parent?.holder;
}

/** The nearest cell at or around a holder, or the nearest of this table. */
export function cellAround(holder: Box | undefined, table?: Table): Box | undefined {
  for (let box = holder; box; box = outerHolder(box))
    if (box.cell && (!table || box.cell.table === table)) return box;
  return undefined;
}
