// Where new elements and text go, within the limits of depth and size.

import { NO_ATTRIBUTES } from "./attributes.ts";
import { Element, type Node } from "./element.ts";
import {
  type OpenElements,
  findOpen,
  never,
  newOpenElements,
  popFrom,
  push,
} from "./open-elements.ts";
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

export type Growth = {
  root: Element;
  open: OpenElements;
  judge: Judge;
  limits: Limits;
  /** For an open element, the tags inside it that were too deep to keep and still have to end. */
  tooDeep: Map<Element, number>;
  /** Past a limit: the outermost open element that hides its text. */
  hiding: Element | undefined;
  /** From here on, text is kept without its elements. */
  isFull: boolean;
  plainPieces: string[];
  plainParts: string[];
};

export function newGrowth(judge: Judge, limits: Limits, onPop: (element: Element) => void): Growth {
  const root = new Element(tagNamed("body"), NO_ATTRIBUTES);
  const open = newOpenElements(root, (element) => {
    if (element.tag.name === "style") judge.addStyles(element);
    if (growth.tooDeep.size > 0) growth.tooDeep.delete(element);
    if (growth.isFull && element.tag.isBlock) addPlain(growth, "\n");
    onPop(element);
  });
  const growth: Growth = {
    root,
    open,
    judge,
    limits,
    tooDeep: new Map(),
    hiding: undefined,
    isFull: false,
    plainPieces: [],
    plainParts: [],
  };
  return growth;
}

export function isHiding(growth: Growth): boolean {
  return growth.hiding?.isOpen ?? false;
}

/** Adds an element, and says whether it is now the open one. */
export function addElement(growth: Growth, element: Element, holdsContent: boolean): boolean {
  spend(growth, 1 + element.attributes.count);
  const isTooDeep = holdsContent && growth.open.all.length >= MAX_DEPTH && !element.tag.isRaw;
  if (isTooDeep || growth.isFull) {
    element.parent = growth.open.top;
    if (holdsContent && !isHiding(growth) && growth.judge.hides(element)) growth.hiding = element;
  }
  if (isTooDeep && growth.hiding !== element) {
    skip(growth, element.tag);
    return false;
  }
  if (!growth.isFull) place(growth, element);
  else if (element.tag.isBlock || element.tag.name === "br") addPlain(growth, "\n");
  if (holdsContent) push(growth.open, element);
  return holdsContent;
}

export function appendText(growth: Growth, text: string): void {
  spend(growth, 1);
  // A sheet speaks of the elements before it too.
  if (!growth.isFull || growth.open.top.is("style")) place(growth, text);
  else addPlain(growth, text.includes("\n") ? text.replaceAll("\n", " ") : text);
}

/** A mark is shared by all pages, so it must not point to this one. */
export function addMark(growth: Growth, mark: Element): void {
  spend(growth, 1);
  growth.open.top.append(mark);
  mark.parent = undefined;
}

/** Takes an end tag for an element that was too deep to keep. Says whether it did. */
export function endsSkipped(growth: Growth, tag: Tag): boolean {
  const left = growth.tooDeep.size > 0 && growth.tooDeep.get(growth.open.top);
  if (!left) return false;
  growth.tooDeep.set(growth.open.top, left - 1);
  if (tag.isBlock) endLine(growth);
  return true;
}

export function place(growth: Growth, node: Node, parent = growth.open.top): void {
  if (holdsOnlyTableParts(parent)) placeInTable(growth, node, parent);
  else parent.append(node);
}

function placeInTable(growth: Growth, node: Node, parent: Element): void {
  const isStray = typeof node === "string" || !node.tag.isTablePart;
  const table = isStray ? growth.open.all[findOpen(growth.open, TABLE)] : undefined;
  if (table?.parent && table.tag.name === "table") table.parent.insertBefore(node, table);
  else parent.append(node);
}

/** The lines of text that came after the tree was full. */
export function finish(growth: Growth): string[] {
  popFrom(growth.open, 1);
  return growth.isFull ? [...growth.plainPieces, growth.plainParts.join("")] : [];
}

/** Counts nodes, or work that costs as much. */
export function spend(growth: Growth, nodes: number): void {
  growth.limits.nodesLeft -= nodes;
  if (growth.isFull || growth.limits.nodesLeft >= 0) return;
  growth.isFull = true;
  growth.hiding = growth.open.all.find((element) => growth.judge.hides(element));
}

function skip(growth: Growth, tag: Tag): void {
  const { top } = growth.open;
  growth.tooDeep.set(top, (growth.tooDeep.get(top) ?? 0) + 1);
  growth.limits.isTooDeep = true;
  if (tag.isBlock) endLine(growth);
}

function endLine(growth: Growth): void {
  const { top } = growth.open;
  if (growth.isFull) addPlain(growth, "\n");
  else if (top.children.length > 0 && top.children.at(-1) !== LINE_END) addMark(growth, LINE_END);
}

function addPlain(growth: Growth, text: string): void {
  if (isHiding(growth) || (text === "\n" && growth.plainParts.at(-1) === "\n")) return;
  if (growth.plainParts.push(text) < PLAIN_PIECE_PARTS) return;
  growth.plainPieces.push(growth.plainParts.join(""));
  growth.plainParts = [];
}
