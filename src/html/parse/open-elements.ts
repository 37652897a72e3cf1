import type { Element } from "./element.ts";
import type { Tag } from "./tags.ts";

/** Millions of stray tags under a deep stack would take seconds. Past this, searches are short. */
const SEARCH_STEPS_PER_PAGE = 5_000_000;
const SHORT_SEARCH_STEPS = 8;

/** Finds the nearest HTML element with one of these names, unless another stands in the way. */
export type Search = { names: readonly string[]; stopsAt: (tag: Tag) => boolean };

export const atScope = (tag: Tag): boolean => tag.isScope;
export const atSpecial = (tag: Tag): boolean => tag.isSpecial;
export const never = (): boolean => false;

/** The standard's stack of open elements. */
export type OpenElements = {
  top: Element;
  all: Element[];
  onPop: (element: Element) => void;
  /** Spares the search that every block's start tag would need. */
  paragraphs: number;
  searchStepsLeft: number;
};

export function newOpenElements(root: Element, onPop: OpenElements["onPop"]): OpenElements {
  return { top: root, all: [root], onPop, paragraphs: 0, searchStepsLeft: SEARCH_STEPS_PER_PAGE };
}

export function push(open: OpenElements, element: Element): void {
  open.all.push(element);
  open.top = element;
  element.isOpen = true;
  if (element.tag.name === "p") open.paragraphs++;
}

/** The place of the nearest element that passes `isWanted`, or -1. */
export function findWhere(
  open: OpenElements,
  isWanted: (element: Element) => boolean,
  stopsAt: (element: Element) => boolean,
): number {
  const floor = open.searchStepsLeft > 0 ? 0 : Math.max(0, open.all.length - SHORT_SEARCH_STEPS);
  for (let index = open.all.length - 1; index > floor; index--, open.searchStepsLeft--) {
    const element = open.all[index]!;
    if (isWanted(element)) return index;
    if (stopsAt(element)) break;
  }
  return -1;
}

export function findOpen(open: OpenElements, { names, stopsAt }: Search): number {
  // Every list item asks, and mostly stands right in its list.
  const { tag: top } = open.top;
  if (stopsAt(top) && !names.includes(top.name)) return -1;
  return findWhere(
    open,
    ({ tag, namespace }) => namespace === "html" && names.includes(tag.name),
    ({ tag }) => stopsAt(tag),
  );
}

/** Ends the element that the search finds, and all inside it. Says whether there was one. */
export function closeFound(open: OpenElements, search: Search): boolean {
  const index = findOpen(open, search);
  if (index !== -1) popFrom(open, index);
  return index !== -1;
}

export function pop(open: OpenElements): void {
  const element = open.all.pop()!;
  open.top = open.all[open.all.length - 1]!;
  element.isOpen = false;
  if (element.tag.name === "p") open.paragraphs--;
  open.onPop(element);
}

export function popFrom(open: OpenElements, index: number): void {
  while (open.all.length > index) pop(open);
}

/** Takes an inline element or a form out, or puts others in its place, and leaves the rest open. */
export function replaceOpen(
  open: OpenElements,
  index: number,
  count: number,
  ...elements: Element[]
): void {
  for (const removed of open.all.splice(index, count, ...elements)) removed.isOpen = false;
  for (const element of elements) element.isOpen = true;
  open.top = open.all[open.all.length - 1]!;
}
