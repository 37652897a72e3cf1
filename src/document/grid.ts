import type { Cell } from "./model.ts";

/** Spans reach no further than this column. Cells beyond it are still written. */
const MAX_SPANNED_COLUMNS = 64;
/** Spans and padding may add this many places for each real cell, so a table cannot balloon. */
export const MAX_PLACES_PER_CELL = 8;
/** A short value is repeated in each row that it spans, so that a row can be read alone. */
const REPEATED_MAX_CHARS = 80;

type RowSpan = { text: string; rowsLeft: number };

/** Puts every cell's text in its column, around the cells that span into its row. */
function layOut(rows: Cell[][], textOf: (cell: Cell, row: number) => string): string[][] {
  let sparePlaces =
    MAX_SPANNED_COLUMNS + MAX_PLACES_PER_CELL * rows.reduce((sum, row) => sum + row.length, 0);
  let spans: Array<RowSpan | undefined> = [];

  return rows.map((row, index) => {
    if (sparePlaces <= 0) spans = [];
    const line: string[] = [];
    const fillSpanned = (isAtEnd: boolean): void => {
      while (line.length < spans.length) {
        const span = spans[line.length];
        if (!span?.rowsLeft && !isAtEnd) return;
        line.push(span?.rowsLeft ? span.text : "");
        if (span?.rowsLeft) span.rowsLeft--;
        sparePlaces--;
      }
    };
    for (const cell of row) {
      fillSpanned(false);
      const { colspan = 1, rowspan = 1 } = cell;
      const text = textOf(cell, index);
      const width = Math.max(1, Math.min(colspan, MAX_SPANNED_COLUMNS - line.length, sparePlaces));
      const isShort = text.length <= REPEATED_MAX_CHARS;
      for (let column = 0; column < width; column++) {
        const shown = column === 0 ? text : "";
        if (rowspan > 1 && line.length < MAX_SPANNED_COLUMNS) {
          spans[line.length] = { text: isShort ? shown : "", rowsLeft: rowspan - 1 };
        }
        line.push(shown);
      }
      sparePlaces -= width - 1;
    }
    fillSpanned(true);
    return line;
  });
}

/** `cells` are those that start in this line. */
export type GridLine = { texts: string[]; cells: Cell[] };

/** A table's texts by row and column, without the rows and columns that are empty. */
export function gridOf(rows: Cell[][], textOf: (cell: Cell, row: number) => string): GridLine[] {
  const grid = layOut(rows, textOf);
  const usedColumns: boolean[] = [];
  for (const line of grid) line.forEach((text, column) => (usedColumns[column] ||= text !== ""));
  return grid
    .map((line, row) => ({ texts: line.filter((_, at) => usedColumns[at]), cells: rows[row]! }))
    .filter(({ texts }) => texts.some(Boolean));
}
