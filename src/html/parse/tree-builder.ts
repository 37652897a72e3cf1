// The part of the HTML standard's tree building that decides what is visible and where a block ends.

import { type Attributes, NO_ATTRIBUTES } from "./attributes.ts";
import { Element, type Namespace } from "./element.ts";
import { ActiveFormatting } from "./formatting.ts";
import { BETWEEN_CELLS, closeBefore, endTagSearch, prepareForTablePart } from "./implied.ts";
import { type Tag, foreignTag, tagNamed } from "./tags.ts";
import { type TokenHandler, tokenize } from "./tokens.ts";
import { type StyleReader, Tree, type TreeLimits, holdsOnlyTableParts } from "./tree.ts";

/** Sees every HTML tag and text, also past the limits. */
export type Observer = {
  open(element: Element): void;
  close(tag: Tag): void;
  text(text: string, parent: Element): void;
};

export type ParseOptions = {
  styles: StyleReader;
  limits: TreeLimits;
  observer?: Observer;
  isXml?: boolean;
};

/** React marks the end of a fallback with a comment. An element with this tag takes its place. */
export const FALLBACK_END: Tag = { ...tagNamed("wbr") };

/** The elements of SVG and MathML that hold HTML. */
const HOLDS_HTML: Record<Namespace, readonly string[]> = {
  html: [],
  svg: ["foreignobject", "desc", "title"],
  math: ["mi", "mo", "mn", "ms", "mtext"],
};
const IGNORED = new Set(["html", "head", "body", "frameset", "col", "colgroup"]);
const ENDS_WITH_FORM = /^(?:p|li|d[dt]|option|optgroup|r[bpt])$/;

const hasFontLooks = (attributes: Attributes): boolean =>
  attributes.has("color") || attributes.has("face") || attributes.has("size");
const isHtml = ({ namespace }: Element): boolean => namespace === "html";
/** Its formatting ends only with its own end tag. */
const isObject = ({ isScope, name }: Tag): boolean =>
  isScope && (name === "object" || name === "marquee" || name === "applet");
const hasOwnFormatting = (element: Element): boolean =>
  element.tag.isScope && isHtml(element) && element.tag.name !== "table";

class TreeBuilder implements TokenHandler {
  readonly tree: Tree;
  readonly #formatting: ActiveFormatting;
  readonly #observer: Observer | undefined;
  /** A form inside a form is ignored, until `</form>`. */
  #form: Element | undefined;
  /** For each open Suspense boundary of React, whether its content comes later. */
  readonly #boundaries: boolean[] = [];

  constructor({ styles, limits, observer }: ParseOptions) {
    this.tree = new Tree(styles, limits, (element) => {
      if (hasOwnFormatting(element) && !isObject(element.tag)) this.#formatting.leaveScope();
    });
    this.#formatting = new ActiveFormatting(this.tree);
    this.#observer = observer;
  }

  isInForeignElement(): boolean {
    return !isHtml(this.tree.open.top);
  }

  hasRawText(tag: Tag): boolean {
    return tag.isRaw && !this.isInForeignElement();
  }

  open(tag: Tag, attributes: Attributes, isSelfClosed: boolean): void {
    if (tag.endsForeign || (tag.name === "font" && hasFontLooks(attributes))) this.#leaveForeign();
    if (this.#isInForeignContent()) {
      this.#openForeign(tag, attributes, this.tree.open.top.namespace, isSelfClosed);
    } else if (tag.name === "svg" || tag.name === "math") {
      this.#formatting.reopen();
      this.#openForeign(tag, attributes, tag.name, isSelfClosed);
    } else {
      this.#openHtml(new Element(tag.name === "image" ? tagNamed("img") : tag, attributes));
    }
  }

  close(tag: Tag): void {
    const { open, root } = this.tree;
    this.#observer?.close(tag);
    if (this.tree.endsSkipped(tag)) return;
    const hasOwnRule = tag.isFormatting || isObject(tag) || tag.name === "form";
    if (open.top.tag.name === tag.name && !hasOwnRule && open.top !== root) open.pop();
    else this.#closeByRules(tag);
  }

  text(text: string): void {
    const { top } = this.tree.open;
    this.#observer?.text(text, top);
    if (holdsOnlyTableParts(top) && text.trim() === "") return;
    if (!top.tag.isRaw && !this.#isInForeignContent()) this.#formatting.reopen();
    this.tree.addText(text);
  }

  comment(text: string): void {
    if (text.length > 2 || this.tree.isFull) return;
    if (text.startsWith("$")) this.#boundaries.push(text === "$?");
    else if (text === "/$" && this.#boundaries.pop()) this.tree.addMark(FALLBACK_END);
  }

  /** Whether the next tag belongs to SVG or MathML. */
  #isInForeignContent(): boolean {
    const { top } = this.tree.open;
    return !isHtml(top) && !top.tag.isScope;
  }

  #openHtml(element: Element): void {
    const { tag } = element;
    const { tree } = this;
    this.#observer?.open(element);
    if (tag.isTablePart && !prepareForTablePart(tree, tag)) return;
    if (IGNORED.has(tag.name) || (tag.name === "form" && this.#form)) return;
    if (tag.name === "a" || tag.name === "nobr") this.#closeLeftOpen(tag);
    const isEmptyForm = tag.name === "form" && tree.open.find(BETWEEN_CELLS) !== -1;
    if (!isEmptyForm) closeBefore(tree.open, tag);
    const isInline = !tag.isBlock && !tag.isHeadContent && !tag.isRaw;
    if (isInline || tag.name === "select" || tag.name === "xmp") this.#formatting.reopen();

    if (tag.name === "form") this.#form = element;
    if (!tree.addElement(element, !tag.isVoid && !isEmptyForm)) return;
    if (tag.isFormatting) this.#formatting.add(element);
    if (hasOwnFormatting(element)) this.#formatting.enterScope();
  }

  #openForeign(tag: Tag, attributes: Attributes, namespace: Namespace, isEmpty: boolean): void {
    const holdsHtml =
      HOLDS_HTML[namespace].includes(tag.name) ||
      (tag.name === "annotation-xml" && /html/i.test(attributes.get("encoding")));
    this.tree.addElement(new Element(foreignTag(tag, holdsHtml), attributes, namespace), !isEmpty);
  }

  /** For an end tag that does more, or less, than end the open element. */
  #closeByRules(tag: Tag): void {
    if (tag.name === "p" || tag.name === "br") this.#leaveForeign();
    if (this.isInForeignElement() && this.#closeForeign(tag)) return;

    if (tag.name === "br") return this.open(tag, NO_ATTRIBUTES, false);
    if (tag.name === "form") return this.#closeForm();
    if (IGNORED.has(tag.name) || (tag.isFormatting && this.#formatting.close(tag))) return;
    const hasClosed = this.tree.open.close(endTagSearch(tag));
    if (hasClosed && isObject(tag)) this.#formatting.leaveScope();
    if (!hasClosed && tag.name === "p") this.tree.addElement(new Element(tag), false);
  }

  #closeForeign({ name }: Tag): boolean {
    const { open } = this.tree;
    const index = open.findWhere((other) => !isHtml(other) && other.tag.name === name, isHtml);
    if (index !== -1) open.popFrom(index);
    return index !== -1;
  }

  #leaveForeign(): void {
    while (this.#isInForeignContent()) this.tree.open.pop();
  }

  /** Links do not nest. */
  #closeLeftOpen(tag: Tag): void {
    const earlier = this.#formatting.latest(tag);
    if (!earlier) return;
    if (tag.name === "nobr") this.#formatting.reopen();
    this.#formatting.close(tag);
    if (tag.name === "nobr") return;
    this.#formatting.remove(earlier);
    const { open } = this.tree;
    if (earlier.isOpen) open.replace(open.all.lastIndexOf(earlier), 1);
  }

  /** The form ends, and what was left open in it goes on. */
  #closeForm(): void {
    const { open } = this.tree;
    const form = this.#form;
    this.#form = undefined;
    const index = open.findWhere(
      (element) => element === form,
      ({ tag }) => tag.isScope,
    );
    if (index === -1) return;
    while (ENDS_WITH_FORM.test(open.top.tag.name)) open.pop();
    open.replace(index, 1);
  }
}

export type ParseResult = {
  root: Element;
  /** The text that came after the tree was full, with "\n" between its lines. */
  overflow: string[];
  endsInTag: boolean;
};

export function parse(html: string, options: ParseOptions): ParseResult {
  const builder = new TreeBuilder(options);
  const { endsInTag } = tokenize(html, builder, options.isXml ?? false);
  return { root: builder.tree.root, overflow: builder.tree.finish(), endsInTag };
}
