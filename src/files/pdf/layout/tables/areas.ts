// Where on a page a table may stand.

import { type Box, around, holds, median, overlapAcross, touches, widthOf } from "../geometry.ts";
import { cutAtGaps } from "../lines.ts";
import { type Line, isPageNumber, startsSmall } from "../words.ts";
import { alignedAreas } from "./aligned.ts";
import { channelsOf } from "./columns.ts";
import { textRowsOf } from "./phrases.ts";
import { RULE_SLACK, type Rules, gridsOf } from "./rules.ts";

export type Area = Box & { isDrawn?: boolean };

const MAX_AREAS = 40;
/** In points. Two tables of one width that are closer than this are one. */
const ROW_HEIGHT = 15;
const NARROWEST_TABLE = 100;
/** Each is compared with all text on its page. */
const MAX_LEVEL_RULES = 200;
const NEARLY_ALL = 0.85;
const MAX_LABEL_WORDS = 5;
const TITLE_SCALE = 1.25;
// Distances are in ems.
const OVERHANG = 3;
const TO_NEXT_ROW = 1.8;
const TO_NEXT_LINE = 0.8;

const within = (area: Box, phrases: Line[]): Line[] =>
  phrases.filter((phrase) => holds(area, phrase));

/** Grids with at least three cells. A frame or an underline is none. */
function drawnAreas(rules: Rules): Area[] {
  const grids = gridsOf(rules).filter((grid) => {
    const level = grid.level.filter((rule) => widthOf(rule) > widthOf(grid) / 3).length;
    const upright = grid.upright.filter(
      (rule) => rule.bottom - rule.top > (grid.bottom - grid.top) / 3,
    ).length;
    return (level - 1) * (upright - 1) >= 3;
  });
  return grids.map((grid) => ({ ...around([grid]), isDrawn: true }));
}

/** Whether the lines between two rules keep to columns. */
function isInColumns(band: Box, phrases: Line[]): boolean {
  const rows = textRowsOf(within(band, phrases));
  const single = rows.filter((row) => row.length === 1).flat();
  return (
    single.length <= (2 / 3) * rows.length &&
    single.every((phrase) => widthOf(phrase) < NEARLY_ALL * widthOf(band))
  );
}

/** Tables that have rules above, below and between their rows, but none down their sides. */
function ruledAreas(level: Box[], phrases: Line[]): Box[] {
  const ends = ({ left, right }: Box): string =>
    [left, right].map((x) => Math.round(x / (2 * RULE_SLACK))).join();
  const alike = Map.groupBy(
    level.filter((rule) => widthOf(rule) > NARROWEST_TABLE).slice(0, MAX_LEVEL_RULES),
    ends,
  );
  return [...alike.values()].flatMap((rules) => {
    const tables: Box[][] = [[]];
    for (const [at, rule] of rules.slice(1).entries()) {
      const band = around([rules[at]!, rule]);
      const isEmpty = within(band, phrases).length === 0;
      if (isEmpty ? band.bottom - band.top > ROW_HEIGHT : !isInColumns(band, phrases))
        tables.push([]);
      else if (!isEmpty) tables.at(-1)!.push(band);
    }
    // One band may be a whole page, between its head and its foot.
    return tables.filter((bands) => bands.length > 1).map(around);
  });
}

/** The engine's tables, ruled or aligned text, and the page's grids. Each may be a part of the same table. */
export function areasOf(phrases: Line[], seen: Box[], rules: Rules): Area[] {
  const drawn = drawnAreas(rules).slice(0, MAX_AREAS);
  const isUndrawn = (box: Box): boolean => !drawn.some((grid) => holds(grid, box));
  const undrawn = phrases.filter(isUndrawn).flatMap(cutAtGaps);
  const ruled = ruledAreas(rules.level.filter(isUndrawn), undrawn);
  let areas: Area[] = [];
  for (const box of [
    ...[...seen, ...ruled, ...alignedAreas(undrawn)].slice(0, MAX_AREAS),
    ...drawn,
  ]) {
    const isAsWide = (area: Box): boolean =>
      Math.abs(area.left - box.left) + Math.abs(area.right - box.right) < 2 * RULE_SLACK;
    const meets = (area: Box): boolean =>
      touches(area, box, isAsWide(area) ? ROW_HEIGHT : -RULE_SLACK);
    areas = [
      ...areas.filter((area) => !meets(area)),
      { ...box, ...around([box, ...areas.filter(meets)]) },
    ];
  }
  return areas.toSorted((a, b) => a.top - b.top);
}

/** Leaves out a title above the table, or the end of a paragraph. */
function withoutLead(area: Area, phrases: Line[]): Box {
  const rows = textRowsOf(within(area, phrases));
  const size = median(rows.flat().map(({ font }) => font.size));
  const isLead = ({ font, words }: Line): boolean =>
    font.size > TITLE_SCALE * size || (!area.isDrawn && words.length > MAX_LABEL_WORDS);
  const start = rows.findIndex((row) => row.flatMap(cutAtGaps).length > 1 || !isLead(row[0]!));
  return around(start > 0 ? rows.slice(start).flat() : [area, ...rows.flat()]);
}

/** Whether a line above or below a table keeps to its columns, as a header does. */
function fits(row: Line[], table: Box, channels: number[]): boolean {
  const [box, em] = [around(row), row[0]!.font.size];
  if (box.left < table.left - OVERHANG * em || box.right > table.right + OVERHANG * em)
    return false;
  const crossing = row.filter(({ left, right }) =>
    channels.some((x) => left < x - em && right > x + em),
  );
  if (row.length > 1)
    return crossing.length <= row.length / 3 && touches(box, table, TO_NEXT_ROW * em);
  return (
    crossing.length === 0 &&
    box.left > channels[0]! &&
    !isPageNumber(row[0]!) &&
    !(box.top < table.top && startsSmall(row[0]!)) &&
    touches(box, table, TO_NEXT_LINE * em)
  );
}

/** The whole of the table that stands about in this area. */
export function fitted(area: Area, phrases: Line[]): Box {
  let table = withoutLead(area, phrases);
  const channels = channelsOf(within(table, phrases).flatMap(cutAtGaps));
  const outside = phrases.filter(
    (phrase) => overlapAcross(phrase, area) > 0 && !holds(area, phrase),
  );
  const rows = textRowsOf(outside);
  const isAbove = (row: Line[]): boolean => row[0]!.top < area.top;
  for (const side of [rows.filter(isAbove).toReversed(), rows.filter((row) => !isAbove(row))]) {
    for (const row of side) {
      if (!fits(row.flatMap(cutAtGaps), table, channels)) break;
      table = around([table, ...row]);
    }
  }
  return table;
}
