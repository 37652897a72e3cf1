import { decodeHTML } from "entities/decode";
import { TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { withoutInvisible } from "../clean-text.ts";
import type { Attributes } from "./attributes.ts";
import { BlockList, type Slot } from "./block-list.ts";
import { type Block, Box } from "./blocks.ts";
import { readImage } from "./images.ts";
import { MathReader } from "./mathml.ts";
import { OpenElements } from "./open-elements.ts";
import type { Sink } from "./scanner.ts";
import { StreamedContent } from "./streamed.ts";
import { describeStructure, isCodeLine, isDecoration } from "./structure.ts";
import { type Tag, tagNamed } from "./tags.ts";
import { Visibility, withoutFaded } from "./visibility.ts";

/** Past this, elements that text still points to would outgrow an isolate's memory. */
const MAX_ELEMENTS = 100_000;
/** The longest class list that still says something. It bounds every search in one. */
const NAME_MAX_CHARS = 400;
/** Controls and links stand apart from their neighbours, with or without a space in the source. */
const STANDS_APART = new Set(["a", "button", "label", "option", "time"]);
const TRANSPARENT = tagNamed("span");

export function decodeEntities(text: string): string {
  return text.includes("&") ? decodeHTML(text) : text;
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
    return this.#isUnseen(this.#elements.top);
  }

  open(tag: Tag, attributes: Attributes, isSelfClosed: boolean): void {
    if (tag.isHeadContent || tag.name === "body") return;
    if (this.#math && !tag.isBlock) return this.#math.open(tag.name, attributes, isSelfClosed);
    if (this.#math) this.#elements.leave("math");
    if (this.#openPictures > 0) {
      // HTML ends an SVG picture that was left open, unless the picture makes room for it.
      if (!tag.isBlock && tag.name !== "foreignobject" && tag.name !== "svg") return;
      if (tag.isBlock && this.#elements.top.tag.name === "svg") this.#elements.leave("svg");
    }
    if (isSelfClosed && (tag.name === "svg" || tag.name === "math" || tag.name === "foreignobject"))
      return;

    this.#elements.prepareFor(tag);
    const box = this.#boxFor(tag, attributes);
    // A button after a heading's words is a tool, such as "Copy link". One around them opens a panel.
    if (tag.name === "button" && box.headingLevel > 0 && this.#blocks.hasWords) box.isHidden = true;
    if (tag.isVoid) return this.#addVoid(box, attributes);
    if (!box.isHidden) this.#separate(box);

    // Once blocks are merged, a transparent container could not be taken out again.
    if (box.fade === box && (this.#blocks.isFull || this.#elements.isFull)) box.isHidden = true;
    const hidesAnew = (box.isHidden || box.isVeiled) && !this.isInHiding;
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
    if (this.#isUnseen(top) || this.#blocks.chars > TEXT_MAX_CHARS) return;
    if (this.#math) return this.#math.text(decodeEntities(text));
    this.#justEnded = undefined;
    this.#blocks.addText(decodeEntities(text), top);
  }

  comment(text: string): void {
    this.#streamed.comment(text);
  }

  raw(tag: Tag, attributes: Attributes, content: string): void {
    if (tag.name === "textarea" || tag.name === "xmp") {
      this.open(tag, attributes, false);
      this.text(tag.name === "xmp" ? content.replaceAll("&", "&amp;") : content);
      this.close(tag);
    } else if (tag.name === "script" && attributes.raw("type").startsWith("math/tex")) {
      this.#addFormula(content, this.#elements.top);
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

  #isUnseen(box: Box): boolean {
    return box.isHidden || box.isVeiled;
  }

  #boxFor(tag: Tag, attributes: Attributes): Box {
    const parent = this.#elements.top;
    if (attributes.count === 0) {
      const plain = new Box(tag, parent);
      plain.isHidden ||= isDecoration(plain);
      return plain;
    }
    const id = attributes.raw("id").slice(0, NAME_MAX_CHARS);
    const place = id === "" || this.#elements.isFull ? undefined : this.#streamed.takePlace(id);
    if (place) {
      const segment = new Box({ ...TRANSPARENT, name: tag.name }, place.box);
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
    box.className = attributes.raw("class").slice(0, NAME_MAX_CHARS);
    box.role = (attributes.raw("role") || attributes.raw("itemprop")).slice(0, NAME_MAX_CHARS);
    box.isAriaHidden = attributes.raw("aria-hidden") === "true";
    this.#visibility.apply(box, attributes);
    box.isHidden ||= isDecoration(box);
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
      if (isCodeLine(box)) this.#blocks.endCodeLine();
    } else if (tag.isBlock) {
      this.#blocks.endBlock();
    } else if (tag.name === "rt") {
      this.#blocks.addText("(", box);
    } else if (
      this.#justEnded &&
      STANDS_APART.has(tag.name) &&
      STANDS_APART.has(this.#justEnded.name)
    ) {
      this.#blocks.addSpace();
    } else if (this.#justEnded || tag.name === "button") {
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
      this.#addFormula(this.#math.tex(), box);
      this.#math = undefined;
    }
    if (tag.name === "rt") this.#blocks.addText(")", box);
    if (box.fade === box) this.#blocks.flush();
    else if (box.pre === box) this.#blocks.endBlock();
    else if (tag.isBlock) this.#endBlock(parent);
    else this.#justEnded = tag;
    if (parent) {
      parent.controls += box.controls + (tag.name === "button" || tag.name === "select" ? 1 : 0);
      parent.images += box.images;
    }
  }

  #addFormula(source: string, box: Box): void {
    const tex = withoutInvisible(source).replace(/\s+/g, " ").trim();
    if (!this.#isUnseen(box))
      this.#blocks.addFormula(tex.replace(/^\{\\(?:display|text)style (.*)\}$/, "$1"), box);
  }

  #addVoid(box: Box, attributes: Attributes): void {
    if (this.#isUnseen(box)) return;
    const parent = this.#elements.top;
    switch (box.tag.name) {
      case "br":
        return this.#blocks.addLineBreak(parent);
      case "hr":
        return this.#endBlock(parent);
      case "input":
        return this.#addInput(attributes, parent);
      case "img":
        parent.images++;
        return this.#addImage(attributes, box.className, parent);
    }
  }

  #addInput(attributes: Attributes, parent: Box): void {
    const type = attributes.raw("type");
    if (type === "hidden") return;
    parent.controls++;
    this.#blocks.addSpace();
    const isTask =
      type === "checkbox" && parent.holder?.tag.name === "li" && attributes.has("disabled");
    if (isTask) this.#blocks.addText(attributes.has("checked") ? "☑ " : "☐ ", parent);
  }

  #addImage(attributes: Attributes, className: string, parent: Box): void {
    const image = readImage(attributes, className);
    if (image?.kind === "image") this.#blocks.addImage(image.alt, image.source, parent);
    else if (image?.kind === "text") this.#blocks.addText(image.alt, parent);
    // A picture of the formula just before it is its fallback.
    else if (image && !this.#blocks.endsInFormula) this.#addFormula(image.alt, parent);
  }
}
