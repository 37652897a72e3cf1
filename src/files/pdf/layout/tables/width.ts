// How wide a table is. An area may leave out some of its columns, or take in the text beside it.

import {
  type Box,
  around,
  centreOf,
  holds,
  middleOf,
  overlapAcross,
  touches,
  widthOf,
} from "../geometry.ts";
import { type Line, startsSmall } from "../words.ts";
import type { Gutter } from "./aligned.ts";
import type { Area } from "./areas.ts";
import { bordersOf } from "./columns.ts";
import { tablesIn } from "./extent.ts";
import { isAmount } from "./figures.ts";
import { isProse, textRowsOf } from "./text-rows.ts";

/** The share of an area's rows that must go on beside it for the table to be wider. */
const MOST_ROWS = 0.7;
/** In ems, from a baseline to the capitals of the next paragraph. */
const TO_NEXT_PARAGRAPH = 2;

/** Rules may underline only a table's figures, and leave out its labels. */
function widened(area: Box, phrases: Line[], gutter: Gutter | undefined): Box {
  const level = phrases.filter(
    (phrase) => middleOf(phrase) > area.top && middleOf(phrase) < area.bottom,
  );
  const all = textRowsOf(level).filter((row) => row.some((phrase) => holds(area, phrase)));
  const records = all.filter((row) =>
    row.some((phrase) => holds(area, phrase) && isAmount(phrase)),
  );
  const rows = records.length > 0 ? records : all;
  const isAcrossGutter = (phrase: Line): boolean =>
    gutter !== undefined && centreOf(phrase) < gutter.x !== centreOf(area) < gutter.x;
  const sides = [
    (phrase: Line): boolean => centreOf(phrase) < area.left,
    (phrase: Line): boolean => centreOf(phrase) > area.right,
  ].flatMap((isOnSide) => {
    const isBeside = (phrase: Line): boolean => isOnSide(phrase) && !isAcrossGutter(phrase);
    const beside = rows.map((row) => row.filter(isBeside)).filter((row) => row.length > 0);
    const readsOn = beside.filter(([first]) => startsSmall(first!)).length > beside.length / 2;
    const share = beside.flat().every(isAmount) ? 0.5 : MOST_ROWS;
    return beside.length >= share * rows.length && !readsOn ? beside.flat() : [];
  });
  return around([area, ...sides]);
}

/** Leaves out a first column of prose. A last one may hold descriptions, unless it goes on past the table. */
function narrowed(table: Line[], phrases: Line[]): Box {
  const borders = bordersOf(textRowsOf(table));
  const [whole, own] = [around(table), new Set(table)];
  const isRunningText = (isInColumn: (phrase: Line) => boolean, isFirst: boolean): boolean => {
    const column = table.filter(isInColumn);
    if (column.length === 0 || !isProse(column)) return false;
    const box = around(column);
    return (
      isFirst ||
      phrases.some(
        (phrase) =>
          !own.has(phrase) &&
          isInColumn(phrase) &&
          overlapAcross(phrase, box) > MOST_ROWS * widthOf(box) &&
          touches(phrase, box, TO_NEXT_PARAGRAPH * phrase.font.size),
      )
    );
  };
  return {
    ...whole,
    left: isRunningText(({ right }) => right < borders[0]!, true) ? borders[0]! : whole.left,
    right: isRunningText(({ left }) => left > borders.at(-1)!, false)
      ? borders.at(-1)!
      : whole.right,
  };
}

/** The phrases of each table that reaches into the area. */
export function extentsOf(area: Area, phrases: Line[], gutter: Gutter | undefined): Line[][] {
  const tables = tablesIn(area, phrases);
  if (area.kind === "grid") return tables;
  const found = tables.length > 0 ? around(tables.flat()) : area;
  const narrow =
    area.kind === "aligned" && tables.length > 0 ? narrowed(tables.flat(), phrases) : found;
  if (widthOf(narrow) < widthOf(found))
    return tablesIn({ ...area, left: narrow.left, right: narrow.right }, phrases);
  const wide = widened(found, phrases, gutter);
  if (widthOf(wide) === widthOf(found)) return tables;
  const { left, right } = around([area, wide]);
  return tablesIn({ ...area, left, right }, phrases);
}
