// What an element means for the text inside it: a link, an item, a cell, code.

import type { Attributes } from "../parse/attributes.ts";
import { type Box, type Table, closest } from "./box.ts";
import {
  hasLineElements,
  isCodeCell,
  isGutter,
  isGutterCell,
  isStyledAsCode,
  languageOf,
} from "./code.ts";
import { markerOf, typeOfList } from "./markers.ts";

/** How far up a wrapper can stand between an item and its list, or a cell and its table. */
const WRAPPER_REACH = 6;

export function listOf(item: Box): Box | undefined {
  return closest(item.parent, WRAPPER_REACH, ({ list }) => list !== undefined);
}

function integer(text: string): number | undefined {
  return /^\s*\d{1,9}/.test(text) ? Number.parseInt(text, 10) : undefined;
}

function tableOf(box: Box): Table | undefined {
  return closest(box.parent, WRAPPER_REACH, ({ table }) => table !== undefined)?.table;
}

function describeList(box: Box, attributes: Attributes): void {
  const type = typeOfList(box.element, box.css?.get("list-style-type") ?? "");
  const isReversed = type !== undefined && attributes.has("reversed");
  const first = isReversed ? box.element.childElements.filter((child) => child.is("li")).length : 1;
  const next = type === undefined ? undefined : (integer(attributes.get("start")) ?? first);
  box.list = { next, step: isReversed ? -1 : 1, type: type ?? "", lastItem: undefined };
  // Editors often put a sublist after its item instead of inside it.
  box.holder = box.parent?.list?.lastItem ?? box.holder;
}

function describeItem(box: Box, attributes: Attributes): void {
  box.holder = box;
  const list = listOf(box)?.list;
  if (list) list.lastItem = box;
  if (list?.next === undefined) return;
  const number = integer(attributes.get("value")) ?? list.next;
  box.marker = markerOf(number, list.type);
  list.next = number + list.step;
}

function describeTable(box: Box): void {
  const isLayout = box.role === "presentation" || box.role === "none";
  box.table = { box, rows: [], isLayout };
}

function describeCell(box: Box, attributes: Attributes): void {
  const table = tableOf(box);
  box.isInGutter ||= isGutterCell(box);
  if (!table?.rows.length || box.isInGutter) return;
  box.holder = box;
  box.cell = {
    table,
    row: table.rows.length - 1,
    isHeader: box.tag.name === "th",
    colspan: integer(attributes.get("colspan")) || 1,
    // Zero means every row that is left.
    rowspan: (integer(attributes.get("rowspan")) ?? 1) || Infinity,
  };
  table.rows.at(-1)!.cells.push(box.cell);
  if (isCodeCell(box)) box.pre ??= table.box;
}

function describeRow(box: Box): void {
  tableOf(box)?.rows.push({ cells: [], group: box.parent! });
}

function describeLink(box: Box, attributes: Attributes): void {
  if (attributes.has("href")) box.link = { href: attributes.get("href"), hasText: false };
}

function describeQuote(box: Box): void {
  box.holder = box;
}

function describePre(box: Box, attributes: Attributes): void {
  box.pre ??= box;
  box.pre.language ||= languageOf(box, attributes);
}

function describeCode(box: Box, attributes: Attributes): void {
  if (box.pre) box.pre.language = languageOf(box, attributes) || box.pre.language;
}

type Describer = (box: Box, attributes: Attributes) => void;

const DESCRIBERS = new Map<string, Describer>([
  ["a", describeLink],
  ["ol", describeList],
  ["ul", describeList],
  ["menu", describeList],
  ["li", describeItem],
  ["blockquote", describeQuote],
  ["table", describeTable],
  ["tr", describeRow],
  ["td", describeCell],
  ["th", describeCell],
  ["pre", describePre],
  ["listing", describePre],
  ["xmp", describePre],
  ["plaintext", describePre],
  ["code", describeCode],
]);

export function describeStructure(box: Box): void {
  const { attributes } = box.element;
  DESCRIBERS.get(box.tag.name)?.(box, attributes);
  if (box.keepsLineBreaks && isStyledAsCode(box)) box.pre ??= box;
  if (!box.pre && hasLineElements(box)) {
    describePre(box, attributes);
    box.hasLineElements = true;
  }
  box.isInGutter ||= isGutter(box);
  if (box.role === "heading")
    box.headingLevel = Math.min(integer(attributes.get("aria-level")) || 2, 6);
}
