// Walks the tree as a browser draws it, and gathers what a visitor sees into blocks.

import { TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { type Element, isElement } from "../parse/element.ts";
import { MAX_DEPTH } from "../parse/tree.ts";
import { isFormulaScript } from "../scripts.ts";
import { BY_VISIBILITY } from "../styles/hiding.ts";
import type { Visibility } from "../visibility/visibility.ts";
import { BlockList } from "./block-list.ts";
import { Box } from "./box.ts";
import { isHoverCard } from "./code.ts";
import type { Composition } from "./composition.ts";
import { addIcon, addInput, startOption } from "./controls.ts";
import { isDrawnInPicture } from "./diagram.ts";
import { addEmbed, addFormula, addImage } from "./embeds.ts";
import { spacingOf } from "./spacing.ts";
import { NOTE_MIN_CHARS, isInlineNote } from "./footnotes.ts";
import { texOf } from "./mathml.ts";
import type { Menus } from "./menus.ts";
import { describeStructure } from "./structure.ts";
import { type Tabs, isTab } from "./tabs.ts";
import { isFollowedByTex, isTypeset, mathmlOf } from "./typeset-math.ts";

/** Slots, segments and frames can nest deeper than the markup does. */
const MAX_DRAWN_DEPTH = 2 * MAX_DEPTH;
/** The name of an icon font's glyph, MathJax's preview of a formula, and LaTeXML's copy of a note's mark. */
const NOT_TEXT = /\b(?:material-(?:icons|symbols)|MathJax_Preview|ltx_tag_note)/;
/** More than a number or an icon. */
const WORDS_MIN_CHARS = 5;

/** What every reader of one page shares. */
export type PageParts = {
  visibility: Visibility;
  composition: Composition;
  tabs: Tabs;
  /** Set if menus are to be skipped. */
  menus: Menus | undefined;
  /** Parses the markup in a frame's `srcdoc`. Undefined once the page has no room for more. */
  parseFrame: (markup: string) => Element | undefined;
};

export class BodyReader {
  readonly blocks = new BlockList();
  /** Those that a visitor without scripts would see. */
  readonly noscripts: Element[] = [];
  readonly hiddenElements = new Set<Element>();
  isTooDeep = false;
  readonly #page: PageParts;
  /** Notes that stood inside a sentence, and wait for the end of its block. */
  readonly #notes: Box[] = [];

  constructor(page: PageParts) {
    this.#page = page;
  }

  /** Reads all that is inside an element, and ends the last block. */
  read(box: Box): void {
    this.#readContent(box);
    this.#readNotes();
    this.blocks.flush();
  }

  #readContent(box: Box): void {
    const nodes = this.#page.composition.contentOf(box.element);
    const spacing = spacingOf(box);
    for (let index = 0; index < nodes.length; index++) {
      const node = nodes[index]!;
      if (isElement(node)) {
        if (!isTypeset(node) || !isFollowedByTex(nodes, index)) this.#readElement(node, box);
      } else if (box.hiddenBy === 0 && this.blocks.chars <= TEXT_MAX_CHARS) {
        spacing.text(this.blocks, node, box);
      }
    }
  }

  #readElement(element: Element, parent: Box): void {
    const { tag } = element;
    if (parent.depth >= MAX_DRAWN_DEPTH) return void (this.isTooDeep = true);
    if (tag.isUnseen || tag.isHeadContent) return this.#readUnseen(element, parent);
    if (element.namespace === "svg" && !isDrawnInPicture(element, parent)) return;

    const { visibility } = this.#page;
    const { isGone, hiddenBy, style } = visibility.appearanceOf(
      element,
      parent.hiddenBy,
      parent.css,
    );
    if ((isGone || hiddenBy !== 0) && parent.hiddenBy === 0) this.hiddenElements.add(element);
    // An empty anchor is often hidden, and is a place in the page all the same.
    if (isGone) return element.children.length === 0 ? this.#addId(element) : undefined;
    const box = new Box(element, parent, style);
    box.hiddenBy = hiddenBy;
    if (this.#isDecoration(box)) return;
    const isInSentence = !box.isBlock && !box.pre && this.blocks.openChars >= NOTE_MIN_CHARS;
    if (isInSentence && isInlineNote(element)) this.#notes.push(box);
    else this.#readBox(box, parent);
  }

  /** Picks out the elements that draw something other than just their children. */
  #readBox(box: Box, parent: Box): void {
    const { blocks } = this;
    const { element } = box;
    // The colour and size of text do nothing to a picture or a control.
    const isVisible = !(box.hiddenBy & BY_VISIBILITY);
    switch (box.tag.name) {
      case "br":
        return parent.isInGutter ? undefined : blocks.addLineBreak(parent);
      case "hr":
        return parent.pre ? blocks.endCodeLine() : blocks.endBlock();
      case "input":
        return isVisible ? addInput(blocks, box, parent) : undefined;
      case "img":
        return isVisible ? addImage(blocks, box, parent) : undefined;
      case "audio":
      case "embed":
      case "frame":
      case "iframe":
      case "video":
        return isVisible ? this.#readEmbed(box, parent) : undefined;
      case "object":
        // With an address, its children are only a fallback.
        if (!element.attributes.has("data")) return this.#readContainer(box, parent);
        return isVisible ? this.#readEmbed(box, parent) : undefined;
      case "math":
        return this.#readFormula(element, box);
      default:
        return this.#readContainer(box, parent);
    }
  }

  #readContainer(box: Box, parent: Box): void {
    const { blocks } = this;
    const { element, tag } = box;
    const { tabs, menus } = this.#page;
    if (tag.isVoid || (isTab(element) && tabs.moveLabel(element, () => this.#labelIn(box)))) return;
    if (menus?.skips(box)) return blocks.endBlock();
    tabs.labelIfPanel(box);
    if (element.namespace === "html") describeStructure(box);

    const spacing = spacingOf(box);
    spacing.enter(blocks, box);
    this.#addId(element);
    const isBare = element.children.length === 0 && element.attributes.count > 0;
    if (box.hiddenBy === 0 && (tag.name === "svg" || isBare)) addIcon(blocks, box, parent);
    const charsBefore = blocks.chars;
    this.#readInside(box);
    spacing.leave(blocks, box, blocks.chars === charsBefore);
    if (box.isBlock && !box.pre) this.#readNotes();
    parent.controls += box.controls + Number(tag.name === "button" || tag.name === "select");
  }

  #readInside(box: Box): void {
    const { element, tag } = box;
    if (box.hiddenBy !== 0) return this.#readContent(box);
    const formula = isTypeset(element) && mathmlOf(element);
    if (formula) return this.#readFormula(formula, box);
    if (tag.name === "q") return this.#readBetween("“", box, "”");
    if (tag.name === "rt") return this.#readBetween("(", box, ")");
    if (tag.name === "option" || tag.name === "optgroup") startOption(this.blocks, box);
    this.#readContent(box);
  }

  #readBetween(opening: string, box: Box, closing: string): void {
    this.blocks.addText(opening, box);
    this.#readContent(box);
    this.blocks.addText(closing, box);
  }

  #readFormula(math: Element, box: Box): void {
    if (box.hiddenBy === 0) addFormula(this.blocks, texOf(math, this.#page.visibility), box);
  }

  #readEmbed(box: Box, parent: Box): void {
    const markup = box.tag.name === "iframe" ? box.element.attributes.get("srcdoc") : "";
    const frame = markup !== "" && this.#page.parseFrame(markup);
    if (box.tag.name === "frame") this.blocks.endBlock();
    if (frame) this.#readElement(frame, box);
    else addEmbed(this.blocks, box, parent);
  }

  #readUnseen(element: Element, parent: Box): void {
    const { tag, attributes } = element;
    if (parent.hiddenBy !== 0) return;
    if (tag.name === "noscript") this.noscripts.push(element);
    if (tag.name === "script" && isFormulaScript(attributes.get("type")))
      addFormula(this.blocks, element.ownText, parent);
  }

  #readNotes(): void {
    if (this.#notes.length === 0) return;
    for (const note of this.#notes.splice(0)) {
      Object.assign(note, { isBlock: true, headingLevel: 0, style: 0, link: undefined });
      this.#readContainer(note, note.parent!);
    }
  }

  #addId({ tag, attributes }: Element): void {
    const id = attributes.id || (tag.name === "a" ? attributes.get("name") : "");
    if (id !== "") this.blocks.addId(id);
  }

  /** Icon fonts, copy buttons and hover cards. */
  #isDecoration(box: Box): boolean {
    const { tag, pre, headingLevel, className, element } = box;
    if (tag.name !== "button")
      return (!tag.isBlock && NOT_TEXT.test(className)) || isHoverCard(box);
    // After a heading's words, a button is a tool unless it opens a panel.
    const followsHeading = headingLevel > 0 && this.blocks.openChars >= WORDS_MIN_CHARS;
    return pre !== undefined || (followsHeading && !element.attributes.has("aria-expanded"));
  }

  #labelIn(tab: Box): string {
    const reader = new BodyReader(this.#page);
    reader.read(tab);
    return reader.blocks.all.map(({ text }) => text).join(" ");
  }
}
