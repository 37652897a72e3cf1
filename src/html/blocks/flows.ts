// How text runs on and where it is parted: in prose, in code and in a picture's labels.

import {
  type BlockList,
  addEmptyCodeLine,
  addSeam,
  addSpace,
  addText,
  endBlock,
  endCodeLine,
} from "./block-list.ts";
import type { Box } from "./box.ts";
import { isGutter, isLineNumber, isNamedLine } from "./code.ts";
import { isDrawnInPicture } from "./diagram.ts";

export type Flow = {
  /** Takes text as the markup has it. */
  text(blocks: BlockList, text: string, box: Box): void;
  /** These part an element's text from what comes before and after it. */
  enter(blocks: BlockList, box: Box): void;
  leave(blocks: BlockList, box: Box, isEmpty: boolean): void;
};

/** Controls and links stand apart from their neighbours, with or without a space in the source. */
const STANDS_APART = new Set(["a", "button", "label", "option", "time"]);

const PROSE: Flow = {
  text(blocks, text, box) {
    if (isLineNumber(text, box)) return;
    blocks.justEnded = undefined;
    addText(blocks, text, box);
  },

  enter(blocks, { isBlock, standsApart, tag }) {
    if (isBlock) return endBlock(blocks);
    if (standsApart || tag.name === "button") return addSpace(blocks);
    if (!blocks.justEnded) return;
    if (STANDS_APART.has(tag.name) && STANDS_APART.has(blocks.justEnded.name)) addSpace(blocks);
    else addSeam(blocks);
  },

  leave(blocks, { isBlock, standsApart, tag }) {
    if (isBlock) endBlock(blocks);
    else if (standsApart) addSpace(blocks);
    else blocks.justEnded = tag;
  },
};

const PICTURE: Flow = {
  text(blocks, text, box) {
    if (isDrawnInPicture(text, box)) PROSE.text(blocks, text, box);
  },

  enter(blocks, box) {
    if (box.isBlock) endBlock(blocks);
    else if (box.tag.name === "text") endCodeLine(blocks);
    else if (box.element.attributes.has("x")) addSpace(blocks);
    else PROSE.enter(blocks, box);
  },

  leave(blocks, box, isEmpty) {
    if (box.tag.name === "text" && !box.isBlock) addSpace(blocks);
    else PROSE.leave(blocks, box, isEmpty);
  },
};

const CODE: Flow = {
  text(blocks, text, box) {
    (box.element.namespace === "svg" ? PICTURE : PROSE).text(blocks, text, box);
  },

  enter(blocks, box) {
    if (!box.parent!.pre) return endBlock(blocks);
    if (box.isBlock || isNamedLine(box)) endCodeLine(blocks);
    box.isInGutter ||= isGutter(box);
  },

  leave(blocks, box, isEmpty) {
    if (isEmpty && isNamedLine(box)) addEmptyCodeLine(blocks, box);
    if (box.pre === box || (box.isBlock && !box.parent!.pre)) endBlock(blocks);
    else if (box.isBlock) endCodeLine(blocks);
  },
};

export function flowOf({ pre, element }: Box): Flow {
  if (pre) return CODE;
  return element.namespace === "svg" ? PICTURE : PROSE;
}
