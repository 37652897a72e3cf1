// Finds tables by their white channels alone. The engine misses small ones, and ends one where a cell wraps.

import { type Box, across, around, clusters, median } from "../geometry.ts";
import { type Line, startsSmall } from "../words.ts";
import { isNumber, textRowsOf } from "./phrases.ts";

/** Lines that follow each other, and keep to the same columns. */
type Stretch = { rows: Line[][]; columns: Box[]; bottom: number };

const MIN_RECORDS = 3;
const MAX_LABEL_WORDS = 4;
const FIGURE_SHARE = 0.6;
// Distances are in ems.
const NARROWEST_CHANNEL = 0.45;
const WIDEST_ROW_GAP = 2;

const columnsOf = <Part extends Box>(parts: Part[], em: number): Part[][] =>
  clusters(parts, across, NARROWEST_CHANNEL * em);

function stretchesOf(phrases: Line[]): Line[][][] {
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const row of textRowsOf(phrases)) {
    const [{ top, bottom }, em] = [around(row), row[0]!.font.size];
    const joined = columnsOf([...(open?.columns ?? []), ...row], em).map(around);
    // A header need not stand right above its figures, so the second row may still merge two columns.
    const fewest = open && Math.max(2, open.columns.length - (open.rows.length === 1 ? 1 : 0));
    if (open && joined.length >= fewest! && top - open.bottom < WIDEST_ROW_GAP * em) {
      open.rows.push(row);
      [open.columns, open.bottom] = [joined, bottom];
    } else {
      const columns = columnsOf(row, em).map(around);
      open = columns.length > 1 ? { rows: [row], columns, bottom } : undefined;
      if (open) stretches.push(open);
    }
  }
  const isInTable = (row: Line[]): boolean => row.length > 1 || startsSmall(row[0]!);
  return stretches.map(({ rows }) => rows.slice(0, rows.findLastIndex(isInTable) + 1));
}

/** Its only figures are the last column, and they rise. */
function isContents(columns: Line[][], figures: Line[][]): boolean {
  if (figures.length !== 1 || figures[0] !== columns.at(-1) || columns[0]!.every(isNumber))
    return false;
  const pages = textRowsOf(figures[0]!.filter(isNumber)).map(([page]) =>
    Number(page!.words[0]!.text),
  );
  return pages.every((page, at) => page >= (pages[at - 1] ?? 0));
}

function isTable(rows: Line[][]): boolean {
  if (rows.filter((row) => row.length > 1).length < MIN_RECORDS) return false;
  const columns = columnsOf(rows.flat(), rows[0]![0]!.font.size).filter(
    (column) => column.length >= MIN_RECORDS,
  );
  if (columns.length < 2) return false;
  const figures = columns
    .slice(1)
    .filter((column) => column.filter(isNumber).length >= FIGURE_SHARE * column.length);
  const labels = columns.filter(
    (column) => median(column.map(({ words }) => words.length)) <= MAX_LABEL_WORDS,
  );
  return figures.length > 0 ? !isContents(columns, figures) : labels.length >= 3;
}

/** `phrases` are cut at every gap. */
export function alignedAreas(phrases: Line[]): Box[] {
  return stretchesOf(phrases).flatMap((stretch) => {
    // A header may cover a channel.
    const rows = [stretch, stretch.slice(1)].find(isTable);
    return rows ? around(rows.flat()) : [];
  });
}
