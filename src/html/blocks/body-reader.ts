// Walks the tree as a browser draws it, and gathers what a visitor sees into blocks.

import { TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { decodeValue } from "../parse/attributes.ts";
import { type Element, decodeEntities } from "../parse/element.ts";
import { MAX_DEPTH } from "../parse/growth.ts";
import type { Tag } from "../parse/tags.ts";
import { isFormulaScript } from "../scripts.ts";
import { INVISIBLE } from "../visibility/effects.ts";
import { GONE, type Visibility, judgeOf, looksOf } from "../visibility/visibility.ts";
import {
  type BlockList,
  addEmptyCodeLine,
  addId,
  addLineBreak,
  addSeam,
  addSpace,
  addText,
  endBlock,
  endCodeLine,
  flush,
  hasWords,
  lastFormula,
  newBlockList,
} from "./block-list.ts";
import { type Box, newBox } from "./box.ts";
import { isLineNumber, isNamedLine } from "./code.ts";
import { type Composition, drawnContentOf } from "./composition.ts";
import { describeLooks } from "./describe.ts";
import { isDrawnInPicture } from "./diagram.ts";
import { addEmbed, addFormula, addImage } from "./embeds.ts";
import { texOf } from "./mathml.ts";
import { describeStructure } from "./structure.ts";
import { type Tabs, isTab, mayBeTab, moveLabel } from "./tabs.ts";
import { addIcon, addInput } from "./ticks.ts";

/** Slots, segments and frames can nest deeper than the markup does. */
const MAX_DRAWN_DEPTH = 2 * MAX_DEPTH;
/** Controls and links stand apart from their neighbours, with or without a space in the source. */
const STANDS_APART = new Set(["a", "button", "label", "option", "time"]);
/** An icon font's text is the name of a glyph, and MathJax's preview is a copy of its formula. */
const NOT_TEXT = /\b(?:material-(?:icons|symbols)|MathJax_Preview)/;

/** Reads the markup in a frame's `srcdoc`. Undefined once the page has no room for more. */
type FrameReader = (markup: string) => Element | undefined;

export type BodyReader = {
  blocks: BlockList;
  isTooDeep: boolean;
  /** Those that a visitor without scripts would see. */
  noscripts: Element[];
  visibility: Visibility;
  readFrame: FrameReader;
  composition: Composition;
  tabs: Tabs;
  /** The inline element that ended last, if no text has come since. */
  justEnded: Tag | undefined;
};

/** What every reader of one page shares. */
type PageParts = Pick<BodyReader, "visibility" | "readFrame" | "composition" | "tabs">;

export function newBodyReader({ visibility, readFrame, composition, tabs }: PageParts): BodyReader {
  return {
    blocks: newBlockList(),
    isTooDeep: false,
    noscripts: [],
    visibility,
    readFrame,
    composition,
    tabs,
    justEnded: undefined,
  };
}

export function readContent(reader: BodyReader, element: Element, box: Box): void {
  const nodes = drawnContentOf(reader.composition, element);
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index]!;
    if (typeof node === "string") readText(reader, node, box);
    else if (box.depth < MAX_DRAWN_DEPTH) readElement(reader, node, box);
    else reader.isTooDeep = true;
  }
}

function readText(reader: BodyReader, text: string, box: Box): void {
  if (box.veils !== 0 || reader.blocks.chars > TEXT_MAX_CHARS || isLineNumber(text, box)) return;
  if (box.element.namespace === "svg" && !isDrawnInPicture(text, box)) return;
  reader.justEnded = undefined;
  const isLiteral = box.tag.isRaw && box.tag.name !== "textarea";
  addText(reader.blocks, isLiteral ? text : decodeEntities(text), box);
}

function readElement(reader: BodyReader, element: Element, parent: Box): void {
  const { tag, attributes } = element;
  if (tag.isUnseen || tag.isHeadContent) return readUnseen(reader, element, parent);
  if (element.namespace === "svg" && !isDrawnInPicture(element, parent)) return;

  const { veils, css } = looksOf(reader.visibility, element, parent.veils);
  // An empty anchor is often hidden, and is a place in the page all the same.
  if (veils === GONE) return element.children.length === 0 ? addIds(reader, element) : undefined;
  const box = newBox(element, parent, reader.tabs.labels.get(element));
  box.veils = veils;
  if (attributes.count > 0) describeLooks(box, css);
  if (isDecoration(reader, box) || readLeaf(reader, box, parent)) return;
  if (mayBeTab(element) && movesToPanel(reader, box)) return;

  separate(reader, box);
  addIds(reader, element);
  if (element.namespace === "html") describeStructure(box, css);
  if (box.pre && !parent.pre) endBlock(reader.blocks);
  if (
    veils === 0 &&
    (tag.name === "svg" || (element.children.length === 0 && attributes.count > 0))
  )
    addIcon(reader.blocks, box, parent);
  const charsBefore = reader.blocks.chars;
  readContent(reader, element, box);
  if (box.pre) keepEmptyLine(reader.blocks, box, charsBefore);
  leave(reader, box, parent);
}

function readUnseen(reader: BodyReader, element: Element, parent: Box): void {
  const { tag, attributes } = element;
  if (parent.veils !== 0) return;
  if (tag.name === "noscript") reader.noscripts.push(element);
  if (tag.name === "script" && isFormulaScript(attributes.raw("type")))
    addFormula(reader.blocks, element.rawText, parent);
}

function addIds(reader: BodyReader, { tag, attributes }: Element): void {
  const id = decodeValue(attributes.id) || (tag.name === "a" ? attributes.get("name") : "");
  if (id !== "") addId(reader.blocks, id);
}

/** Reads an element whose children, if it has any, are not drawn. Says whether it was one. */
function readLeaf(reader: BodyReader, box: Box, parent: Box): boolean {
  const { blocks } = reader;
  const { element, tag, veils } = box;
  if (element.namespace === "svg") return false;
  // The colour and size of text do nothing to a picture.
  const isShown = !(veils & INVISIBLE);
  switch (tag.name) {
    case "br":
      if (!box.isInGutter) addLineBreak(blocks, parent);
      return true;
    case "hr":
      endBlockOrLine(reader, parent);
      return true;
    case "input":
      if (isShown) addInput(blocks, box, parent);
      return true;
    case "img":
      if (isShown) addImage(blocks, box, parent);
      return true;
    case "math":
      if (veils === 0) addFormula(blocks, texOf(element, judgeOf(reader.visibility)), box);
      return true;
    case "object":
      if (!element.attributes.has("data")) return false;
    // Falls through: its children are a fallback.
    case "audio":
    case "embed":
    case "frame":
    case "iframe":
    case "video":
      if (isShown) readEmbed(reader, box, parent);
      return true;
    default:
      return tag.isVoid;
  }
}

function readEmbed(reader: BodyReader, box: Box, parent: Box): void {
  const markup = box.tag.name === "iframe" ? box.element.attributes.get("srcdoc") : "";
  const frame = markup !== "" && reader.readFrame(markup);
  if (box.tag.name === "frame") endBlock(reader.blocks);
  if (frame) readElement(reader, frame, box);
  else addEmbed(reader.blocks, box, parent);
}

/** Parts an element's text from what came before it. */
function separate(reader: BodyReader, box: Box): void {
  const { blocks } = reader;
  const { tag, element } = box;
  if (box.pre) {
    if (box.isBlock || isNamedLine(box)) endCodeLine(blocks);
  } else if (box.isBlock) {
    endBlock(blocks);
  } else if (element.namespace === "svg" && tag.name === "text") {
    endCodeLine(blocks);
  } else if (
    box.standsApart ||
    tag.name === "button" ||
    (element.namespace === "svg" && element.attributes.has("x"))
  ) {
    addSpace(blocks);
  } else if (tag.name === "rt") {
    addText(blocks, "(", box);
  } else if (tag.name === "q" && box.veils === 0) {
    addText(blocks, "“", box);
  } else if (reader.justEnded) {
    if (STANDS_APART.has(tag.name) && STANDS_APART.has(reader.justEnded.name)) addSpace(blocks);
    else addSeam(blocks);
  }
}

function endBlockOrLine(reader: BodyReader, around: Box): void {
  if (around.pre) endCodeLine(reader.blocks);
  else endBlock(reader.blocks);
}

function keepEmptyLine(blocks: BlockList, box: Box, charsBefore: number): void {
  if (blocks.chars === charsBefore && isNamedLine(box)) addEmptyCodeLine(blocks, box);
}

function leave(reader: BodyReader, box: Box, parent: Box): void {
  const { blocks } = reader;
  const { tag } = box;
  if (tag.name === "rt") addText(blocks, ")", box);
  if (tag.name === "q" && box.veils === 0) addText(blocks, "”", box);
  if (box.pre === box || box.panel !== parent.panel) endBlock(blocks);
  else if (box.isBlock) endBlockOrLine(reader, parent);
  else if ((box.standsApart || tag.name === "text") && !box.pre) addSpace(blocks);
  else reader.justEnded = tag;
  parent.controls += box.controls + (tag.name === "button" || tag.name === "select" ? 1 : 0);
  parent.images += box.images;
}

/** Icon fonts, copy buttons, and drawn copies of a formula whose source came just before. */
function isDecoration(
  reader: BodyReader,
  { tag, pre, headingLevel, className, isBlock, element }: Box,
): boolean {
  if (tag.name === "button") {
    // After a heading's words, a button is a tool unless it opens a panel.
    const isTool =
      headingLevel > 0 && hasWords(reader.blocks) && !element.attributes.has("aria-expanded");
    return pre !== undefined || isTool;
  }
  if (className === "katex-html") return lastFormula(reader.blocks) !== undefined;
  return className !== "" && !isBlock && NOT_TEXT.test(className);
}

function labelIn(reader: BodyReader, tab: Box): string {
  const inner = newBodyReader(reader);
  readContent(inner, tab.element, tab);
  flush(inner.blocks);
  return inner.blocks.all.map(({ text }) => text).join(" ");
}

function movesToPanel(reader: BodyReader, box: Box): boolean {
  return isTab(box.element) && moveLabel(reader.tabs, box.element, () => labelIn(reader, box));
}
