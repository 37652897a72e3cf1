import { type Block, type Box, type Table, commonAncestor } from "./blocks/box.ts";
import { listOf } from "./blocks/structure.ts";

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

/** A cell or an item with more than this is a part of the page's layout, such as a forum post. */
const CELL_MAX_BLOCKS = 6;
const CELL_MAX_CHARS = 1200;
const ITEM_MAX_BLOCKS = 3;

type Load = { blocks: number; chars: number; hasHeading: boolean; hasCode: boolean };

export function outerHolder(holder: Box): Box | undefined {
  return holder.parent?.holder;
}

/** The nearest cell at or around a holder, or the nearest of this table. */
export function cellAround(holder: Box | undefined, table?: Table): Box | undefined {
  for (let box = holder; box; box = outerHolder(box))
    if (box.cell && (!table || box.cell.table === table)) return box;
  return undefined;
}

function addLoad(loads: Map<Box, Load>, box: Box, block: Block): Load {
  let load = loads.get(box);
  if (!load) loads.set(box, (load = { blocks: 0, chars: 0, hasHeading: false, hasCode: false }));
  if (block.text !== "") load.blocks++;
  load.chars += block.text.length;
  load.hasHeading ||= block.headingLevel > 0;
  load.hasCode ||= block.pre !== undefined && block.text.trim().includes("\n");
  return load;
}

/** Tables that hold data in rows and columns, as against those that lay out a page. */
function dataTables(blocks: Block[]): Set<Table> {
  const loads = new Map<Box, Load>();
  for (const block of blocks) {
    const cell = cellAround(block.holder);
    if (!cell) continue;
    const outerCell = cellAround(outerHolder(cell));
    addLoad(loads, cell, block);
    if (outerCell) addLoad(loads, outerCell, block);
  }
  const tables = new Set<Table>();
  for (const [table, cells] of Map.groupBy(loads, ([box]) => box.cell!.table)) {
    const hasHeader =
      (table.rows
        .find(({ group }) => group.tag.name !== "tfoot")
        ?.cells.filter((cell) => cell.isHeader).length ?? 0) > 1;
    const isHeavy = cells.some(
      ([, load]) => load.blocks > CELL_MAX_BLOCKS || load.chars > CELL_MAX_CHARS || load.hasCode,
    );
    const isGrid = table.rows.length > 1 && table.rows.some((row) => row.cells.length > 1);
    const isData = table.holdsTable ? hasHeader && !isHeavy : hasHeader || (isGrid && !isHeavy);
    if (isData && !table.isLayout) tables.add(table);
  }
  return tables;
}

/** Lists whose items are cards or posts. */
function layoutLists(blocks: Block[]): Set<Box> {
  const loads = new Map<Box, Load>();
  const lists = new Set<Box>();
  for (const block of blocks.filter(({ holder }) => holder?.tag.name === "li")) {
    const item = block.holder!;
    const load = addLoad(loads, item, block);
    const isCard = load.blocks > ITEM_MAX_BLOCKS || (load.hasHeading && load.blocks > 1);
    const list = isCard && listOf(item);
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
