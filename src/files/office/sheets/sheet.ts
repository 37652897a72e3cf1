// A workbook's sheets as tables. The engine takes some 400 bytes for each cell, and hands over
// as much again, so the zipped formats are read here, row by row.

import { type Block, type Cell, type Link, type Run, textRun } from "../../../document/model.ts";
import { MIB, TEXT_MAX_CHARS } from "../../../policy/limits.ts";
import { withTitleApart } from "../blocks.ts";

/** In all sheets together. */
export const SHEET_MAX_CELLS = 250_000;
/** The sheets, and then their strings, are not held as XML, so this bounds only the time. */
export const SHEETS_UNPACKED_MAX_BYTES = 64 * MIB;
/** Cells and the empty places between them. */
const MAX_PLACES = 4 * SHEET_MAX_CELLS;
/** A merged cell's short value is repeated in each of its rows, so that a row can be read alone. */
const REPEATED_MAX_CHARS = 80;
const EMPTY_CELL: Cell = { blocks: [] };

/** A plain string, unless part of it has a style or a link. */
export type Content = string | Run[];

export function lengthOf(content: Content): number {
  if (typeof content === "string") return content.length;
  return content.reduce((sum, { text }) => sum + text.length, 0);
}

/** Joins runs into the smallest form. It is a copy, since a slice would keep its whole part alive. */
export function contentOf(runs: Run[]): Content {
  const text = runs.map((run) => run.text).join("");
  if (text.trim() === "") return "";
  return structuredClone(runs.some(({ style, link }) => style !== 0 || link) ? runs : text);
}

/** For a negative number. A format may mark one by its colour alone, which text cannot. */
export function withSign(shown: string): string {
  const isMarked = /[-−–(<▲△▼↓:/]|\b(?:CR|DR)\b/i.test(shown);
  return isMarked || !/[1-9]/.test(shown) ? shown : `-${shown}`;
}

/** A cell that has a value. Its blocks take five times its size, so they are made when asked for. */
export class SheetCell implements Cell {
  readonly column: number;
  content: Content;
  style = 0;
  link: Link | undefined;
  /** The number of the last row that it is merged into. */
  lastRow = 0;

  constructor(column: number, content: Content) {
    this.column = column;
    this.content = content;
  }

  get blocks(): Block[] {
    const { content, style, link } = this;
    const runs = (typeof content === "string" ? [textRun(content)] : content).map((run) =>
      textRun(run.text, run.style | style, run.link ?? link),
    );
    return [{ kind: "paragraph", runs }];
  }
}

export type SheetRow = { number: number; cells: SheetCell[] };
export type Sheet = { name: string; rows: SheetRow[] };

/** What all sheets of a workbook may hold together. Rows are taken whole or not at all. */
export class SheetRoom {
  isFull = false;
  #cells = 0;
  #chars = 0;

  takes(cells: SheetCell[]): boolean {
    for (const { content, link } of cells) {
      this.#cells += typeof content === "string" ? 1 : content.length;
      this.#chars += lengthOf(content) + (link?.href.length ?? 0);
    }
    this.isFull ||= this.#cells > SHEET_MAX_CELLS || this.#chars > TEXT_MAX_CHARS;
    return !this.isFull;
  }
}

/** Leaves out the rows and columns that are empty. Stops before the row that passes `maxPlaces`. */
function gridOf(rows: SheetRow[], maxPlaces: number): Cell[][] {
  const used = new Set<number>();
  for (const { cells } of rows) for (const { column } of cells) used.add(column);
  const positions = new Map([...used].toSorted((a, b) => a - b).map((column, at) => [column, at]));

  const grid: Cell[][] = [];
  let merged: SheetCell[] = [];
  let placesLeft = maxPlaces;
  for (const { number, cells } of rows) {
    const shown = [...merged.filter(({ lastRow }) => lastRow >= number), ...cells];
    const line: Cell[] = [];
    for (const cell of shown) line[positions.get(cell.column)!] = cell;
    placesLeft -= Math.max(line.length, shown.length);
    if (placesLeft < 0) break;
    grid.push(Array.from(line, (cell) => cell ?? EMPTY_CELL));
    merged = shown.filter(
      ({ lastRow, content }) => lastRow > number && lengthOf(content) <= REPEATED_MAX_CHARS,
    );
  }
  return grid;
}

/** Each sheet that has a value is a heading and a table. */
export function blocksOfSheets(sheets: Sheet[]): { blocks: Block[]; wasCut: boolean } {
  const blocks: Block[][] = [];
  let placesLeft = MAX_PLACES;
  for (const { name, rows } of sheets.filter((sheet) => sheet.rows.length > 0)) {
    const grid = gridOf(rows, placesLeft);
    placesLeft -= grid.reduce((sum, line) => sum + line.length, 0);
    const isLone = grid.length === 1 && grid[0]!.length === 1;
    blocks.push(
      [{ kind: "heading", level: 2, runs: [textRun(name)] }],
      isLone ? grid[0]![0]!.blocks : withTitleApart(grid),
    );
    if (grid.length < rows.length) return { blocks: blocks.flat(), wasCut: true };
  }
  return { blocks: blocks.flat(), wasCut: false };
}
