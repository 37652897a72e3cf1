// The part of the HTML standard's tree building that decides what is visible and where a block ends.

import { type Attributes, NO_ATTRIBUTES } from "./attributes.ts";
import { Element, type Namespace } from "./element.ts";
import { Formatting } from "./formatting.ts";
import { Growth, type Judge, type Limits, holdsOnlyTableParts } from "./growth.ts";
import { BETWEEN_CELLS, closeBefore, endTagSearch, prepareForTablePart } from "./implied.ts";
import { atScope } from "./open-elements.ts";
import { type Tag, foreignTag, tagNamed } from "./tags.ts";
import { type Sink, tokenize } from "./tokens.ts";

export type Tree = {
  /** Holds the head's elements and the body's alike. */
  root: Element;
  /** The text that came after the tree was full, with "\n" between its lines. */
  rest: string[];
  endsInTag: boolean;
};

/** Sees every HTML tag and text, also past the limits. An element's attributes last during the call. */
export type Observer = {
  open(element: Element): void;
  close(tag: Tag): void;
  text(text: string, parent: Element): void;
};

export type ParseOptions = { judge: Judge; limits: Limits; observer?: Observer; isXml?: boolean };

/** The elements of SVG and MathML that hold HTML. */
const HOLDS_HTML: Record<Namespace, readonly string[]> = {
  html: [],
  svg: ["foreignobject", "desc", "title"],
  math: ["mi", "mo", "mn", "ms", "mtext"],
};
const IGNORED = new Set(["html", "head", "body", "frameset", "col", "colgroup"]);
/** React marks the end of a fallback with this comment. It stays in the tree as an element. */
export const FALLBACK_END = new Element(tagNamed("wbr"), NO_ATTRIBUTES);

const hasFontLooks = (attributes: Attributes): boolean =>
  attributes.has("color") || attributes.has("face") || attributes.has("size");
const isHtml = ({ namespace }: Element): boolean => namespace === "html";
/** Its formatting ends only with its own end tag. */
const isObject = ({ isScope, name }: Tag): boolean =>
  isScope && (name === "object" || name === "marquee" || name === "applet");
const hasOwnFormatting = (element: Element): boolean =>
  element.tag.isScope && isHtml(element) && element.tag.name !== "table";

class TreeBuilder implements Sink {
  readonly growth: Growth;
  readonly #formatting: Formatting;
  readonly #observer: Observer | undefined;
  /** A form inside a form is ignored, until `</form>`. */
  #form: Element | undefined;
  /** For each open Suspense boundary of React, whether its content comes later. */
  readonly #boundaries: boolean[] = [];

  constructor({ judge, limits, observer }: ParseOptions) {
    this.#observer = observer;
    this.growth = new Growth(judge, limits, (element) => {
      if (hasOwnFormatting(element) && !isObject(element.tag)) this.#formatting.leaveScope();
    });
    this.#formatting = new Formatting(this.growth);
  }

  get isInForeignElement(): boolean {
    return !isHtml(this.growth.open.top);
  }

  get isInForeignContent(): boolean {
    const { top } = this.growth.open;
    return !isHtml(top) && !top.tag.isScope;
  }

  open(tag: Tag, attributes: Attributes, isSelfClosed: boolean): void {
    if (tag.endsForeign || (tag.name === "font" && hasFontLooks(attributes))) this.#leaveForeign();
    if (this.isInForeignContent) {
      this.#openForeign(tag, attributes, this.growth.open.top.namespace, isSelfClosed);
    } else if (tag.name === "svg" || tag.name === "math") {
      this.#formatting.reopen();
      this.#openForeign(tag, attributes, tag.name, isSelfClosed);
    } else {
      this.#openHtml(new Element(tag.name === "image" ? tagNamed("img") : tag, attributes));
    }
    // Formatting may be opened again, and is then judged again.
    if (!(tag.isFormatting && this.growth.isHiding)) this.growth.release(attributes);
  }

  close(tag: Tag): void {
    const { growth } = this;
    const { open } = growth;
    this.#observer?.close(tag);
    if (growth.endsSkipped(tag)) return;
    const endsPlainly = !tag.isFormatting && !isObject(tag) && tag.name !== "form";
    if (open.top.tag === tag && endsPlainly && open.top !== growth.root) return open.pop();

    if (tag.name === "p" || tag.name === "br") this.#leaveForeign();
    if (this.isInForeignElement && this.#closeForeign(tag)) return;

    if (tag.name === "br") return this.open(tag, NO_ATTRIBUTES, false);
    if (tag.name === "form") return this.#closeForm();
    if (IGNORED.has(tag.name) || (tag.isFormatting && this.#formatting.close(tag))) return;
    const hasClosed = open.close(endTagSearch(tag));
    if (hasClosed && isObject(tag)) this.#formatting.leaveScope();
    if (!hasClosed && tag.name === "p") growth.add(new Element(tag, NO_ATTRIBUTES), false);
  }

  text(text: string): void {
    const { top } = this.growth.open;
    this.#observer?.text(text, top);
    if (holdsOnlyTableParts(top) && text.trim() === "") return;
    if (!top.tag.isRaw && !this.isInForeignContent) this.#formatting.reopen();
    this.growth.addText(text);
  }

  comment(text: string): void {
    if (text.length > 2 || this.growth.isFull) return;
    if (text.startsWith("$")) this.#boundaries.push(text === "$?");
    else if (text === "/$" && this.#boundaries.pop()) this.growth.addMark(FALLBACK_END);
  }

  #openHtml(element: Element): void {
    const { tag } = element;
    const { growth } = this;
    const formatting = this.#formatting;
    this.#observer?.open(element);
    if (tag.isTablePart && !prepareForTablePart(growth, tag)) return;
    if (IGNORED.has(tag.name) || (tag.name === "form" && this.#form)) return;
    if (tag.name === "a" || tag.name === "nobr") this.#closeLeftOpen(tag);
    const isEmptyForm = tag.name === "form" && growth.open.find(BETWEEN_CELLS) !== -1;
    if (!isEmptyForm) closeBefore(growth.open, tag);
    const standsApart = tag.isBlock || tag.isHeadContent || tag.isRaw;
    if (!standsApart || tag.name === "select" || tag.name === "xmp") formatting.reopen();

    if (tag.name === "form") this.#form = element;
    if (!growth.add(element, !tag.isVoid && !isEmptyForm)) return;
    if (tag.isFormatting) formatting.add(element);
    if (hasOwnFormatting(element)) formatting.enterScope();
  }

  #openForeign(tag: Tag, attributes: Attributes, namespace: Namespace, isEmpty: boolean): void {
    const { name } = tag;
    const holdsHtml =
      HOLDS_HTML[namespace].includes(name) ||
      (name === "annotation-xml" && /html/i.test(attributes.raw("encoding")));
    this.growth.add(new Element(foreignTag(tag, holdsHtml), attributes, namespace), !isEmpty);
  }

  #closeForeign({ name }: Tag): boolean {
    const { open } = this.growth;
    const index = open.findWhere(
      (element) => !isHtml(element) && element.tag.name === name,
      isHtml,
    );
    if (index !== -1) open.popFrom(index);
    return index !== -1;
  }

  #leaveForeign(): void {
    while (this.isInForeignContent) this.growth.open.pop();
  }

  /** Links do not nest. */
  #closeLeftOpen(tag: Tag): void {
    const earlier = this.#formatting.latest(tag);
    if (!earlier) return;
    if (tag.name === "nobr") this.#formatting.reopen();
    this.#formatting.close(tag);
    if (tag.name === "nobr") return;
    this.#formatting.forget(earlier);
    const { open } = this.growth;
    if (earlier.isOpen) open.replace(open.all.lastIndexOf(earlier), 1);
  }

  /** The form ends, and what was left open in it goes on. */
  #closeForm(): void {
    const { open } = this.growth;
    const form = this.#form;
    this.#form = undefined;
    const index = open.findWhere(
      (element) => element === form,
      ({ tag }) => atScope(tag),
    );
    if (index === -1) return;
    while (/^(?:p|li|d[dt]|option|optgroup|r[bpt])$/.test(open.top.tag.name)) open.pop();
    open.replace(index, 1);
  }
}

export function parse(html: string, options: ParseOptions): Tree {
  const builder = new TreeBuilder(options);
  const { endsInTag } = tokenize(html, builder, options.isXml ?? false);
  return { root: builder.growth.root, rest: builder.growth.finish(), endsInTag };
}
