// Which lines in and around an area belong to a table. An area may hold a part of one, or several.

import { countBelow } from "../../../../sorted.ts";
import { type Box, around, centreOf, holds, overlapAcross, touches } from "../geometry.ts";
import { CAPTION } from "../headings.ts";
import { textOf } from "../text.ts";
import type { Line } from "../words.ts";
import type { Area } from "./areas.ts";
import { bordersOf } from "./columns.ts";
import { isAmount, isYear } from "./figures.ts";
import { pitchOf, textRowsOf, withOffsetNeighbours } from "./text-rows.ts";

/**
 * A text row, by how it keeps to the table's columns. "cells" has several, "label" is alone in the
 * first and "value" alone further right. "prose" runs across them.
 */
type Kind = "cells" | "label" | "value" | "prose";
/** `values` are its phrases that are not in the first column. */
type TextRow = { phrases: Line[]; values: Line[]; kind: Kind; isInside: boolean };

const MAX_COMPARED_ROWS = 20;
const MIN_PROSE_WORDS = 5;
const TITLE_SCALE = 1.2;
// Distances are in ems.
const WIDEST_ROW_PITCH = 3.2;
const WIDEST_SECTION_PITCH = 4.8;
const WIDEST_HEAD_PITCH = 2.3;
const WIDEST_LEADING = 1.6;
const TO_GRID = 1.5;
const OFF_CENTRE = 2;

function classified(area: Box, phrases: Line[]): TextRow[] {
  const rows = textRowsOf(phrases.filter((phrase) => overlapAcross(phrase, area) > 0));
  const whole = withOffsetNeighbours(rows);
  const isInside = (row: Line[]): boolean => row.some((phrase) => holds(area, phrase));
  const borders = bordersOf(rows.filter((row, at) => isInside(row) && whole[at]!.length > 1));
  const inside = rows.filter(isInside).flat();
  // A label may be longer than the others, as long as it ends before the second column's text.
  const second = around(inside.filter(({ left }) => countBelow(borders, left) === 1));
  const leavesLabels = ({ left, right, font }: Line): boolean =>
    left < borders[0]! && right > second.left + font.size;
  return rows.map((row, at) => {
    const [first, em] = [row[0]!, row[0]!.font.size];
    const crossing = row.filter(
      ({ left, right }) => countBelow(borders, left + em) < countBelow(borders, right - em),
    );
    const isWordy = row.some(
      (phrase) => leavesLabels(phrase) && phrase.words.length >= MIN_PROSE_WORDS,
    );
    const columns = new Set(whole[at]!.map((phrase) => countBelow(borders, centreOf(phrase))));
    let kind: Kind = first.left < borders[0]! - em ? "label" : "value";
    if (columns.size > 1) kind = "cells";
    if (isWordy && !(kind === "cells" && isAmount(row.at(-1)!))) kind = "prose";
    if (!isInside(row) && kind === "cells" && crossing.some(leavesLabels)) kind = "prose";
    if (CAPTION.test(textOf(first)) && (kind !== "cells" || !isInside(row))) kind = "prose";
    const values = row.filter((phrase) => centreOf(phrase) > borders[0]!);
    return { phrases: row, values, kind, isInside: isInside(row) };
  });
}

const isBold = ({ phrases }: TextRow): boolean => phrases.every(({ font }) => font.isBold);
const hasAmounts = (row: TextRow): boolean => row.values.some(isAmount);

/** Whether a row of words or years, below rows of figures, heads a table of its own. */
function isNewHead(before: TextRow[], row: TextRow): boolean {
  const records = before.filter(({ kind }) => kind === "cells");
  const last = records.at(-1);
  if (!last || !hasAmounts(last) || records.filter(hasAmounts).length < records.length / 3)
    return false;
  if (hasAmounts(row) || last.values.filter(isAmount).length <= last.values.length / 2)
    return false;
  const hasYears = row.values.some(({ words }) =>
    isYear({ ...row.phrases[0]!, words: words.slice(-1) }),
  );
  const isApart = pitchOf(last.phrases, row.phrases) > WIDEST_HEAD_PITCH;

  return isApart
    ? hasYears || isBold(row) || row.values.length === row.phrases.length
    : row.values.length > 1 && row.values.every(isYear);
}

/** A title may have two parts, such as a name on the right. It stands apart from the head below it. */
function isTitleOver([title, ...others]: TextRow[], next: TextRow): boolean {
  return (
    others.length === 0 &&
    title!.phrases.length === 2 &&
    title!.values.length === 1 &&
    title!.phrases.every(({ words }) => words.length > 2) &&
    !hasAmounts(next) &&
    (pitchOf(title!.phrases, next.phrases) > WIDEST_LEADING || (isBold(title!) && !isBold(next)))
  );
}

/** Whether the lines between two rows of cells end the table. One long line between figures is a label. */
function endsTable(last: TextRow, between: TextRow[], row: TextRow, isFramed: boolean): boolean {
  const prose = between.filter(({ kind }) => kind === "prose");
  if (prose.length !== 1) return prose.length > 1;
  if (CAPTION.test(textOf(prose[0]!.phrases[0]!))) return true;
  return !isFramed && !(hasAmounts(last) && hasAmounts(row));
}

/** Whether a row of cells belongs to the table above it, given the rows between them. */
function goesOn(table: TextRow[], between: TextRow[], row: TextRow, area: Area): boolean {
  const last = table.at(-1)!;
  const steps = [last, ...between, row];
  const isInside = steps.every((step) => step.isInside);
  if (isInside && area.kind === "grid") return true;
  const isFramed = isInside && area.kind === "ruled";
  if (endsTable(last, between, row, isFramed) || isNewHead(table, row)) return false;
  if (row.phrases.length > 2 && isTitleOver(table, steps[1]!)) return false;
  if (isFramed) return true;
  if (area.kind === "grid" && steps.some((step) => step.isInside)) {
    const touchesGrid = ({ phrases }: TextRow): boolean =>
      touches(area, around(phrases), TO_GRID * phrases[0]!.font.size);
    return between.length === 0 && steps.every(touchesGrid);
  }
  const isAlike = hasAmounts(last) && hasAmounts(row) && last.phrases.length === row.phrases.length;
  const widest = isInside || isAlike ? WIDEST_SECTION_PITCH : WIDEST_ROW_PITCH;
  return steps.slice(1).every((step, at) => pitchOf(steps[at]!.phrases, step.phrases) < widest);
}

/** The lines of a head that stand above its first row of cells, from the nearest up. */
function headAbove(table: TextRow[], above: TextRow[], area: Area): TextRow[] {
  const whole = around(table.flatMap(({ phrases }) => phrases));
  const taken: TextRow[] = [];
  for (const row of above) {
    const [phrase, below] = [row.phrases[0]!, taken.at(-1) ?? table[0]!];
    const em = table[0]!.phrases[0]!.font.size;
    const isFramed = row.isInside && area.kind !== "aligned";
    const isTitle =
      phrase.font.size > TITLE_SCALE * em ||
      (!isFramed && Math.abs(centreOf(phrase) - centreOf(whole)) < OFF_CENTRE * em);
    if (row.kind === "prose" || isTitle || (area.kind === "grid" && !row.isInside)) break;
    if (!isFramed && pitchOf(row.phrases, below.phrases) > WIDEST_HEAD_PITCH) break;

    taken.push(row);
  }
  // What stands over the labels alone is a title, unless a head stands above it.
  return taken.slice(0, taken.findLastIndex(({ kind }) => kind === "value") + 1);
}

/** The lines below its last row of cells, with which those cells end. */
function tailBelow(table: TextRow[], below: TextRow[], area: Area): TextRow[] {
  const taken: TextRow[] = [];
  const isOfFigures = table.filter(hasAmounts).length > table.length / 3;
  for (const row of below) {
    const [phrase, above] = [row.phrases[0]!, taken.at(-1) ?? table.at(-1)!];
    const isFramed = row.isInside && area.kind === "ruled" && !isOfFigures;
    const isNear = area.kind !== "grid" && pitchOf(above.phrases, row.phrases) < WIDEST_LEADING;
    const endsCell = row.kind === "value" || /^\p{Ll}/u.test(phrase.words[0]!.text);
    if (row.kind === "prose" || !(isFramed || (isNear && endsCell))) break;
    taken.push(row);
  }
  return taken;
}

/** The phrases of each table that reaches into the area, and is no wider than it. */
export function tablesIn(area: Area, phrases: Line[]): Line[][] {
  const rows = classified(area, phrases);
  const tables: Array<{ start: number; end: number }> = [];
  for (const [at, row] of rows.entries()) {
    if (row.kind !== "cells" && !(row.isInside && area.kind === "grid")) continue;
    const open = tables.at(-1);
    if (
      open &&
      goesOn(
        rows.slice(Math.max(open.start, open.end - MAX_COMPARED_ROWS), open.end),
        rows.slice(open.end, at),
        row,
        area,
      )
    )
      open.end = at + 1;
    else tables.push({ start: at, end: at + 1 });
  }
  let free = rows.length;
  // From the bottom up, so that a line between two tables is first offered to the lower one's head.
  return tables.toReversed().flatMap(({ start, end }, at, all) => {
    const table = rows.slice(start, end);
    const head = headAbove(table, rows.slice(all[at + 1]?.end ?? 0, start).toReversed(), area);
    const tail = tailBelow(table, rows.slice(end, free), area);
    free = start - head.length;
    if (!table.some(({ isInside }) => isInside)) return [];
    return [[...head, ...table, ...tail].flatMap((row) => row.phrases)];
  });
}
