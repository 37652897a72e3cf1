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
export class OpenElements {
  readonly all: Element[];
  readonly #onPop: (element: Element) => void;
  #paragraphs = 0;
  #searchStepsLeft = SEARCH_STEPS_PER_PAGE;

  constructor(root: Element, onPop: (element: Element) => void) {
    this.all = [root];
    this.#onPop = onPop;
  }

  get top(): Element {
    return this.all[this.all.length - 1]!;
  }

  /** Spares the search that every block's start tag would need. */
  get hasParagraph(): boolean {
    return this.#paragraphs > 0;
  }

  push(element: Element): void {
    this.all.push(element);
    element.isOpen = true;
    if (element.tag.name === "p") this.#paragraphs++;
  }

  pop(): void {
    const element = this.all.pop()!;
    element.isOpen = false;
    if (element.tag.name === "p") this.#paragraphs--;
    this.#onPop(element);
  }

  popFrom(index: number): void {
    while (this.all.length > index) this.pop();
  }

  /** Takes an inline element or a form out, or puts others in its place, and leaves the rest open. */
  replace(index: number, count: number, ...elements: Element[]): void {
    for (const removed of this.all.splice(index, count, ...elements)) removed.isOpen = false;
    for (const element of elements) element.isOpen = true;
  }

  /** The index of the nearest element that passes `isWanted`, or -1. */
  findWhere(
    isWanted: (element: Element) => boolean,
    stopsAt: (element: Element) => boolean,
  ): number {
    const { all } = this;
    const floor = this.#searchStepsLeft > 0 ? 0 : Math.max(0, all.length - SHORT_SEARCH_STEPS);
    for (let index = all.length - 1; index > floor; index--, this.#searchStepsLeft--) {
      const element = all[index]!;
      if (isWanted(element)) return index;
      if (stopsAt(element)) break;
    }
    return -1;
  }

  find({ names, stopsAt }: Search): number {
    return this.findWhere(
      ({ tag, namespace }) => namespace === "html" && names.includes(tag.name),
      ({ tag }) => stopsAt(tag),
    );
  }

  /** Ends the element that the search finds, and all inside it. Says whether there was one. */
  close(search: Search): boolean {
    const index = this.find(search);
    if (index !== -1) this.popFrom(index);
    return index !== -1;
  }
}
