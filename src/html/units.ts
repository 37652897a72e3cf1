// Groups the blocks of a page into units, so that selection keeps or drops a table or a list whole.

import {
  type Block,
  type Box,
  type Table,
  cellAround,
  commonAncestor,
  outerHolder,
} from "./blocks/box.ts";
import { listOf } from "./blocks/structure.ts";
import { dataTables } from "./data-tables.ts";

/** One message of a thread. Its author and date are "" where the page does not show them. */
export type Post = { author: string; date: string; isAccepted: boolean; box: Box };

/** Blocks that are kept or dropped together. */
export type Unit = {
  kind: "text" | "heading" | "code" | "list" | "table" | "image";
  blocks: Block[];
  /** The innermost element around all of it. */
  box: Box;
  table: Table | undefined;
  /** Set by selection on the first unit of a post's text. */
  opens?: Post;
};

/** An item with more than this is a card or a post. */
const ITEM_MAX_BLOCKS = 3;

/** Lists whose items are cards or posts. */
function layoutLists(blocks: Block[]): Set<Box> {
  const inItems = blocks.filter(({ holder, text }) => holder?.tag.name === "li" && text !== "");
  const lists = new Set<Box>();
  for (const [item, own] of Map.groupBy(inItems, ({ holder }) => holder!)) {
    const hasHeading = own.some(({ headingLevel }) => headingLevel > 0);
    const list = own.length > (hasHeading ? 1 : ITEM_MAX_BLOCKS) && listOf(item);
    if (list) lists.add(list);
  }
  return lists;
}

/** The outermost table of data that a block lies in. */
function wholeTable({ holder }: Block, tables: Set<Table>): Table | undefined {
  let outermost: Table | undefined;
  for (let box = cellAround(holder); box; box = cellAround(outerHolder(box)))
    if (tables.has(box.cell!.table)) outermost = box.cell!.table;
  return outermost;
}

/** The outermost ordinary list that a block lies in. */
function wholeList(block: Block, layout: Set<Box>): Box | undefined {
  let outermost: Box | undefined;
  for (let item = block.holder; item?.tag.name === "li"; item = outerHolder(item)) {
    const list = listOf(item);
    if (!list || layout.has(list)) break;
    outermost = list;
  }
  return outermost;
}

function kindOf({ pre, headingLevel }: Block): Unit["kind"] {
  if (pre) return "code";
  return headingLevel > 0 ? "heading" : "text";
}

const hasNoText = ({ blocks }: Unit): boolean => blocks.every(({ text }) => text === "");

export function groupIntoUnits(blocks: Block[]): Unit[] {
  const tables = dataTables(blocks);
  const layout = layoutLists(blocks);
  const units: Unit[] = [];
  let openGroup: Box | undefined;
  for (const block of blocks) {
    const table = tables.size > 0 ? wholeTable(block, tables) : undefined;
    const group = table?.box ?? wholeList(block, layout);
    if (group && group === openGroup) {
      const unit = units.at(-1)!;
      unit.blocks.push(block);
      unit.box = commonAncestor(unit.box, block.box);
    } else {
      const groupKind = table ? "table" : "list";
      units.push({
        kind: group ? groupKind : kindOf(block),
        blocks: [block],
        box: block.box,
        table,
      });
    }
    openGroup = group;
  }
  for (const unit of units.filter(hasNoText)) unit.kind = "image";
  return units;
}
