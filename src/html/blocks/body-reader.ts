// Walks the tree as a browser draws it, and gathers what a visitor sees into blocks.

import { decodeValue } from "../parse/attributes.ts";
import { TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { type Element, decodeEntities } from "../parse/element.ts";
import { MAX_DEPTH } from "../parse/growth.ts";
import type { Tag } from "../parse/tags.ts";
import { isFormulaScript } from "../scripts.ts";
import { INVISIBLE } from "../visibility/effects.ts";
import { GONE, type Visibility } from "../visibility/visibility.ts";
import { BlockList } from "./block-list.ts";
import { Box } from "./box.ts";
import { isLineNumber, isNamedLine } from "./code.ts";
import { Composition } from "./composition.ts";
import { describeLooks } from "./describe.ts";
import { isDrawnInPicture } from "./diagram.ts";
import { addEmbed, addFormula, addImage } from "./embeds.ts";
import { texOf } from "./mathml.ts";
import { describeStructure } from "./structure.ts";
import { Tabs, isTab } from "./tabs.ts";
import { addIcon, addInput } from "./ticks.ts";

/** Slots, segments and frames can nest deeper than the markup does. */
const MAX_DRAWN_DEPTH = 2 * MAX_DEPTH;
/** Controls and links stand apart from their neighbours, with or without a space in the source. */
const STANDS_APART = new Set(["a", "button", "label", "option", "time"]);
/** An icon font's text is the name of a glyph, and MathJax's preview is a copy of its formula. */
const NOT_TEXT = /\b(?:material-(?:icons|symbols)|MathJax_Preview)/;

/** Reads the markup in a frame's `srcdoc`. Undefined once the page has no room for more. */
export type FrameReader = (markup: string) => Element | undefined;

export class BodyReader {
  blocks = new BlockList();
  isTooDeep = false;
  /** Those that a visitor without scripts would see. */
  readonly noscripts: Element[] = [];
  readonly #visibility: Visibility;
  readonly #readFrame: FrameReader;
  readonly #composition: Composition;
  readonly #tabs: Tabs;
  #charsAtLineStart = -1;
  /** The inline element that ended last, if no text has come since. */
  #justEnded: Tag | undefined;

  constructor(root: Element, visibility: Visibility, readFrame: FrameReader) {
    this.#visibility = visibility;
    this.#readFrame = readFrame;
    this.#composition = new Composition(root);
    this.#tabs = new Tabs(root);
  }

  readContent(element: Element, box: Box): void {
    const nodes = this.#composition.contentOf(element);
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index]!;
      if (typeof node === "string") this.#readText(node, box);
      else if (box.depth < MAX_DRAWN_DEPTH) this.#readElement(node, box);
      else this.isTooDeep = true;
    }
  }

  #readText(text: string, box: Box): void {
    if (box.veils !== 0 || this.blocks.chars > TEXT_MAX_CHARS || isLineNumber(text, box)) return;
    if (box.element.namespace === "svg" && !isDrawnInPicture(text, box)) return;
    this.#justEnded = undefined;
    const isLiteral = box.tag.isRaw && box.tag.name !== "textarea";
    this.blocks.addText(isLiteral ? text : decodeEntities(text), box);
  }

  #readElement(element: Element, parent: Box): void {
    const { tag, attributes } = element;
    if (tag.isUnseen || tag.isHeadContent) return this.#readUnseen(element, parent);
    if (element.namespace === "svg" && !isDrawnInPicture(element, parent)) return;

    const { veils, css } = this.#visibility.looksOf(element, parent.veils);
    // An empty anchor is often hidden, and is a place in the page all the same.
    if (veils === GONE) return element.children.length === 0 ? this.#addIds(element) : undefined;
    const box = new Box(element, parent);
    box.veils = veils;
    if (attributes.count > 0) describeLooks(box, css);
    if (this.#isDecoration(box) || this.#readLeaf(box, parent)) return;
    if (attributes.count > 0 && isTab(element) && this.#movesToPanel(box)) return;

    this.#separate(box);
    this.#addIds(element);
    const label = this.#tabs.labelOf(element);
    if (label) box.panel = { label, outer: box.panel, holder: box.holder };
    if (element.namespace === "html") describeStructure(box, css);
    if (box.pre && !parent.pre) this.blocks.endBlock();
    if (
      veils === 0 &&
      (tag.name === "svg" || (element.children.length === 0 && attributes.count > 0))
    )
      addIcon(this.blocks, box, parent);
    this.readContent(element, box);
    this.#leave(box, parent);
  }

  #readUnseen(element: Element, parent: Box): void {
    const { tag, attributes } = element;
    if (parent.veils !== 0) return;
    if (tag.name === "noscript") this.noscripts.push(element);
    if (tag.name === "script" && isFormulaScript(attributes.raw("type")))
      addFormula(this.blocks, element.rawText, parent);
  }

  #addIds({ tag, attributes }: Element): void {
    const id = decodeValue(attributes.id) || (tag.name === "a" ? attributes.get("name") : "");
    if (id !== "") this.blocks.addId(id);
  }

  /** Reads an element whose children, if it has any, are not drawn. Says whether it was one. */
  #readLeaf(box: Box, parent: Box): boolean {
    const { blocks } = this;
    const { element, tag, veils } = box;
    if (element.namespace === "svg") return false;
    // The colour and size of text do nothing to a picture.
    const isShown = !(veils & INVISIBLE);
    switch (tag.name) {
      case "br":
        if (!box.isInGutter) blocks.addLineBreak(parent);
        return true;
      case "hr":
        this.#endBlock(parent);
        return true;
      case "input":
        if (isShown) addInput(blocks, box, parent);
        return true;
      case "img":
        if (isShown) addImage(blocks, box, parent);
        return true;
      case "math":
        if (veils === 0) addFormula(blocks, texOf(element, this.#visibility), box);
        return true;
      case "object":
        if (!element.attributes.has("data")) return false;
      // Falls through: its children are a fallback.
      case "audio":
      case "embed":
      case "frame":
      case "iframe":
      case "video":
        if (isShown) this.#readEmbed(box, parent);
        return true;
      default:
        return tag.isVoid;
    }
  }

  #readEmbed(box: Box, parent: Box): void {
    const markup = box.tag.name === "iframe" ? box.element.attributes.get("srcdoc") : "";
    const frame = markup !== "" && this.#readFrame(markup);
    if (box.tag.name === "frame") this.blocks.endBlock();
    if (frame) this.#readElement(frame, box);
    else addEmbed(this.blocks, box, parent);
  }

  /** Parts an element's text from what came before it. */
  #separate(box: Box): void {
    const { blocks } = this;
    const { tag, element } = box;
    if (box.pre) {
      if (box.isBlock || isNamedLine(box)) blocks.endCodeLine();
      if (isNamedLine(box)) this.#charsAtLineStart = blocks.chars;
    } else if (box.isBlock) {
      blocks.endBlock();
    } else if (element.namespace === "svg" && tag.name === "text") {
      blocks.endCodeLine();
    } else if (
      box.standsApart ||
      tag.name === "button" ||
      (element.namespace === "svg" && element.attributes.has("x"))
    ) {
      blocks.addSpace();
    } else if (tag.name === "rt") {
      blocks.addText("(", box);
    } else if (tag.name === "q" && box.veils === 0) {
      blocks.addText("“", box);
    } else if (this.#justEnded) {
      if (STANDS_APART.has(tag.name) && STANDS_APART.has(this.#justEnded.name)) blocks.addSpace();
      else blocks.addSeam();
    }
  }

  #endBlock(around: Box): void {
    if (around.pre) this.blocks.endCodeLine();
    else this.blocks.endBlock();
  }

  #leave(box: Box, parent: Box): void {
    const { blocks } = this;
    const { tag } = box;
    if (tag.name === "rt") blocks.addText(")", box);
    if (tag.name === "q" && box.veils === 0) blocks.addText("”", box);
    if (box.pre && this.#charsAtLineStart === blocks.chars && isNamedLine(box))
      blocks.addEmptyCodeLine(box);
    if (box.pre === box || box.panel !== parent.panel) blocks.endBlock();
    else if (box.isBlock) this.#endBlock(parent);
    else if ((box.standsApart || tag.name === "text") && !box.pre) blocks.addSpace();
    else this.#justEnded = tag;
    parent.controls += box.controls + (tag.name === "button" || tag.name === "select" ? 1 : 0);
    parent.images += box.images;
  }

  /** Icon fonts, copy buttons, and drawn copies of a formula whose source came just before. */
  #isDecoration({ tag, pre, headingLevel, className, isBlock, element }: Box): boolean {
    if (tag.name === "button") {
      // After a heading's words, a button is a tool unless it opens a panel.
      const isTool =
        headingLevel > 0 && this.blocks.hasWords && !element.attributes.has("aria-expanded");
      return pre !== undefined || isTool;
    }
    if (className === "katex-html") return this.blocks.lastFormula !== undefined;
    return className !== "" && !isBlock && NOT_TEXT.test(className);
  }

  #movesToPanel(box: Box): boolean {
    return this.#tabs.moveLabel(box.element, () => {
      const { blocks } = this;
      const label = (this.blocks = new BlockList());
      this.readContent(box.element, box);
      label.flush();
      this.blocks = blocks;
      return label.all.map(({ text }) => text).join(" ");
    });
  }
}
