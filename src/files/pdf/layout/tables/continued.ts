// A table that runs on to the next page is one table.

import type { Block, Cell } from "../../../../document/model.ts";
import { type Box, overlapAcross } from "../geometry.ts";
import { CAPTION } from "../headings.ts";
import type { Page, Part } from "../page.ts";

import type { Table } from "./tables.ts";

const PAGE_NUMBER = /^(?:- ?)?(?:[A-Z]-)?\d{1,4}(?: ?-)?$/;
const CONTINUED = /\bcont(?:inued|'d|\.)/i;
const MAX_NOTE_CHARS = 120;

/** What may stand between two parts of a table. Anything else ends it, or is the title of another. */
function isAside(part: Part): boolean {
  if (!("text" in part) || part.text.length > MAX_NOTE_CHARS) return false;
  const isTitle = part.font.isBold || part.lineCount > 1 || CAPTION.test(part.text);
  return (
    part.isRunningHead === true ||
    (part.isInMargin && !isTitle) ||
    PAGE_NUMBER.test(part.text) ||
    CONTINUED.test(part.text)
  );
}

const textOfRow = (row: Cell[]): string =>
  row
    .flatMap(({ blocks }) => blocks.flatMap((block) => ("runs" in block ? block.runs : [])))
    .map(({ text }) => text.replace(/[\s\u00ad-]/g, ""))
    .join("");

/** For each of the later columns, the earlier one that it stands under. Some may be empty on a page. */
function matchColumns(earlier: Box[], later: Box[], shift: number): number[] | undefined {
  const matches = later.map(({ left, right, top, bottom }) => {
    const moved = { left: left + shift, right: right + shift, top, bottom };
    const overlaps = earlier.map((column) => overlapAcross(column, moved));
    const most = Math.max(...overlaps);
    return most > 0 ? overlaps.indexOf(most) : -1;
  });
  return matches.every((column, at) => column > (matches[at - 1] ?? -1)) ? matches : undefined;
}

/**
 * The rows that `next`, at the top of a page, adds to `table`, which ends the page before.
 * Undefined if it is a table of its own: it has other columns, or another head.
 */
function continuedRows(table: Table, next: Table): Cell[][] | undefined {
  const isSameWidth = next.columns.length === table.columns.length;
  if (isSameWidth && textOfRow(next.rows[0]!) === textOfRow(table.rows[0]!))
    return next.rows.slice(1);
  if (next.hasHead) return undefined;
  // Facing pages have their margins on different sides.
  const columns =
    matchColumns(table.columns, next.columns, 0) ??
    (isSameWidth ? matchColumns(table.columns, next.columns, table.left - next.left) : undefined);
  if (!columns || columns.length <= table.columns.length / 2) return undefined;
  return next.rows.map((row) =>
    table.columns.map((_, column) => row[columns.indexOf(column)] ?? { blocks: [] }),
  );
}

/** A table, and the last page that has rows of it. */
type OpenTable = { table: Table; page: number };

/**
 * Moves the rows of each table that continues one from the page before into that one.
 * `starts` has the first block of those rows, for each page that starts with them.
 */
export function withTablesJoined(pages: Page[]): { joined: Page[]; starts: Map<number, Block> } {
  const starts = new Map<number, Block>();
  let open: OpenTable | undefined;
  const joined = pages.map((page) => {
    const { number, parts } = page;
    const [first, last] = [
      parts.find((part) => !isAside(part)),
      parts.findLast((part) => !isAside(part)),
    ];
    const before = open?.page === number - 1 ? open.table : undefined;
    const rows = before && first && "rows" in first ? continuedRows(before, first) : undefined;
    const table = rows && last === first ? before : last;
    open = table && "rows" in table ? { table, page: number } : undefined;
    if (!before || !rows) return page;
    for (const row of rows) before.rows.push(row);
    const start = rows[0]?.flatMap(({ blocks }) => blocks)[0];
    if (start) starts.set(number, start);
    return { ...page, parts: parts.filter((part) => part !== first) };
  });
  return { joined, starts };
}
