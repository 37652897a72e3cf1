// What syntax highlighters do to code, and how to undo it.

import type { Attributes } from "../parse/attributes.ts";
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
  /(?:^|\s)(?:linenos|blob-num|(?:rouge-)?gutter|hljs-ln-numbers|crayon-nums)(?:\s|$)/;
const LINE_NUMBERS = /^[\d\s.:|]*$/;
const CODE_CELL = /(?:^|\s)(?:blob|crayon)-code(?:\s|$)/;
const CODE_LINE = /^(?!comment\b)(?:.*\s)?(?:code-|token-|cm-|ec-)?line(?:\s|$)/;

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
export function isStyledAsCode({ tag, element }: Box): boolean {
  const style = element.attributes.get("style");
  return tag.name === "code"
    ? /display:\s*block/.test(style)
    : tag.isBlock && /monospace/.test(style);
}

export function isNamedLine({ className }: Box): boolean {
  return CODE_LINE.test(className);
}

export function isGutterCell({ tag, className }: Box): boolean {
  return tag.name === "td" && GUTTER_CELL.test(className);
}

/** Whether an element in code is there to number lines. Such a class on a wrapper only switches numbers on. */
export function isGutter(box: Box): boolean {
  const { tag, className, element } = box;
  if (isNamedLine(box) || tag.name === "code" || tag.name === "table" || tag.name === "td")
    return false;
  if (tag.name === "div") return className === "gutter" || className === "line-number";
  return GUTTER.test(className) || /user-select:\s*none/.test(element.attributes.get("style"));
}

/** Only digits are dropped, so a wrong guess about a gutter loses no words. */
export function isLineNumber(text: string, box: Box): boolean {
  return box.isInGutter && LINE_NUMBERS.test(text);
}
