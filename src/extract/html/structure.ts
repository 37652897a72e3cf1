// What an element means for the text inside it: a link, an item, a cell, code.

import type { Attributes } from "./attributes.ts";
import { type Box, type Table, closest } from "./blocks.ts";
import { CODE } from "./tags.ts";

/** How far up a wrapper can stand between an item and its list, or a cell and its table. */
const WRAPPER_REACH = 6;

const LANGUAGE =
  /(?:^|\s)(?:language-|lang-|highlight-(?:source-|text-)?|brush:\s*|sourceCode\s+)([a-z][\w+#-]{0,23})/i;
const NO_LANGUAGE = /^(?:none|default|plain|plaintext|text|undefined|auto|nohighlight|sourcecode)$/;
const GUTTER =
  /(?:^|[\s_-])(?:line-?n(?:umbers?|ums?|os?)(?:-rows|div)?|blob-num|ln-numbers|lnt?)(?:\s|$)/i;
const GUTTER_CELL = /(?:^|[\s-])gutter(?:\s|$)/;
const CODE_CELL = /(?:^|\s)blob-code(?:\s|$)/;
const CODE_LINE = /(?:^|\s)(?:code-|token-|cm-|ec-)?line(?:\s|$)/;
/** Drawn copies of a formula whose source is also in the page. */
const FORMULA_COPY =
  /(?:^|\s)(?:katex-html|MathJax_Preview|MathJax(?:_CHTML|_SVG|_Display)?)(?:\s|$)/;
/** Their text is the name of a glyph. */
const ICON_FONT = /(?:^|\s)material-(?:icons|symbols)/;

const isList = ({ tag }: Box): boolean =>
  tag.name === "ul" || tag.name === "ol" || tag.name === "menu";

export function listOf(item: Box): Box | undefined {
  return closest(item.parent, WRAPPER_REACH, isList);
}

function integer(text: string): number | undefined {
  return /^\s*\d{1,9}/.test(text) ? Number.parseInt(text, 10) : undefined;
}

function languageOf(box: Box, attributes: Attributes): string {
  const named = closest(box, 2, ({ className }) => LANGUAGE.test(className));
  const stated = attributes.raw("data-language") || attributes.raw("data-lang");
  const language = (stated || (named && LANGUAGE.exec(named.className)?.[1]) || "").toLowerCase();
  return /^[\w+#.-]{1,24}$/.test(language) && !NO_LANGUAGE.test(language) ? language : "";
}

function tableOf(box: Box): Table | undefined {
  return closest(box.parent, WRAPPER_REACH, ({ table }) => table !== undefined)?.table;
}

function describeItem(box: Box, attributes: Attributes): void {
  box.holder = box;
  const list = listOf(box);
  if (list) list.lastItem = box;
  if (list?.number === undefined) return;
  box.number = integer(attributes.raw("value")) ?? list.number;
  list.number = Math.max(0, box.number + list.step);
}

function describeTable(box: Box): void {
  box.table = { box, rows: [], isLayout: box.role === "presentation" || box.role === "none" };
  const outer = box.holder?.cell?.table;
  if (outer) outer.isLayout = true;
}

function describeCell(box: Box, attributes: Attributes): void {
  const table = tableOf(box);
  if (!table) return;
  if (table.rows.length === 0) table.rows.push({ cells: [], group: undefined });
  box.holder = box;
  box.cell = {
    table,
    row: table.rows.length - 1,
    isHeader: box.tag.name === "th",
    colspan: integer(attributes.raw("colspan")) || 1,
    // Zero means every row that is left.
    rowspan: (integer(attributes.raw("rowspan")) ?? 1) || Infinity,
  };
  table.rows.at(-1)!.cells.push(box.cell);
}

function describeRow(box: Box): void {
  tableOf(box)?.rows.push({ cells: [], group: box.parent });
}

/** Code that is laid out with styles, or with a table row for each line, instead of with `<pre>`. */
function improvisedPre(box: Box, attributes: Attributes): Box | undefined {
  if (box.cell && CODE_CELL.test(box.className)) return box.cell.table.box;
  if (!box.keepsLineBreaks) return undefined;
  const style = attributes.raw("style");
  const isCode =
    box.tag.name === "code"
      ? /display:\s*block/.test(style)
      : box.tag.isBlock && /monospace/.test(style);
  return isCode ? box : undefined;
}

export function describeStructure(box: Box, attributes: Attributes): void {
  describeByTag(box, attributes);
  box.pre ??= improvisedPre(box, attributes);
  // Editors often put a sublist after its item instead of inside it.
  if (box.parent?.lastItem && isList(box)) box.holder = box.parent.lastItem;
  if (box.role === "heading")
    box.headingLevel = Math.min(integer(attributes.raw("aria-level")) || 2, 6);
}

function describeByTag(box: Box, attributes: Attributes): void {
  switch (box.tag.name) {
    case "a":
      if (attributes.has("href")) box.link = { href: attributes.get("href"), hasText: false };
      break;
    case "ol":
      box.number = integer(attributes.raw("start")) ?? 1;
      // Without a start, the first number of a reversed list is not known until its end.
      box.step = attributes.has("reversed") && attributes.has("start") ? -1 : 1;
      break;
    case "li":
      return describeItem(box, attributes);
    case "blockquote":
      box.holder = box;
      break;
    case "table":
      return describeTable(box);
    case "tr":
      return describeRow(box);
    case "td":
    case "th":
      return describeCell(box, attributes);
    case "pre":
    case "listing":
    case "xmp":
      box.pre ??= box;
      box.pre.language ||= languageOf(box, attributes);
      break;
    case "code":
      if (box.pre) box.pre.language = languageOf(box, attributes) || box.pre.language;
      break;
  }
}

/** Line numbers, copy buttons and other things that are drawn but are not the page's text. */
export function isDecoration({ tag, className, pre, style }: Box): boolean {
  if (pre && tag.name === "button") return true;
  if (className === "") return false;
  if (tag.name === "td") return GUTTER.test(className) || GUTTER_CELL.test(className);
  if ((pre || style & CODE) && pre?.tag !== tag && tag.name !== "code") {
    // Some highlighters put such a class on the line itself, to switch numbers on.
    return (GUTTER.test(className) || GUTTER_CELL.test(className)) && !CODE_LINE.test(className);
  }
  if (tag.name !== "span" && tag.name !== "i") return false;
  return ICON_FONT.test(className) || FORMULA_COPY.test(className);
}

export function isCodeLine({ tag, className }: Box): boolean {
  return tag.isBlock || CODE_LINE.test(className);
}
