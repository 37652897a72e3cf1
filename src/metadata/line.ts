// A block that may name an author or a date, with the markup that says what its parts are.

import { type Block, type Box, commonAncestor } from "../html/blocks/box.ts";
import { textOf } from "../html/element-text.ts";
import { type Element, walk } from "../html/parse/element.ts";

/**
 * Where a line stands: "above" or "below" the headline, at the "end" of the text, or around a "post"
 * of a thread. An "opening" is a first paragraph, which can start with a byline.
 */
export type Place = "above" | "below" | "opening" | "end" | "post";

/** An element in a line. `start` is the place of its text in the line's. */
export type Part = { element: Element; classes: string; text: string; start: number };

export type Line = {
  block: Block;
  place: Place;
  /** The text of the block before it, which may be its label. */
  before: string;
  /** The classes and ids of the elements closely around it. */
  classes: string;
  parts: Part[];
};

const MAX_PARTS = 40;
const PART_MAX_CHARS = 300;
const NAMES_MAX_CHARS = 300;
const NAMED_LEVELS = 3;
/** Real pages differ by fewer levels between a headline and its byline. */
const MAX_LEVELS = 20;
/** So many pictures may stand between a label and its line. */
const LABEL_REACH_BLOCKS = 5;

/** The attributes by which a template says what an element is. */
export function templateNames({ className, attributes }: Element): string {
  const names = `${attributes.get("itemprop")} ${attributes.get("data-testid")} ${className}`;
  return names.slice(0, NAMES_MAX_CHARS);
}

/** The elements around a block that are not also around `scope`, from the inside out. */
export function boxesOutside({ box }: Block, scope: Box): Box[] {
  const shared = commonAncestor(box, scope);
  const boxes: Box[] = [];
  for (let at = box; at !== shared && boxes.length < MAX_LEVELS; at = at.parent!) boxes.push(at);
  return boxes;
}

/** The block's text is what a visitor sees, so an element whose text is not in it is hidden. */
function visibleParts({ box, text: shown }: Block): Part[] {
  const elements = [box.element];
  if (box.element.children.length <= MAX_PARTS) {
    walk(box.element, (inner) => {
      if (inner.tag.isBlock || elements.length === MAX_PARTS) return false;
      elements.push(inner);
      return true;
    });
  }
  return elements.flatMap((element) => {
    const text = textOf(element, PART_MAX_CHARS, MAX_PARTS);
    const start = shown.indexOf(text);
    return start === -1 ? [] : { element, classes: templateNames(element), text, start };
  });
}

/** `scope` is the headline's element or the post's. Names further out say nothing about the line. */
export function readLine(blocks: Block[], index: number, place: Place, scope: Box): Line {
  const block = blocks[index]!;
  const earlier = blocks.slice(Math.max(0, index - LABEL_REACH_BLOCKS), index);
  const around = boxesOutside(block, scope).slice(0, NAMED_LEVELS);
  return {
    block,
    place,
    before: earlier.findLast(({ text }) => text !== "")?.text ?? "",
    classes: around.map(({ element, id }) => `${templateNames(element)} ${id}`).join(" "),
    parts: place === "opening" ? [] : visibleParts(block),
  };
}

/** The first result that is not undefined. The later items are not read. */
export function firstOf<Item, Result>(
  items: Iterable<Item>,
  read: (item: Item) => Result | undefined,
): Result | undefined {
  for (const item of items) {
    const result = read(item);
    if (result !== undefined) return result;
  }
  return undefined;
}
