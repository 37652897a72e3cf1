// What syntax highlighters do to code, and how to undo it.

import { CODE } from "../../document/model.ts";
import type { Attributes } from "../parse/attributes.ts";
import { type Element, isElement } from "../parse/element.ts";
import { type Box, closest } from "./box.ts";

const LANGUAGE =
  /(?:^|\s)(?:language-|lang[-:]|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+)([a-z][\w+#-]{0,23})/i;
const LANGUAGE_ATTRIBUTES = ["data-language", "data-lang", "data-enlighter-language"];
const NO_LANGUAGE =
  /^(?:none|default|plain|plaintext|text|undefined|auto|nohighlight|sourcecode|lines?|wrapper|en)$/;
/** From the code, past a line-number table, to the wrapper that names the language. */
const LANGUAGE_REACH = 7;

const GUTTER = /(?:^|[\s_-])(?:line-?n(?:umbers?|ums?|os?)(?:-rows)?|gutter|lnt?)(?:\s|$)/i;
const GUTTER_CELL =
  /(?:^|\s)(?:linenos|(?:blob|lines)-num|(?:rouge-)?gutter|hljs-ln-numbers|crayon-nums)(?:\s|$)/;
const LINE_NUMBERS = /^[\d\s.:|]*$/;
const CODE_CELL = /(?:^|\s)(?:blob|crayon|lines)-code(?:\s|$)/;
const CODE_LINE = /^(?!comment\b)(?:.*\s)?(?:code-|token-|cm-|ec-)?line(?:\s|$)/;

/** An element that is one line of a file, and a name by which it or an element around it says that the file is code. */
const FILE_LINE = /(?:^|[\s_-])line(?:[_-](?:contents?|row|text|code))?(?:\s|$)/i;
const CODE_NAME = /(?:^|[\s_-])(?:code|blob|source|highlight|editor|cm|ace|file)(?:[\s_-]|$)/i;
const CODE_NAME_REACH = 3;
const INDENTED = /^(?: {2}|\t)[^\n]{0,200}\n?$/;
/** So many of an element's first children tell whether all are lines. */
const SAMPLED_CHILDREN = 12;

/** What a reader hovers over, and the card that then shows. */
const HOVER_TARGET = /hover|tooltip|popup|popover/i;
const HOVER_CARD = /tooltip|popup|popover|hover-?(?:card|info)/i;

export function languageOf(box: Box, attributes: Attributes): string {
  const named = closest(box, box.holder?.cell ? LANGUAGE_REACH : 2, ({ className }) =>
    LANGUAGE.test(className),
  );
  const stated = LANGUAGE_ATTRIBUTES.map((name) => attributes.get(name)).find(Boolean);
  const language = (
    stated ||
    LANGUAGE.exec(named?.className ?? "")?.[1] ||
    attributes.get("lang")
  ).toLowerCase();
  return /^[\w+#.-]{1,24}$/.test(language) && !NO_LANGUAGE.test(language) ? language : "";
}

/** Whether the cell's table lays out code, instead of a `<pre>`. */
export function isCodeCell(cell: Box): boolean {
  if (cell.className !== "code") return CODE_CELL.test(cell.className);
  return closest(cell, 4, ({ className }) => className.includes("syntaxhighlighter")) !== undefined;
}

/** Whether an element that keeps its line breaks is styled as a `<pre>`. */
export function isStyledAsCode({ tag, element, isBlock }: Box): boolean {
  const style = element.attributes.get("style");
  return tag.name === "code" ? isBlock : tag.isBlock && /monospace/.test(style);
}

function isFileLine({ tag, className, attributes }: Element): boolean {
  if (tag.name !== "div") return false;
  return (
    FILE_LINE.test(className) ||
    attributes.has("data-line-number") ||
    /^LC?\d+$/.test(attributes.id)
  );
}

function firstTextIn({ children: [first] }: Element): string {
  return first !== undefined && isElement(first) ? firstTextIn(first) : (first ?? "");
}

/** Whether it shows code with one `<div>` for each line, as code hosts and editors do. */
export function hasLineElements(box: Box): boolean {
  const { children } = box.element;
  const first = children.find(isElement);
  if (!first || !isFileLine(first) || isNumberElement(first)) return false;
  const sample = children
    .slice(0, SAMPLED_CHILDREN)
    .filter((child) => isElement(child) || child.trim() !== "");
  const lines = sample.filter(isElement).filter(isFileLine);
  if (lines.length < 2 || lines.length < sample.length) return false;
  return (
    CODE_NAME.test(first.className) ||
    closest(box, CODE_NAME_REACH, ({ className }) => CODE_NAME.test(className)) !== undefined ||
    lines.some((line) => INDENTED.test(firstTextIn(line)))
  );
}

/** Whether it is the card that a word of code shows under the pointer, such as its type. */
export function isHoverCard({ pre, style, role, className, parent }: Box): boolean {
  if (!pre && !(style & CODE)) return false;
  if (role === "tooltip") return true;
  // Alone in its parent it is the word itself, in a wrapper.
  const isBesideWord = parent !== pre && parent!.element.children.length > 1;
  return isBesideWord && HOVER_CARD.test(className) && HOVER_TARGET.test(parent!.className);
}

export function isNamedLine({ className }: Box): boolean {
  return CODE_LINE.test(className);
}

export function isGutterCell({ tag, className }: Box): boolean {
  return tag.name === "td" && GUTTER_CELL.test(className);
}

function isNumberElement({ className, attributes }: Element): boolean {
  return attributes.has("data-line-number") && GUTTER.test(className);
}

/** Whether an element is there to number lines of code. Such a class on a wrapper only switches numbers on. */
export function isGutter(box: Box): boolean {
  const { tag, className, element, parent } = box;
  if (isNumberElement(element)) return true;
  if (!parent?.pre) return false;
  if (isNamedLine(box) || tag.name === "code" || tag.name === "table" || tag.name === "td")
    return false;
  if (tag.name === "div") return className === "gutter" || className === "line-number";
  return GUTTER.test(className) || /user-select:\s*none/.test(element.attributes.get("style"));
}

/** Only digits are dropped, so a wrong guess about a gutter loses no words. */
export function isLineNumber(text: string, box: Box): boolean {
  return box.isInGutter && LINE_NUMBERS.test(text);
}
