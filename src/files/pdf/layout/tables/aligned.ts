// Finds where text keeps to columns, which is all that a table without rules shows.

import { type Box, across, around, clusters, widthOf } from "../geometry.ts";
import type { Line, Word } from "../words.ts";
import { textRowsOf, withOffsetNeighbours } from "./text-rows.ts";

/** Lines that follow each other, and keep to the same columns. */
type Stretch = { rows: Line[][]; columns: Box[]; bottom: number };

/** Of the text's width, the least that a line of a page in two columns takes. */
const COLUMN_SHARE = 0.38;
const MIN_COLUMN_LINES = 3;
const MIN_LINE_WORDS = 5;
// Distances are in ems.
const NARROWEST_CHANNEL = 0.45;
const WIDEST_ROW_GAP = 2.5;

/** The middle of a page that is set in two columns, and the words of the lines that fill one. */
export type Gutter = { x: number; prose: Set<Word> };

export function gutterOf(phrases: Line[]): Gutter | undefined {
  const lines = phrases.filter(({ words }) => words.length >= MIN_LINE_WORDS);
  const text = around(lines);
  const x = (text.left + text.right) / 2;
  const filling = lines.filter((line) => widthOf(line) > COLUMN_SHARE * widthOf(text));
  const halves = [filling.filter(({ right }) => right < x), filling.filter(({ left }) => left > x)];
  const isSplit = halves.every((half) => half.length >= MIN_COLUMN_LINES);
  return isSplit ? { x, prose: new Set(halves.flat().flatMap(({ words }) => words)) } : undefined;
}

const columnsOf = (parts: Box[], em: number): Box[] =>
  clusters(parts, across, NARROWEST_CHANNEL * em).map(around);

function stretchesOf(phrases: Line[], isProse: (phrase: Line) => boolean): Box[] {
  const stretches: Stretch[] = [];
  let open: Stretch | undefined;
  for (const row of withOffsetNeighbours(textRowsOf(phrases))) {
    const [{ top, bottom }, em] = [around(row), row[0]!.font.size];
    const joined = columnsOf([...(open?.columns ?? []), ...row], em);
    // A head need not stand right above its figures, so the second row may still merge two columns.
    const fewest = open && Math.max(2, open.columns.length - (open.rows.length === 1 ? 1 : 0));
    if (row.some(isProse)) open = undefined;
    else if (open && joined.length >= fewest! && top - open.bottom < WIDEST_ROW_GAP * em) {
      open.rows.push(row);
      [open.columns, open.bottom] = [joined, bottom];
    } else {
      const columns = columnsOf(row, em);
      open = columns.length > 1 ? { rows: [row], columns, bottom } : undefined;
      if (open) stretches.push(open);
    }
  }
  return stretches
    .map(({ rows }) => rows.filter((row) => row.length > 1))
    .filter((rows) => rows.length > 1)
    .toSorted((a, b) => b.length - a.length)
    .map((rows) => around(rows.flat()));
}

/** The longest first, and those across the page before those in one of its columns. */
export function alignedAreas(phrases: Line[], gutter: Gutter | undefined): Box[] {
  if (!gutter) return stretchesOf(phrases, () => false);
  const { x, prose } = gutter;
  const crosses = ({ left, right }: Line): boolean => left < x && right > x;
  return [
    ...stretchesOf(phrases, ({ words }) => prose.has(words[0]!)),
    ...stretchesOf(
      phrases.filter(({ left }) => left < x),
      crosses,
    ),
    ...stretchesOf(
      phrases.filter(({ right }) => right > x),
      crosses,
    ),
  ];
}
