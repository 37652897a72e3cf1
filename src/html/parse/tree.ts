// The part of the HTML standard's tree building that decides what is visible and where a block ends.

import { type Attributes, NO_ATTRIBUTES } from "./attributes.ts";
import { Element, type Namespace } from "./element.ts";
import {
  type Formatting,
  activate,
  closeFormatting,
  closesInnermost,
  enterScope,
  forget,
  latestActive,
  leaveScope,
  newFormatting,
  reopen,
} from "./formatting.ts";
import {
  type Growth,
  type Judge,
  type Limits,
  addElement,
  addMark,
  appendText,
  endsSkipped,
  holdsOnlyTableParts,
  newGrowth,
} from "./growth.ts";
import { BETWEEN_CELLS, closeBefore, endTagSearch, prepareForTablePart } from "./implied.ts";
import {
  atScope,
  closeFound,
  findOpen,
  findWhere,
  pop,
  popFrom,
  replaceOpen,
} from "./open-elements.ts";
import { type Tag, foreignTag, tagNamed } from "./tags.ts";
import type { Sink } from "./tokens.ts";

/** Sees every HTML tag and text, also past the limits. */
export type Observer = {
  open(element: Element): void;
  close(tag: Tag): void;
  text(text: string, parent: Element): void;
};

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

type TreeBuilder = {
  growth: Growth;
  formatting: Formatting;
  observer: Observer | undefined;
  /** A form inside a form is ignored, until `</form>`. */
  form: Element | undefined;
  /** For each open Suspense boundary of React, whether its content comes later. */
  boundaries: boolean[];
};

/** Whether the open element belongs to SVG or MathML. */
function isInForeignElement(builder: TreeBuilder): boolean {
  return !isHtml(builder.growth.open.top);
}

/** Whether the next tag does. */
function isInForeignContent(builder: TreeBuilder): boolean {
  const { top } = builder.growth.open;
  return !isHtml(top) && !top.tag.isScope;
}

function openTag(
  builder: TreeBuilder,
  tag: Tag,
  attributes: Attributes,
  isSelfClosed: boolean,
): void {
  if (tag.endsForeign || (tag.name === "font" && hasFontLooks(attributes))) leaveForeign(builder);
  if (isInForeignContent(builder)) {
    openForeign(builder, tag, attributes, builder.growth.open.top.namespace, isSelfClosed);
  } else if (tag.name === "svg" || tag.name === "math") {
    reopen(builder.formatting);
    openForeign(builder, tag, attributes, tag.name, isSelfClosed);
  } else {
    openHtml(builder, new Element(tag.name === "image" ? tagNamed("img") : tag, attributes));
  }
}

function closeTag(builder: TreeBuilder, tag: Tag): void {
  const { growth } = builder;
  const { open } = growth;
  builder.observer?.close(tag);
  if (endsSkipped(growth, tag)) return;
  const endsPlainly = !tag.isFormatting && !isObject(tag) && tag.name !== "form";
  if (open.top.tag === tag && endsPlainly && open.top !== growth.root) pop(open);
  else if (!closesInnermost(builder.formatting, tag)) closeByRules(builder, tag);
}

/** For an end tag that does more, or less, than end the open element. */
function closeByRules(builder: TreeBuilder, tag: Tag): void {
  const { growth } = builder;
  const { open } = growth;
  if (tag.name === "p" || tag.name === "br") leaveForeign(builder);
  if (isInForeignElement(builder) && closeForeign(builder, tag)) return;

  if (tag.name === "br") return openTag(builder, tag, NO_ATTRIBUTES, false);
  if (tag.name === "form") return closeForm(builder);
  if (IGNORED.has(tag.name) || (tag.isFormatting && closeFormatting(builder.formatting, tag)))
    return;
  const hasClosed = closeFound(open, endTagSearch(tag));
  if (hasClosed && isObject(tag)) leaveScope(builder.formatting);
  if (!hasClosed && tag.name === "p") addElement(growth, new Element(tag, NO_ATTRIBUTES), false);
}

function readText(builder: TreeBuilder, text: string): void {
  const { top } = builder.growth.open;
  builder.observer?.text(text, top);
  if (holdsOnlyTableParts(top) && text.trim() === "") return;
  if (!top.tag.isRaw && !isInForeignContent(builder)) reopen(builder.formatting);
  appendText(builder.growth, text);
}

function readComment(builder: TreeBuilder, text: string): void {
  if (text.length > 2 || builder.growth.isFull) return;
  if (text.startsWith("$")) builder.boundaries.push(text === "$?");
  else if (text === "/$" && builder.boundaries.pop()) addMark(builder.growth, FALLBACK_END);
}

function openHtml(builder: TreeBuilder, element: Element): void {
  const { tag } = element;
  const { growth } = builder;
  const formatting = builder.formatting;
  builder.observer?.open(element);
  if (tag.isTablePart && !prepareForTablePart(growth, tag)) return;
  if (IGNORED.has(tag.name) || (tag.name === "form" && builder.form)) return;
  if (formatting.active.length > 0 && (tag.name === "a" || tag.name === "nobr"))
    closeLeftOpen(builder, tag);
  const isEmptyForm = tag.name === "form" && findOpen(growth.open, BETWEEN_CELLS) !== -1;
  if (!isEmptyForm) closeBefore(growth.open, tag);
  const standsApart = tag.isBlock || tag.isHeadContent || tag.isRaw;
  if (!standsApart || tag.name === "select" || tag.name === "xmp") reopen(formatting);

  if (tag.name === "form") builder.form = element;
  if (!addElement(growth, element, !tag.isVoid && !isEmptyForm)) return;
  if (tag.isFormatting) activate(formatting, element);
  if (hasOwnFormatting(element)) enterScope(formatting);
}

function openForeign(
  builder: TreeBuilder,
  tag: Tag,
  attributes: Attributes,
  namespace: Namespace,
  isEmpty: boolean,
): void {
  const { name } = tag;
  const holdsHtml =
    HOLDS_HTML[namespace].includes(name) ||
    (name === "annotation-xml" && /html/i.test(attributes.raw("encoding")));
  addElement(
    builder.growth,
    new Element(foreignTag(tag, holdsHtml), attributes, namespace),
    !isEmpty,
  );
}

function closeForeign(builder: TreeBuilder, { name }: Tag): boolean {
  const { open } = builder.growth;
  const index = findWhere(open, (element) => !isHtml(element) && element.tag.name === name, isHtml);
  if (index !== -1) popFrom(open, index);
  return index !== -1;
}

function leaveForeign(builder: TreeBuilder): void {
  while (isInForeignContent(builder)) pop(builder.growth.open);
}

/** Links do not nest. */
function closeLeftOpen(builder: TreeBuilder, tag: Tag): void {
  const earlier = latestActive(builder.formatting, tag);
  if (!earlier) return;
  if (tag.name === "nobr") reopen(builder.formatting);
  closeFormatting(builder.formatting, tag);
  if (tag.name === "nobr") return;
  forget(builder.formatting, earlier);
  const { open } = builder.growth;
  if (earlier.isOpen) replaceOpen(open, open.all.lastIndexOf(earlier), 1);
}

/** The form ends, and what was left open in it goes on. */
function closeForm(builder: TreeBuilder): void {
  const { open } = builder.growth;
  const form = builder.form;
  builder.form = undefined;
  const index = findWhere(
    open,
    (element) => element === form,
    ({ tag }) => atScope(tag),
  );
  if (index === -1) return;
  while (/^(?:p|li|d[dt]|option|optgroup|r[bpt])$/.test(open.top.tag.name)) pop(open);
  replaceOpen(open, index, 1);
}

/** The sink that makes a tree of a page's tokens, and that tree as it grows. */
export function startTree(
  judge: Judge,
  limits: Limits,
  observer?: Observer,
): { sink: Sink; growth: Growth } {
  const growth = newGrowth(judge, limits, (element) => {
    if (hasOwnFormatting(element) && !isObject(element.tag)) leaveScope(formatting);
  });
  const formatting = newFormatting(growth);
  const builder: TreeBuilder = { growth, formatting, observer, form: undefined, boundaries: [] };
  const sink: Sink = {
    open: (tag, attributes, isSelfClosed) => openTag(builder, tag, attributes, isSelfClosed),
    close: (tag) => closeTag(builder, tag),
    text: (text) => readText(builder, text),
    comment: (text) => readComment(builder, text),
    isInForeignElement: () => isInForeignElement(builder),
    hasRawText: (tag) => tag.isRaw && !isInForeignElement(builder),
  };
  return { sink, growth };
}
