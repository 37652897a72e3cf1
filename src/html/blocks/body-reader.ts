// Walks the tree as a browser draws it, and gathers what a visitor sees into blocks.

import { TEXT_MAX_CHARS } from "../../policy/limits.ts";
import type { Element } from "../parse/element.ts";
import { MAX_DEPTH } from "../parse/tree.ts";
import { isFormulaScript } from "../scripts.ts";
import { INVISIBLE } from "../visibility/effects.ts";
import { GONE, type Visibility, judgeOf, looksOf } from "../visibility/visibility.ts";
import {
  type BlockList,
  addId,
  addLineBreak,
  addText,
  endBlock,
  endCodeLine,
  flush,
  hasWords,
  lastFormula,
  newBlockList,
} from "./block-list.ts";
import { type Box, newBox } from "./box.ts";
import { type Composition, drawnContentOf } from "./composition.ts";
import { describeLooks } from "./describe.ts";
import { isDrawnInPicture } from "./diagram.ts";
import { addEmbed, addFormula, addImage } from "./embeds.ts";
import { flowOf } from "./flows.ts";
import { texOf } from "./mathml.ts";
import { type Menus, passesOver } from "./menus.ts";
import { describeStructure } from "./structure.ts";
import { type Tabs, hasLabel, isTab, labelPanel, mayBeTab, moveLabel } from "./tabs.ts";
import { addIcon, addInput } from "./ticks.ts";

/** Slots, segments and frames can nest deeper than the markup does. */
const MAX_DRAWN_DEPTH = 2 * MAX_DEPTH;
/** An icon font's text is the name of a glyph, and MathJax's preview is a copy of its formula. */
const NOT_TEXT = /\b(?:material-(?:icons|symbols)|MathJax_Preview)/;

/** Reads the markup in a frame's `srcdoc`. Undefined once the page has no room for more. */
type FrameReader = (markup: string) => Element | undefined;

export type BodyReader = {
  blocks: BlockList;
  isTooDeep: boolean;
  /** Those that a visitor without scripts would see. */
  noscripts: Element[];
  hiddenElements: Set<Element>;
  visibility: Visibility;
  readFrame: FrameReader;
  composition: Composition;
  tabs: Tabs;
  /** Set if they are not to be drawn. */
  menus: Menus | undefined;
};

/** What every reader of one page shares. */
type PageParts = Pick<BodyReader, "visibility" | "readFrame" | "composition" | "tabs" | "menus">;

export function newBodyReader({
  visibility,
  readFrame,
  composition,
  tabs,
  menus,
}: PageParts): BodyReader {
  return {
    blocks: newBlockList(),
    isTooDeep: false,
    noscripts: [],
    hiddenElements: new Set(),
    visibility,
    readFrame,
    composition,
    tabs,
    menus,
  };
}

export function readContent(reader: BodyReader, box: Box): void {
  const nodes = drawnContentOf(reader.composition, box.element);
  const { blocks } = reader;
  const flow = flowOf(box);
  for (let index = 0; index < nodes.length; index++) {
    const node = nodes[index]!;
    if (typeof node !== "string") readElement(reader, node, box);
    else if (box.veils === 0 && blocks.chars <= TEXT_MAX_CHARS) flow.text(blocks, node, box);
  }
}

function readElement(reader: BodyReader, element: Element, parent: Box): void {
  const { tag, attributes } = element;
  if (parent.depth >= MAX_DRAWN_DEPTH) return void (reader.isTooDeep = true);
  if (tag.isUnseen || tag.isHeadContent) return readUnseen(reader, element, parent);
  if (element.namespace === "svg" && !isDrawnInPicture(element, parent)) return;

  const { veils, css } = looksOf(reader.visibility, element, parent.veils);
  if (veils !== 0 && parent.veils === 0) reader.hiddenElements.add(element);
  // An empty anchor is often hidden, and is a place in the page all the same.
  if (veils === GONE) return element.children.length === 0 ? addIds(reader, element) : undefined;
  const box = newBox(element, parent);
  box.veils = veils;
  if (css || attributes.count > 0) describeLooks(box, css);
  if (isDecoration(reader, box)) return;
  const read =
    READERS.get(tag.name) ?? (hasLabel(reader.tabs, element) ? readPanel : readContainer);
  read(reader, box, parent);
}

function readPanel(reader: BodyReader, box: Box, parent: Box): void {
  labelPanel(reader.tabs, box);
  readContainer(reader, box, parent);
}

function readContainer(reader: BodyReader, box: Box, parent: Box, readInside = readContent): void {
  const { blocks } = reader;
  const { element, tag } = box;
  if (tag.isVoid || (mayBeTab(element) && movesToPanel(reader, box))) return;
  if (reader.menus && passesOver(reader.menus, box)) return endBlock(blocks);
  if (element.namespace === "html") describeStructure(box);
  const flow = flowOf(box);
  flow.enter(blocks, box);
  addIds(reader, element);
  const isBare = element.children.length === 0 && element.attributes.count > 0;
  if (box.veils === 0 && (tag.name === "svg" || isBare)) addIcon(blocks, box, parent);

  const charsBefore = blocks.chars;
  readInside(reader, box);
  flow.leave(blocks, box, blocks.chars === charsBefore);
  parent.controls += box.controls + (tag.name === "button" || tag.name === "select" ? 1 : 0);
}

function readUnseen(reader: BodyReader, element: Element, parent: Box): void {
  const { tag, attributes } = element;
  if (parent.veils !== 0) return;
  if (tag.name === "noscript") reader.noscripts.push(element);
  if (tag.name === "script" && isFormulaScript(attributes.get("type")))
    addFormula(reader.blocks, element.ownText, parent);
}

function addIds(reader: BodyReader, { tag, attributes }: Element): void {
  const id = attributes.id || (tag.name === "a" ? attributes.get("name") : "");
  if (id !== "") addId(reader.blocks, id);
}

function readEmbed(reader: BodyReader, box: Box, parent: Box): void {
  const markup = box.tag.name === "iframe" ? box.element.attributes.get("srcdoc") : "";
  const frame = markup !== "" && reader.readFrame(markup);
  if (box.tag.name === "frame") endBlock(reader.blocks);
  if (frame) readElement(reader, frame, box);
  else addEmbed(reader.blocks, box, parent);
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
  readContent(inner, tab);
  flush(inner.blocks);
  return inner.blocks.all.map(({ text }) => text).join(" ");
}

function movesToPanel(reader: BodyReader, box: Box): boolean {
  return isTab(box.element) && moveLabel(reader.tabs, box.element, () => labelIn(reader, box));
}

type ElementReader = (reader: BodyReader, box: Box, parent: Box) => void;

/** The colour and size of text do nothing to a picture. */
function unlessInvisible(read: ElementReader): ElementReader {
  return (reader, box, parent) => (box.veils & INVISIBLE ? undefined : read(reader, box, parent));
}

function between(opening: string, closing: string): ElementReader {
  const readInside = (reader: BodyReader, box: Box): void => {
    if (box.veils === 0) addText(reader.blocks, opening, box);
    readContent(reader, box);
    if (box.veils === 0) addText(reader.blocks, closing, box);
  };
  return (reader, box, parent) => readContainer(reader, box, parent, readInside);
}

function readLineBreak({ blocks }: BodyReader, _box: Box, parent: Box): void {
  if (!parent.isInGutter) addLineBreak(blocks, parent);
}

function readMath({ blocks, visibility }: BodyReader, box: Box): void {
  if (box.veils === 0) addFormula(blocks, texOf(box.element, judgeOf(visibility)), box);
}

const readShownEmbed = unlessInvisible(readEmbed);

/** With an address, its children are only a fallback. */
const readObject: ElementReader = (reader, box, parent) =>
  (box.element.attributes.has("data") ? readShownEmbed : readContainer)(reader, box, parent);

/** The elements that draw something other than just their children. */
const READERS = new Map<string, ElementReader>([
  ["br", readLineBreak],
  ["hr", ({ blocks }, _box, parent) => (parent.pre ? endCodeLine(blocks) : endBlock(blocks))],
  ["input", unlessInvisible(({ blocks }, box, parent) => addInput(blocks, box, parent))],
  ["img", unlessInvisible(({ blocks }, box, parent) => addImage(blocks, box, parent))],
  ["math", readMath],
  ["object", readObject],
  ["audio", readShownEmbed],
  ["embed", readShownEmbed],
  ["frame", readShownEmbed],
  ["iframe", readShownEmbed],
  ["video", readShownEmbed],
  ["q", between("“", "”")],
  ["rt", between("(", ")")],
]);
