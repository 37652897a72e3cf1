// How text runs on and where it is parted: in prose, in code and in a picture's labels.

import type { BlockList } from "./block-list.ts";
import type { Box } from "./box.ts";
import { isLineNumber, isNamedLine } from "./code.ts";
import { isDrawnInPicture } from "./diagram.ts";

export type Spacing = {
  text(blocks: BlockList, text: string, box: Box): void;
  /** These part an element's text from what comes before and after it. */
  enter(blocks: BlockList, box: Box): void;
  leave(blocks: BlockList, box: Box, isEmpty: boolean): void;
};

/** Two controls or links have room between them, with or without a space in the markup. */
const CONTROLS = new Set(["a", "button", "label", "option", "time"]);

const PROSE: Spacing = {
  text(blocks, text, box) {
    if (isLineNumber(text, box)) return;
    blocks.justEnded = undefined;
    blocks.addText(text, box);
  },

  enter(blocks, { isBlock, isItemInRow, tag }) {
    if (isBlock) return blocks.endBlock();
    if (isItemInRow) blocks.addGap("items");
    const { justEnded } = blocks;
    if (tag.name === "button" || (CONTROLS.has(tag.name) && CONTROLS.has(justEnded?.name ?? "")))
      blocks.addSpace();
    else if (justEnded) blocks.addGap("inlines");
  },

  leave(blocks, { isBlock, isItemInRow, tag }) {
    if (isBlock) return blocks.endBlock();
    if (isItemInRow) blocks.addGap("items");
    blocks.justEnded = tag;
  },
};

const PICTURE: Spacing = {
  text(blocks, text, box) {
    if (isDrawnInPicture(text, box)) PROSE.text(blocks, text, box);
  },

  enter(blocks, box) {
    if (box.tag.name === "text" && !box.isBlock) blocks.endCodeLine();
    else if (box.element.attributes.has("x") && !box.isBlock) blocks.addSpace();
    else PROSE.enter(blocks, box);
  },

  leave(blocks, box, isEmpty) {
    if (box.tag.name === "text" && !box.isBlock) blocks.addSpace();
    else PROSE.leave(blocks, box, isEmpty);
  },
};

const CODE: Spacing = {
  text(blocks, text, box) {
    // Where elements make the lines, the line breaks of the markup only lay that out.
    const isLayout = box.pre!.hasLineElements && (box === box.pre || text.includes("\n"));
    if (isLayout && text.trim() === "") return;
    (box.element.namespace === "svg" ? PICTURE : PROSE).text(blocks, text, box);
  },

  enter(blocks, box) {
    if (!box.parent!.pre) blocks.endBlock();
    else if (endsLine(box) || isNamedLine(box)) blocks.endCodeLine();
  },

  leave(blocks, box, isEmpty) {
    const isLine = box.pre!.hasLineElements ? box.parent === box.pre : isNamedLine(box);
    if (isEmpty && isLine) blocks.addEmptyCodeLine(box);
    if (box.pre === box || (box.isBlock && !box.parent!.pre)) blocks.endBlock();
    else if (endsLine(box)) blocks.endCodeLine();
  },
};

/** The blocks inside a line's element, such as its number and its code, stand side by side. */
function endsLine({ isBlock, pre, parent }: Box): boolean {
  return pre!.hasLineElements ? parent === pre : isBlock;
}

export function spacingOf({ pre, element }: Box): Spacing {
  if (pre) return CODE;
  return element.namespace === "svg" ? PICTURE : PROSE;
}
