// Finds a page's tables: where the engine saw one, and where the page draws a grid.

import type { Cell } from "../../../document/model.ts";
import { cellsOf, channelsOf, isNumber, textRowsOf } from "./cells.ts";
import {
  type Box,
  across,
  around,
  clusters,
  holds,
  median,
  overlapAcross,
  touches,
  widthOf,
} from "./geometry.ts";
import { cutAtGaps } from "./lines.ts";
import { RULE_SLACK, type Rules, gridsOf } from "./rules.ts";
import { textOf } from "./text.ts";
import { type Line, type Word, isPageNumber } from "./words.ts";

export type Table = Box & { rows: Cell[][]; words: Word[] };

const MAX_TABLES = 40;
/** In points. Two tables of one width that are closer than this are one. */
const ROW_HEIGHT = 15;

/** Takes in a column of short labels on either side, such as the names of the rows. */
function widened(area: Box, phrases: Line[]): Box {
  const rows = textRowsOf(phrases.filter((phrase) => holds(area, phrase)));
  const columnsIn = (side: Box): Line[][] =>
    clusters(
      phrases.filter((phrase) => holds(side, phrase)),
      across,
      0,
    );
  const isLabel = (label: Line): boolean =>
    label.words.length <= 5 && rows.some((row) => Math.abs(row[0]!.bottom - label.bottom) < 1);
  const sides = [
    columnsIn({ ...area, left: -Infinity, right: area.left }).at(-1),
    columnsIn({ ...area, left: area.right, right: Infinity })[0],
  ];
  const columns = sides.filter(
    (labels = []) => labels.length >= Math.max(3, 0.4 * rows.length) && labels.every(isLabel),
  );
  return around([area, ...columns.flatMap((labels) => labels!)]);
}

/** Leaves a title in other type out, and takes in the lines above and below that keep to the columns. */
function fitted(area: Box, phrases: Line[]): Box {
  const own = textRowsOf(phrases.filter((phrase) => holds(area, phrase)));
  const size = median(own.flat().map(({ font }) => font.size));
  const isTitle = ([first, second]: Line[]): boolean => !second && first!.font.size > 1.25 * size;
  const kept = own.slice(own.findIndex((row) => !isTitle(row))).flat();
  const channels = channelsOf(kept.flatMap(cutAtGaps));
  let box = kept.length === own.flat().length ? around([area, ...kept]) : around(kept);
  const fits = (whole: Line[]): boolean => {
    const row = whole.flatMap(cutAtGaps);
    const em = row[0]!.font.size;
    const crossing = row.filter((phrase) =>
      channels.some((x) => phrase.left < x - em && phrase.right > x + em),
    );
    const line = around(row);
    const isWithin = line.left > box.left - 3 * em && line.right < box.right + 3 * em;
    const isInLine =
      row.length > 1
        ? crossing.length <= row.length / 3
        : crossing.length === 0 && line.left > channels[0]! && !isPageNumber(row[0]!);
    return isWithin && isInLine && touches(line, box, (row.length > 1 ? 1.8 : 0.8) * em);
  };
  const rows = textRowsOf(
    phrases.filter((phrase) => overlapAcross(phrase, area) > 0 && !holds(area, phrase)),
  );
  const [above, below] = [
    rows.filter((row) => row[0]!.top < area.top),
    rows.filter((row) => row[0]!.top >= area.top),
  ];
  for (const side of [above.toReversed(), below]) {
    for (const row of side) {
      if (!fits(row)) break;
      box = around([box, ...row]);
    }
  }
  return box;
}

/** A chart's scale: its first column counts down to zero in even steps. */
function isChart(phrases: Line[]): boolean {
  const columns = clusters(phrases, across, 0);
  const scale = textRowsOf(columns[0]!).map(([label]) =>
    Number(textOf(label!).replace(/[,%$]/g, "")),
  );
  const steps = scale.slice(1).map((number, at) => (scale[at]! - number).toPrecision(4));
  return (
    steps.length >= 3 && new Set(steps).size === 1 && Number(steps[0]) > 0 && scale.includes(0)
  );
}

/** Columns of running text, none of which holds labels or figures. */
function isProse(phrases: Line[]): boolean {
  const columns = clusters(
    phrases.filter((phrase) => /\p{L}{2}/u.test(textOf(phrase))),
    across,
    0,
  );
  const figures = phrases.filter(isNumber).length;
  return (
    figures < phrases.length / 5 &&
    columns.length > 1 &&
    columns.every((column) => median(column.map(({ words }) => words.length)) >= 4)
  );
}

/** Charts also have text in rows and columns, but most of their places are empty. */
function isTable(rows: Cell[][]): boolean {
  const isFilled = ({ blocks }: Cell): boolean => blocks.length > 0;
  const records = rows.filter((row) => row.filter(isFilled).length >= 2);
  const cells = rows.flat();
  return (
    records.length >= Math.max(2, rows.length / 3) &&
    cells.filter(isFilled).length >= 0.3 * cells.length
  );
}

/** The engine may see a part of a ruled table, or see it as several. */
function areasOf(seen: Box[], rules: Rules): Box[] {
  const grids = gridsOf(rules).filter((grid) => {
    const level = grid.level.filter((rule) => widthOf(rule) > widthOf(grid) / 3).length;
    const upright = grid.upright.filter(
      (rule) => rule.bottom - rule.top > (grid.bottom - grid.top) / 3,
    ).length;
    return level >= 2 && upright >= 2 && level + upright >= 6;
  });
  let areas: Box[] = [];
  for (const box of [...seen, ...grids].slice(0, MAX_TABLES)) {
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

/** `seen` are the engine's tables. Gives the tables, and the phrases that are in none. */
export function takeTables(
  phrases: Line[],
  seen: Box[],
  rules: Rules,
): { tables: Table[]; rest: Line[] } {
  const tables: Table[] = [];
  let rest = phrases;
  for (const start of areasOf(seen, rules)) {
    if (rest.filter((phrase) => holds(start, phrase)).length < 4) continue;
    const area = fitted("level" in start ? start : widened(start, rest), rest);
    const inside = rest.filter((phrase) => holds(area, phrase)).flatMap(cutAtGaps);
    const isNear = (rule: Box): boolean => touches(rule, area, RULE_SLACK);
    const isUnderline = (rule: Box): boolean =>
      inside.some(
        (phrase) =>
          Math.abs(rule.top - phrase.bottom) < 0.3 * phrase.font.size &&
          rule.left > phrase.left - 1.5 &&
          rule.right < phrase.right + 3,
      );
    const level = rules.level.filter((rule) => isNear(rule) && !isUnderline(rule));
    const size = median(inside.map(({ font }) => font.size));
    // A shorter one is the side of a box to tick.
    const upright = rules.upright.filter(
      (rule) => isNear(rule) && rule.bottom - rule.top > 1.4 * size,
    );
    if (isChart(inside) || (level.length < 2 && isProse(inside))) continue;
    const rows = cellsOf(inside, { level, upright });
    if (!isTable(rows)) continue;
    tables.push({ ...around(inside), rows, words: inside.flatMap(({ words }) => words) });
    rest = rest.filter((phrase) => !holds(area, phrase));
  }
  return { tables, rest };
}
