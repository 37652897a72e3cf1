import type { Format } from "../model.ts";
import type { Block, Cell, Row, Table } from "../../html/blocks.ts";
import { BOLD } from "../../html/tags.ts";
import { cellsAround } from "../../html/units.ts";
import { codeSpan } from "./escape.ts";
import type { InlineWriter } from "./inline.ts";

/** Spans reach no further than this column. Cells beyond it are still written. */
const MAX_SPANNED_COLUMNS = 64;
/** Spans and padding may add this many places for each real cell, so a table cannot balloon. */
const MAX_PLACES_PER_CELL = 8;
/** A short value is repeated in each row that it spans, so that a row can be read alone. */
const REPEATED_MAX_CHARS = 80;

/** Older pages put the footer before the body. */
const isFooter = ({ group }: Row): number => Number(group.tag.name === "tfoot");

type Span = { text: string; rowsLeft: number };

function cellTexts(
  table: Table,
  blocks: Block[],
  inline: InlineWriter,
  format: Format,
): Map<Cell, string> {
  const texts = new Map<Cell, string>();
  const lineBreak = format === "markdown" ? "<br>" : " ";
  for (const block of blocks) {
    const cell = cellsAround(block).find((box) => box.cell!.table === table)!.cell!;
    const isCode = block.pre !== undefined && format === "markdown";
    const written = isCode
      ? block.text
          .split("\n")
          .filter((line) => line.trim())
          .map(codeSpan)
          .join("\n")
      : inline.write(block, cell.isHeader ? BOLD : 0);
    if (written === "") continue;
    const safe =
      format === "markdown" ? written.replaceAll("|", "\\|") : written.replaceAll("\t", " ");
    const before = texts.get(cell);
    texts.set(cell, (before ? before + lineBreak : "") + safe.replaceAll("\n", lineBreak));
  }
  return texts;
}

/** Puts every cell in its column, around the cells that span into its row. */
function layOut(table: Table, texts: Map<Cell, string>): string[][] {
  // Text outside the cells can cut a table into parts. Each part lays out its own rows alone.
  const cells = [...texts.keys()];
  const rows = table.rows
    .slice(cells[0]?.row ?? 0, (cells.at(-1)?.row ?? -1) + 1)
    .toSorted((one, other) => isFooter(one) - isFooter(other));
  let sparePlaces =
    MAX_SPANNED_COLUMNS +
    MAX_PLACES_PER_CELL * rows.reduce((sum, row) => sum + row.cells.length, 0);
  let spans: Array<Span | undefined> = [];

  return rows.map((row, index) => {
    if (row.group !== rows[index - 1]?.group || sparePlaces <= 0) spans = [];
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
    for (const cell of row.cells) {
      fillSpanned(false);
      const text = texts.get(cell) ?? "";
      const width = Math.max(
        1,
        Math.min(cell.colspan, MAX_SPANNED_COLUMNS - line.length, sparePlaces),
      );
      const isShort = text.length <= REPEATED_MAX_CHARS;
      for (let column = 0; column < width; column++) {
        const shown = column === 0 ? text : "";
        if (cell.rowspan > 1 && line.length < MAX_SPANNED_COLUMNS) {
          spans[line.length] = { text: isShort ? shown : "", rowsLeft: cell.rowspan - 1 };
        }
        line.push(shown);
      }
      sparePlaces -= width - 1;
    }
    fillSpanned(true);
    return line;
  });
}

function withoutEmptyLines(grid: string[][]): string[][] {
  const usedColumns: boolean[] = [];
  for (const line of grid) line.forEach((text, column) => (usedColumns[column] ||= text !== ""));
  return grid
    .filter((line) => line.some(Boolean))
    .map((line) => line.filter((_text, column) => usedColumns[column]));
}

export function writeTable(
  table: Table,
  blocks: Block[],
  inline: InlineWriter,
  format: Format,
): string {
  const grid = withoutEmptyLines(layOut(table, cellTexts(table, blocks, inline, format)));
  if (format === "text" || grid.length === 0)
    return grid.map((line) => line.join("\t").trimEnd()).join("\n");

  const width = grid.reduce((widest, line) => Math.max(widest, line.length), 0);
  const row = (line: string[], columns: number): string =>
    `| ${Array.from({ length: columns }, (_, column) => line[column] ?? "").join(" | ")} |`;
  const isCheapToPad = (line: string[]): boolean => width <= MAX_PLACES_PER_CELL * line.length;
  // Markdown needs a header row, and drops the cells that it has no column for.
  const [header = [], ...body] = grid;
  const lines = body.map((line) => row(line, isCheapToPad(line) ? width : line.length));
  return [row(header, width), `|${" --- |".repeat(width)}`, ...lines].join("\n");
}
