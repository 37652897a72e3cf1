import type { Box } from "../html/blocks/box.ts";
import { hintsIn, namesOf } from "./names.ts";
import { Range } from "./totals.ts";

/** An element with this share of the page's text is the page, and its names say nothing about a part. */
const WHOLE_PAGE_SHARE = 0.97;
const CARD_MIN_SIBLINGS = 3;

/** An element that holds text, with the totals of the candidates inside it. */
export class Region extends Range {
  /** Its place among the page's regions, where a parent comes before its children. */
  readonly index: number;
  readonly box: Box;
  readonly parent: Region | undefined;
  readonly children: Region[] = [];
  /** The words in its names. */
  readonly words: string[];
  /** The same for elements that a template repeats. */
  readonly shape: string;

  // `inherit` sets the rest.
  isWholePage = false;
  /** The outermost element that holds the same candidates. */
  wrapper: Region = this;
  /** The nearest element that holds more candidates. For the root, that is the root. */
  outer: Region = this;
  /** The hints in its own names and its ancestors', and in the names from here up to `wrapper`. */
  hints = 0;
  nearHints = 0;
  /** How many of its parent's children have its shape, itself included. */
  likeSiblings = 1;
  /** The highest `likeSiblings` of it and its ancestors, counting those with several units. */
  repeats = 1;
  /** The nearest element, itself included, that has several units and several like siblings. */
  card: Region | undefined;

  constructor(index: number, box: Box, parent: Region | undefined) {
    super();
    this.index = index;
    this.box = box;
    this.parent = parent;
    ({ words: this.words, shape: this.shape } = namesOf(box));
    parent?.children.push(this);
  }

  /** Call it once all totals are complete, and after the parent's. */
  inherit(pageSize: number): void {
    const { parent, children } = this;
    this.isWholePage = this.size >= WHOLE_PAGE_SHARE * pageSize;
    if (children.length > 1) {
      for (const alike of Map.groupBy(children, ({ shape }) => shape).values())
        for (const child of alike) child.likeSiblings = alike.length;
    }
    if (!parent) return;
    const isOnlyChild = parent.units === this.units;
    const ownHints = this.isWholePage ? 0 : hintsIn(this.words);
    this.hints = ownHints | parent.hints;
    this.nearHints = ownHints | (isOnlyChild ? parent.nearHints : 0);
    this.wrapper = isOnlyChild ? parent.wrapper : this;
    this.outer = isOnlyChild ? parent.outer : parent;
    this.card = this.units > 1 && this.likeSiblings >= CARD_MIN_SIBLINGS ? this : parent.card;
    this.repeats = Math.max(parent.repeats, this.units > 1 ? this.likeSiblings : 1);
  }

  /** This region and those around it, from the inside out. */
  get path(): Region[] {
    const path: Region[] = [this];
    for (let at = this.parent; at; at = at.parent) path.push(at);
    return path;
  }
}
