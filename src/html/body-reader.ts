import { decodeHTML } from "entities/decode";
import { TEXT_MAX_CHARS } from "../policy/limits.ts";
import type { Attributes } from "./attributes.ts";
import { BlockList, type Slot } from "./block-list.ts";
import { type Block, Box, INVISIBLE } from "./blocks.ts";
import { isLineNumber, isNamedLine } from "./code.ts";
import { NAME_MAX_CHARS, describeLooks } from "./describe.ts";
import { addFormula, addIconLabel, addImage, addInput } from "./embeds.ts";
import { MathReader } from "./mathml.ts";
import { OpenElements } from "./open-elements.ts";
import type { Sink } from "./scanner.ts";
import { StreamedContent } from "./streamed.ts";
import { describeStructure } from "./structure.ts";
import { type Tag, neutralTag, tagNamed } from "./tags.ts";
import { Visibility, withoutFaded } from "./visibility.ts";

/** Past this, elements that text still points to would outgrow an isolate's memory. */
const MAX_ELEMENTS = 100_000;
/** Controls and links stand apart from their neighbours, with or without a space in the source. */
const STANDS_APART = new Set(["a", "button", "label", "option", "time"]);

export function decodeEntities(text: string): string {
  return text.includes("&") ? decodeHTML(text) : text;
}

function isUnseen(box: Box): boolean {
  return box.isHidden || box.veils !== 0;
}

function flatten(slot: Slot, blocks: Block[] = []): Block[] {
  for (const entry of slot) {
    if (Array.isArray(entry)) flatten(entry, blocks);
    else blocks.push(entry);
  }
  return blocks;
}

/** Turns tags and text into blocks, leaving out what no visitor can see. */
export class BodyReader implements Sink {
  /** Whether some elements were nested too deep to track. */
  isTooDeep = false;
  readonly #blocks = new BlockList();
  readonly #rootSlot = this.#blocks.slot;
  readonly #elements = new OpenElements(new Box(tagNamed("body"), undefined), (box) =>
    this.#leave(box),
  );
  readonly #visibility = new Visibility();
  readonly #streamed = new StreamedContent(this.#blocks);
  /** For an open element, the tags inside it that were too deep to track and still have to end. */
  readonly #untracked = new Map<Box, number>();
  #math: MathReader | undefined;
  #openPictures = 0;
  #elementCount = 0;
  #charsAtLineStart = -1;
  /** The inline element that ended last, if no text has come since. */
  #justEnded: Tag | undefined;

  get chars(): number {
    return this.#blocks.chars;
  }

  get isTooLarge(): boolean {
    return this.#blocks.isFull;
  }

  get isInPicture(): boolean {
    return this.#openPictures > 0;
  }

  get isInHiding(): boolean {
    return isUnseen(this.#elements.top);
  }

  open(tag: Tag, attributes: Attributes, isSelfClosed: boolean): void {
    if (tag.isHeadContent || tag.name === "body") return;
    if (this.#takenAsForeign(tag, attributes, isSelfClosed)) return;

    this.#elements.prepareFor(tag);
    const box = this.#boxFor(tag, attributes);
    box.isHidden ||= this.#isDecoration(box, attributes);
    if (tag.name === "svg" && !this.isInHiding)
      addIconLabel(this.#blocks, attributes.get("aria-label"), box.parent!);
    if (tag.isVoid) return this.#addVoid(box, attributes);
    if (!box.isHidden) this.#separate(box);

    // Once blocks are merged, a transparent container could not be taken out again.
    if (box.fade === box && (this.#blocks.isFull || this.#elements.isFull)) box.isHidden = true;
    const hidesAnew = isUnseen(box) && !this.isInHiding;
    if (this.#elements.isFull && !hidesAnew) return this.#skipTooDeep();
    this.#elements.push(box);
    if (tag.name === "svg") this.#openPictures++;
    if (box.isHidden) return;
    if (tag.name === "math") this.#math = new MathReader(attributes);
    if (this.#elementCount++ < MAX_ELEMENTS) describeStructure(box, attributes);
    else this.#blocks.giveUpStructure();
    if (box.pre && !box.parent?.pre) this.#blocks.endBlock();
  }

  close(tag: Tag): void {
    if (tag.isHeadContent || tag.name === "body") return;
    if (this.#math && !tag.isBlock && tag.name !== "math") return this.#math.close(tag.name);
    const { top } = this.#elements;
    if (top.tag.name === "svg" && !tag.isBlock && tag.name !== "svg") return;

    const untracked = this.#untracked.size > 0 && this.#untracked.get(top);
    if (untracked) this.#untracked.set(top, untracked - 1);
    else if (this.#elements.close(tag)) return;
    if (top.isHidden) return;
    if (tag.name === "br") this.#blocks.addSpace();
    else if (tag.name === "p" || (untracked && tag.isBlock)) this.#endBlock(top);
  }

  text(text: string): void {
    const { top } = this.#elements;
    if (isUnseen(top) || isLineNumber(text, top) || this.#blocks.chars > TEXT_MAX_CHARS) return;
    if (this.#math) return this.#math.text(decodeEntities(text));
    this.#justEnded = undefined;
    this.#blocks.addText(decodeEntities(text), top);
  }

  comment(text: string): void {
    this.#streamed.comment(text);
  }

  raw(tag: Tag, attributes: Attributes, content: string): void {
    const { top } = this.#elements;
    if (tag.name === "title" && top.tag.name === "svg") {
      if (!isUnseen(top.parent!)) addIconLabel(this.#blocks, decodeEntities(content), top.parent!);
    } else if (tag.name === "textarea" || tag.name === "xmp") {
      this.open(tag, attributes, false);
      this.text(tag.name === "xmp" ? content.replaceAll("&", "&amp;") : content);
      this.close(tag);
    } else if (tag.name === "script" && attributes.raw("type").startsWith("math/tex")) {
      if (!isUnseen(top)) addFormula(this.#blocks, content, top);
    }
  }

  /** Ends every open element, so that more markup can follow from a clean state. */
  closeAll(): void {
    this.#elements.closeAll();
    this.#blocks.flush();
  }

  finish(): Block[] {
    this.closeAll();
    return withoutFaded(flatten(this.#rootSlot));
  }

  /** Handles a start tag inside MathML or SVG, where it makes no box. Says whether it did. */
  #takenAsForeign(tag: Tag, attributes: Attributes, isSelfClosed: boolean): boolean {
    if (tag.isBlock) {
      // HTML ends a formula or a picture that was left open, unless the picture makes room for it.
      if (this.#math) this.#elements.leave("math");
      if (this.#elements.top.tag.name === "svg") this.#elements.leave("svg");
      return false;
    }
    if (this.#math) {
      this.#math.open(tag.name, attributes, isSelfClosed);
      return true;
    }
    const isContainer = tag.name === "svg" || tag.name === "foreignobject";
    if (this.#openPictures > 0 && !isContainer) return true;
    return isSelfClosed && (isContainer || tag.name === "math");
  }

  #boxFor(tag: Tag, attributes: Attributes): Box {
    const parent = this.#elements.top;
    if (attributes.count === 0) return new Box(tag, parent);
    const id = attributes.raw("id").slice(0, NAME_MAX_CHARS);
    const place = id === "" || this.#elements.isFull ? undefined : this.#streamed.takePlace(id);
    if (place) {
      const segment = new Box(neutralTag(tag.name), place.box);
      this.#streamed.enter(segment, place);
      return segment;
    }

    const box = new Box(tag, parent);
    if (parent.isHidden) return box;
    if (tag.name === "template") {
      this.#streamed.placeholder(id, parent);
      // A declarative shadow root is drawn in place.
      box.isHidden = !attributes.has("shadowrootmode");
    }
    box.id = id;
    describeLooks(box, attributes, this.#visibility);
    return box;
  }

  #skipTooDeep(): void {
    const { top } = this.#elements;
    this.#untracked.set(top, (this.#untracked.get(top) ?? 0) + 1);
    this.isTooDeep = true;
  }

  /** Parts an element's text from what came before it. */
  #separate(box: Box): void {
    const { tag } = box;
    if (box.pre) {
      if (box.isBlock || isNamedLine(box)) this.#blocks.endCodeLine();
      if (isNamedLine(box)) this.#charsAtLineStart = this.#blocks.chars;
    } else if (box.isBlock) {
      this.#blocks.endBlock();
    } else if (box.standsApart || tag.name === "button") {
      this.#blocks.addSpace();
    } else if (tag.name === "rt") {
      this.#blocks.addText("(", box);
    } else if (
      this.#justEnded &&
      STANDS_APART.has(tag.name) &&
      STANDS_APART.has(this.#justEnded.name)
    ) {
      this.#blocks.addSpace();
    } else if (this.#justEnded) {
      this.#blocks.addSeam();
    }
  }

  #endBlock(around: Box | undefined): void {
    if (around?.pre) this.#blocks.endCodeLine();
    else this.#blocks.endBlock();
  }

  #leave(box: Box): void {
    const { tag, parent } = box;
    if (this.#untracked.size > 0) this.#untracked.delete(box);
    if (tag.name === "svg") this.#openPictures--;
    this.#streamed.leave(box);
    if (box.isHidden) return;

    if (tag.name === "math" && this.#math) {
      if (!isUnseen(box)) addFormula(this.#blocks, this.#math.tex(), box);
      this.#math = undefined;
    }
    if (tag.name === "rt") this.#blocks.addText(")", box);
    if (box.pre && this.#charsAtLineStart === this.#blocks.chars && isNamedLine(box))
      this.#blocks.addEmptyCodeLine(box);
    if (box.fade === box) this.#blocks.flush();
    else if (box.pre === box) this.#blocks.endBlock();
    else if (box.isBlock) this.#endBlock(parent);
    else if (box.standsApart && !box.pre) this.#blocks.addSpace();
    else this.#justEnded = tag;
    if (parent) {
      parent.controls += box.controls + (tag.name === "button" || tag.name === "select" ? 1 : 0);
      parent.images += box.images;
    }
  }

  /** Copy buttons, and drawn copies of a formula whose source came just before. */
  #isDecoration({ tag, pre, headingLevel, className }: Box, attributes: Attributes): boolean {
    if (tag.name !== "button")
      return className === "katex-html" && this.#blocks.lastFormula !== undefined;
    // After a heading's words, a button is a tool unless it opens a panel.
    return (
      pre !== undefined ||
      (headingLevel > 0 && this.#blocks.hasWords && !attributes.has("aria-expanded"))
    );
  }

  #addVoid(box: Box, attributes: Attributes): void {
    // The colour and size of text do nothing to a picture.
    if (box.tag.name === "img") box.veils &= INVISIBLE;
    if (isUnseen(box)) return;
    const parent = this.#elements.top;
    switch (box.tag.name) {
      case "br":
        return box.isInGutter ? undefined : this.#blocks.addLineBreak(parent);
      case "hr":
        return this.#endBlock(parent);
      case "input":
        return addInput(this.#blocks, attributes, parent);
      case "img":
        return addImage(this.#blocks, attributes, box, parent);
    }
  }
}
