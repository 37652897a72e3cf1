// Tells which lines of a table are one row, by its rules, its spacing and its content.

import { type Box, around, countBelow, middleOf, widthOf } from "../geometry.ts";
import { startsSmall } from "../words.ts";
import { type Placed, shareColumn } from "./columns.ts";
import { isNumber, textRowsOf } from "./phrases.ts";

export type Row = {
  phrases: Placed[];
  /** In a table that rules its rows: a cell whose own column has no rule there may go on in this row. */
  followsRule: boolean;
};

/** A table rules its rows if no band has more of its lines than this. */
const BAND_SHARE = 0.6;
const MAX_HEADER_LINES = 4;
// In ems, from a baseline to the capitals below it.
const NARROWEST_GAP = 0.15;
const WIDEST_LEADING = 0.85;
const WIDEST_GAP_IN_CELL = 1.3;
const BETWEEN_ROWS = 1;

const columnCount = (phrases: Placed[]): number => new Set(phrases.map(({ first }) => first)).size;
const gapBetween = (above: Placed[], line: Placed[]): number =>
  (around(line).top - around(above).bottom) / line[0]!.font.size;

/** Each phrase of a line that has one above it in the row, after that one. */
function stacked(row: Placed[], line: Placed[]): [above: Placed, below: Placed][] {
  return line.flatMap((below) => {
    const above = row.findLast((other) => shareColumn(other, below));
    return above ? [[above, below]] : [];
  });
}

/** A line of a label and its figures, below a header or a row that has none. */
function isFirstRecord(row: Placed[], line: Placed[]): boolean {
  const hasFigures = line.length > 1 && line.filter(isNumber).length >= line.length / 2;
  const endsLabel = startsSmall(line[0]!) && row.every(({ first }) => first === 0);
  return (
    hasFigures &&
    line[0]!.first === 0 &&
    !endsLabel &&
    !row.some(isNumber) &&
    row.some(({ first }) => first === 0)
  );
}

/** Numbers do not wrap, and a header that spans columns has its parts in the next row. */
export function cannotContinue(row: Placed[], line: Placed[]): boolean {
  const pairs = stacked(row, line);
  const numbers = pairs.filter((pair) => pair.every(isNumber));
  const spanned = pairs.filter(
    ([above, below]) => above.last - above.first > below.last - below.first,
  );
  return (
    (numbers.length > 0 && numbers.length >= pairs.length / 3) ||
    spanned.length >= 2 ||
    isFirstRecord(row, line)
  );
}

/** Whether the first word of the lower phrase would have fitted after the upper one. */
const hadRoom = ([above, below]: [Placed, Placed], widths: number[]): boolean =>
  widthOf(above) + widthOf(below.words[0]!) + below.font.size < widths[below.first]!;

function readsOn(row: Placed[], line: Placed[], widths: number[]): boolean {
  const isRecord = widths.length > 2 && columnCount(line) === widths.length;
  const small = line.filter(startsSmall).length;
  const isSmall = isRecord
    ? small === line.length
    : startsSmall(line[0]!) || small > line.length / 2;
  const [label] = line.length > 1 && line[0]!.first === 0 ? stacked(row, line.slice(0, 1)) : [];
  return isSmall && !startsSmall(row[0]!) && !(label && hadRoom(label, widths));
}

/** For a table that draws no rule between its rows. `widths` are those of its columns. */
function readsAsRow(row: Placed[], line: Placed[], widths: number[]): boolean {
  const columns = columnCount(line);
  // A row may leave out a label that it shares with the one above.
  if (line[0]!.first > row[0]!.first + (columns > 2 ? 1 : 0)) return false;
  const isFull = columns > 1 && columns > columnCount(row) / 2;
  return (
    isFull || columnCount(row) === 1 || stacked(row, line).every((pair) => hadRoom(pair, widths))
  );
}

function columnWidths(phrases: Placed[]): number[] {
  const widths: number[] = [];
  for (const phrase of phrases)
    if (phrase.first === phrase.last)
      widths[phrase.first] = Math.max(widths[phrase.first] ?? 0, widthOf(phrase));
  return widths;
}

export function rowsOf(phrases: Placed[], level: Box[]): Row[] {
  const heights = level.map(middleOf).toSorted((a, b) => a - b);
  const sorted = phrases.toSorted((a, b) => middleOf(a) - middleOf(b));
  const bands = Array.from(
    Map.groupBy(sorted, (phrase) => countBelow(heights, middleOf(phrase))).values(),
    textRowsOf,
  );
  const lineCount = bands.flat().length;
  const isRuled = bands.length >= 3 && bands.every((band) => band.length <= BAND_SHARE * lineCount);
  const widths = columnWidths(phrases);

  return bands.flatMap((band, index) => {
    const isHeader = index === 0 && band.length <= MAX_HEADER_LINES && band.length < lineCount / 2;
    const rows: Row[] = [{ phrases: [...band[0]!], followsRule: isRuled }];
    for (const [at, line] of band.slice(1).entries()) {
      const row = rows.at(-1)!.phrases;
      const gap = gapBetween(band[at]!, line);
      const isApart = (): boolean =>
        readsOn(row, line, widths)
          ? gap > (columnCount(line) === widths.length ? WIDEST_LEADING : WIDEST_GAP_IN_CELL)
          : gap > BETWEEN_ROWS || (gap > NARROWEST_GAP && readsAsRow(row, line, widths));
      if (cannotContinue(row, line) || (!isRuled && !isHeader && isApart()))
        rows.push({ phrases: [...line], followsRule: false });
      else for (const phrase of line) row.push(phrase);
    }
    return rows;
  });
}
