// What reading a page yields: a flat list of blocks, each pointing to the elements around it.

import type { Tag } from "./tags.ts";

/** Ways to hide text that an element inside can undo: by visibility, font size and colour. */
export const INVISIBLE = 1;
export const TINY = 2;
export const CLEAR = 4;

export type Link = {
  href: string;
  hasText: boolean;
};

/** An element. It knows its parent but not its children, so one without text is soon forgotten. */
export class Box {
  readonly tag: Tag;
  readonly parent: Box | undefined;
  readonly depth: number;
  className = "";
  id = "";
  /** The values of `role` and `itemprop`. */
  role = "";
  isAriaHidden = false;
  /** Drawn on its own lines, or beside its neighbours with room in between. */
  isBlock: boolean;
  standsApart: boolean;
  partsChildren = false;

  // Inherited from the parent unless the element says otherwise.
  isHidden: boolean;
  veils: number;
  /** It is, or lies in, an element for line numbers. */
  isInGutter: boolean;
  /** The transparent container that it is or lies in. */
  fade: Box | undefined;
  keepsLineBreaks: boolean;
  style: number;
  headingLevel: number;
  link: Link | undefined;
  /** The code block that it is or lies in. */
  pre: Box | undefined;
  /** The list item, quote or table cell that it is or lies in. */
  holder: Box | undefined;

  /** A code block's language. */
  language = "";
  /** For an ordered list, the number of its next item. For an item in one, its own. */
  number: number | undefined = undefined;
  step = 1;
  /** For a list, its latest item. */
  lastItem: Box | undefined = undefined;
  /** For a cell, its place. For a table, its rows so far. */
  cell: Cell | undefined = undefined;
  table: Table | undefined = undefined;
  /** Form fields and pictures inside it. */
  controls = 0;
  images = 0;

  constructor(tag: Tag, parent: Box | undefined) {
    this.tag = tag;
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.isHidden = tag.isUnseen || (parent?.isHidden ?? false);
    this.isBlock = tag.isBlock;
    this.standsApart = parent?.partsChildren ?? false;
    this.veils = parent?.veils ?? 0;
    this.isInGutter = parent?.isInGutter ?? false;
    this.keepsLineBreaks = tag.name === "textarea" || (parent?.keepsLineBreaks ?? false);
    this.style = tag.style | (parent?.style ?? 0);
    this.headingLevel = tag.headingLevel || (parent?.headingLevel ?? 0);
    this.fade = parent?.fade;
    this.link = parent?.link;
    this.pre = parent?.pre;
    this.holder = parent?.holder;
  }
}

export type Cell = {
  table: Table;
  row: number;
  isHeader: boolean;
  colspan: number;
  rowspan: number;
};
/** `group` is its thead, tbody or tfoot. A rowspan ends with it. */
export type Row = { cells: Cell[]; owner: Box; group: Box };
export type Table = { box: Box; rows: Row[]; isLayout: boolean; holdsTable: boolean };

/** Text in one style. `text` is an image's alt text or a formula's TeX, and "\n" a line break. */
export type Run = {
  kind: "text" | "image" | "formula";
  text: string;
  style: number;
  link: Link | undefined;
  /** An image's address. */
  source: string;
};

export type Block = {
  runs: Run[];
  /** The text without images. */
  text: string;
  /** The innermost element around all of it. */
  box: Box;
  headingLevel: number;
  pre: Box | undefined;
  holder: Box | undefined;
};

export function commonAncestor(one: Box, other: Box): Box {
  let [a, b] = [one, other];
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
