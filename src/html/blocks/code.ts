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
  const stated = LANGUAGE_ATTRIBUTES.map((name) => attributes.raw(name)).find(Boolean);
  const language = (
    stated ||
    LANGUAGE.exec(named?.className ?? "")?.[1] ||
    attributes.raw("lang")
  ).toLowerCase();
  return /^[\w+#.-]{1,24}$/.test(language) && !NO_LANGUAGE.test(language) ? language : "";
}

/** Code that is laid out with styles, or in a table, instead of with `<pre>`. */
export function improvisedPre(box: Box, attributes: Attributes): Box | undefined {
  if (box.cell && box.className !== "") {
    const isHighlighted =
      box.className === "code" &&
      closest(box, 4, ({ className }) => className.includes("syntaxhighlighter"));
    if (isHighlighted || CODE_CELL.test(box.className)) return box.cell.table.box;
  }
  if (!box.keepsLineBreaks) return undefined;
  const style = attributes.style;
  const isCode =
    box.tag.name === "code"
      ? /display:\s*block/.test(style)
      : box.tag.isBlock && /monospace/.test(style);
  return isCode ? box : undefined;
}

export function isNamedLine({ className }: Box): boolean {
  return CODE_LINE.test(className);
}

/** Whether an element is there to number lines. Such a class on a wrapper only switches numbers on. */
export function isGutter(box: Box, attributes: Attributes): boolean {
  const { tag, className, pre } = box;
  if (tag.name === "td") return GUTTER_CELL.test(className);
  if (!pre || isNamedLine(box) || tag.name === "code" || tag.name === "table") return false;
  if (tag.name === "div") return className === "gutter" || className === "line-number";
  return GUTTER.test(className) || /user-select:\s*none/.test(attributes.style);
}

/** Only digits are dropped, so a wrong guess about a gutter loses no words. */
export function isLineNumber(text: string, box: Box): boolean {
  return box.isInGutter && LINE_NUMBERS.test(text);
}
