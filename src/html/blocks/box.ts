// What reading a page yields: a flat list of blocks, each pointing to the elements around it.

import type { Link as DocumentLink, Run as DocumentRun } from "../../document/model.ts";
import type { Element } from "../parse/element.ts";
import type { Tag } from "../parse/tags.ts";

export type Link = DocumentLink & { hasText: boolean };
export type Run = DocumentRun & { link: Link | undefined };

/** A tab's content, and the label that a visitor picks it by. */
export type Panel = { label: string; outer: Panel | undefined; holder: Box | undefined };

/** An element as it is drawn. Its parent is the one that it is drawn in, such as its slot. */
export type Box = {
  readonly element: Element;
  readonly tag: Tag;
  readonly parent: Box | undefined;
  readonly depth: number;
  className: string;
  id: string;
  /** The values of `role` and `itemprop`. */
  role: string;
  /** The value of `list-style`, or "". */
  listStyle: string;
  /** Drawn on its own lines, or beside its neighbours with room in between. */
  isBlock: boolean;
  standsApart: boolean;
  partsChildren: boolean;

  // Inherited from the parent unless the element says otherwise.
  /** The ways in which its own text is hidden. An element inside can undo them. */
  veils: number;
  /** It is, or lies in, an element for line numbers. */
  isInGutter: boolean;
  /** It is, or lies in, the term of a definition list. */
  isInTerm: boolean;
  keepsLineBreaks: boolean;
  style: number;
  headingLevel: number;
  link: Link | undefined;
  panel: Panel | undefined;
  /** The code block that it is or lies in. */
  pre: Box | undefined;
  /** The list item, quote or table cell that it is or lies in. */
  holder: Box | undefined;

  /** A code block's language. */
  language: string;
  /** For a list, how it counts and its latest item. For an item in an ordered one, what it shows. */
  list: List | undefined;
  marker: number | string | undefined;
  /** For a cell, its place. For a table, its rows so far. */
  cell: Cell | undefined;
  table: Table | undefined;
  /** Form fields inside it. */
  controls: number;
};

function inherit(box: Box, parent: Box): void {
  box.standsApart = parent.partsChildren;
  box.isInGutter = parent.isInGutter;
  box.isInTerm ||= parent.isInTerm;
  box.keepsLineBreaks ||= parent.keepsLineBreaks;
  box.style |= parent.style;
  box.headingLevel ||= parent.headingLevel;
  box.link = parent.link;
  box.panel = parent.panel;
  box.pre = parent.pre;
  box.holder = parent.holder;
}

export function newBox(element: Element, parent: Box | undefined): Box {
  const { tag } = element;
  const box: Box = {
    element,
    tag,
    parent,
    depth: parent ? parent.depth + 1 : 0,
    className: "",
    id: "",
    role: "",
    listStyle: "",
    isBlock: tag.isBlock,
    standsApart: false,
    partsChildren: false,
    veils: 0,
    isInGutter: false,
    isInTerm: tag.name === "dt",
    keepsLineBreaks: tag.name === "textarea",
    style: tag.style,
    headingLevel: tag.headingLevel,
    link: undefined,
    panel: undefined,
    pre: undefined,
    holder: undefined,
    language: "",
    list: undefined,
    marker: undefined,
    cell: undefined,
    table: undefined,
    controls: 0,
  };
  if (parent) inherit(box, parent);
  return box;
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
export type Table = { box: Box; rows: Row[]; isLayout: boolean; holdsTable: boolean };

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
