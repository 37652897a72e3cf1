// Tells the tables that hold data in rows and columns from those that lay out a page.

import {
  type Block,
  type Box,
  type Cell,
  type Row,
  type Table,
  cellAround,
  outerHolder,
} from "./blocks/box.ts";

/** A cell with more than this is a large one. */
const CELL_MAX_PARAGRAPHS = 6;
const CELL_MAX_CHARS = 1200;
/** A table inside a cell with more than this is a part of the page in its own right. */
const INNER_TABLE_MAX_CHARS = 5000;
/** The share of the rows of data that can hold a large cell or a table. */
const MAX_IRREGULAR_SHARE = 1 / 3;

type CellContent = {
  /** Outside lists and tables. */
  paragraphs: number;
  paragraphChars: number;
  /** With lists and tables. */
  blocks: number;
  chars: number;
  innerTableChars: number;
  hasHeading: boolean;
  hasCode: boolean;
};

function addBlock(contents: Map<Cell, CellContent>, cell: Cell, block: Block): CellContent {
  const content = contents.get(cell) ?? {
    paragraphs: 0,
    paragraphChars: 0,
    blocks: 0,
    chars: 0,
    innerTableChars: 0,
    hasHeading: false,
    hasCode: false,
  };
  contents.set(cell, content);
  content.blocks += Number(block.text !== "");
  content.chars += block.text.length;
  content.hasHeading ||= block.headingLevel > 0;
  content.hasCode ||= block.pre !== undefined && block.text.trim().includes("\n");
  return content;
}

function measureCells(blocks: Block[]): Map<Cell, CellContent> {
  const contents = new Map<Cell, CellContent>();
  for (const block of blocks) {
    const box = cellAround(block.holder);
    if (!box) continue;
    const own = addBlock(contents, box.cell!, block);
    if (block.holder!.tag.name !== "li" && block.text !== "") {
      own.paragraphs++;
      own.paragraphChars += block.text.length;
    }
    for (let outer = cellOutside(box); outer; outer = cellOutside(outer))
      addBlock(contents, outer.cell!, block).innerTableChars += block.text.length;
  }
  return contents;
}

const cellOutside = (cell: Box): Box | undefined => cellAround(outerHolder(cell));

const isLarge = ({ blocks, chars, hasCode }: CellContent): boolean =>
  blocks > CELL_MAX_PARAGRAPHS || chars > CELL_MAX_CHARS || hasCode;

const holdsTable = ({ innerTableChars }: CellContent): boolean => innerTableChars > 0;

const isIrregular = (content: CellContent): boolean => isLarge(content) || holdsTable(content);

/** Whether it reads as a section of a page, where a large cell of data holds a list or a small table. */
function isSection(content: CellContent): boolean {
  const { paragraphs, paragraphChars, hasHeading, hasCode } = content;
  if (hasCode || (hasHeading && isLarge(content))) return true;
  return paragraphs > CELL_MAX_PARAGRAPHS || paragraphChars > CELL_MAX_CHARS;
}

function hasHeaderRow({ rows }: Table): boolean {
  const first = rows.find(({ group }) => group.tag.name !== "tfoot");
  return first !== undefined && first.cells.filter(({ isHeader }) => isHeader).length > 1;
}

const startsWithLabel = ({ cells }: Row): boolean =>
  cells.length > 1 && cells[0]!.isHeader && !cells.at(-1)!.isHeader;

/** Header cells tell of data. Without them, large cells and tables inside cells must be the exception. */
function isData(table: Table, contents: Map<Cell, CellContent>): boolean {
  if (table.isLayout) return false;
  const rows = table.rows.map(({ cells }) => cells.flatMap((cell) => contents.get(cell) ?? []));
  const cells = rows.flat();
  if (cells.some(({ innerTableChars }) => innerTableChars > INNER_TABLE_MAX_CHARS)) return false;
  const fullRows = rows.filter((row) => row.filter(({ chars }) => chars > 0).length > 1).length;
  const irregularRows = rows.filter((row) => row.some(isIrregular)).length;

  if (hasHeaderRow(table)) {
    // Old forums put "Author" and "Message" above posts that are laid out with more tables.
    const isForumLike = cells.some(holdsTable) && cells.some(isLarge);
    return !isForumLike || irregularRows <= fullRows * MAX_IRREGULAR_SHARE;
  }
  if (table.rows.filter(startsWithLabel).length >= Math.max(2, fullRows / 2)) return true;
  const isGrid = table.rows.length > 1 && table.rows.some((row) => row.cells.length > 1);
  return isGrid && irregularRows <= fullRows * MAX_IRREGULAR_SHARE && !cells.some(isSection);
}

export function dataTables(blocks: Block[]): Set<Table> {
  const contents = measureCells(blocks);
  const tables = new Set(contents.keys().map(({ table }) => table));
  return new Set(tables.values().filter((table) => isData(table, contents)));
}
