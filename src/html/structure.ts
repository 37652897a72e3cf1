// What an element means for the text inside it: a link, an item, a cell, code.

import type { Attributes } from "./attributes.ts";
import { type Box, type Table, closest } from "./blocks.ts";
import { improvisedPre, languageOf } from "./code.ts";

/** How far up a wrapper can stand between an item and its list, or a cell and its table. */
const WRAPPER_REACH = 6;

const isList = ({ tag }: Box): boolean =>
  tag.name === "ul" || tag.name === "ol" || tag.name === "menu";

export function listOf(item: Box): Box | undefined {
  return closest(item.parent, WRAPPER_REACH, isList);
}

/** The number that an item of an ordered list shows. */
export function numberOf(item: Box): number | undefined {
  const list = item.number === undefined ? undefined : listOf(item);
  if (!list) return undefined;
  const hasRunOut = list.step < 0 && list.number! < 0;
  return hasRunOut ? item.number! - list.number! : item.number;
}

function integer(text: string): number | undefined {
  return /^\s*\d{1,9}/.test(text) ? Number.parseInt(text, 10) : undefined;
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
  list.number = box.number + list.step;
}

function describeTable(box: Box): void {
  const isLayout = box.role === "presentation" || box.role === "none";
  box.table = { box, rows: [], isLayout, holdsTable: false };
  const outer = box.holder?.cell?.table;
  if (outer) outer.holdsTable = true;
}

const isRowOrGroup = ({ tag }: Box): boolean => /^(?:tr|thead|tbody|tfoot|table)$/.test(tag.name);

function describeCell(box: Box, attributes: Attributes): void {
  const table = tableOf(box);
  if (!table || box.isInGutter) return;
  // Cells outside a <tr> make a row of their own.
  const owner = closest(box.parent, WRAPPER_REACH, isRowOrGroup)!;
  if (table.rows.at(-1)?.owner !== owner) {
    table.rows.push({ cells: [], owner, group: owner.tag.name === "tr" ? owner.parent! : owner });
  }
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
  tableOf(box)?.rows.push({ cells: [], owner: box, group: box.parent! });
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
      box.step = attributes.has("reversed") ? -1 : 1;
      // Without a start, a reversed list counts down from its length, which only its end tells.
      if (box.step < 0 && !attributes.has("start")) box.number = 0;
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
