// Takes a page's tables out of its phrases.

import type { Cell } from "../../../../document/model.ts";
import {
  type Box,
  across,
  around,
  centreOf,
  clusters,
  countBelow,
  holds,
  median,
  touches,
} from "../geometry.ts";
import { cutAtGaps } from "../lines.ts";
import { textOf } from "../text.ts";
import type { Line, Word } from "../words.ts";
import { areasOf, fitted } from "./areas.ts";
import { cellsOf } from "./cells.ts";
import { channelsOf } from "./columns.ts";
import { isNumber, textRowsOf } from "./phrases.ts";
import { RULE_SLACK, type Rules } from "./rules.ts";

export type Table = Box & { rows: Cell[][]; words: Word[] };

const MIN_PHRASES = 4;
const PHRASES_PER_RULE = 16;
const PROSE_WORDS = 4;
// Distances are in ems.
const UNDERLINE_DEPTH = 0.3;
/** The side of a box to tick is shorter. */
const SHORTEST_BORDER = 1.2;

/** A chart has a scale: its first column counts down to zero in even steps. */
function isChart(phrases: Line[]): boolean {
  const [labels = []] = clusters(phrases, across, 0);
  const scale = textRowsOf(labels).map(([label]) => Number(textOf(label!).replace(/[,%$]/g, "")));
  const steps = scale.slice(1).map((number, at) => (scale[at]! - number).toPrecision(4));
  return (
    steps.length >= 3 && new Set(steps).size === 1 && Number(steps[0]) > 0 && scale.includes(0)
  );
}

/** Columns of running text, none of which holds labels or figures. */
function isProse(phrases: Line[]): boolean {
  const worded = phrases.filter((phrase) => /\p{L}{2}/u.test(textOf(phrase)));
  const channels = channelsOf(worded);
  const columns = [
    ...Map.groupBy(worded, (phrase) => countBelow(channels, centreOf(phrase))).values(),
  ];
  const runsOn = (column: Line[]): boolean =>
    median(column.map(({ words }) => words.length)) >= PROSE_WORDS;
  return (
    phrases.filter(isNumber).length < phrases.length / 5 &&
    columns.length > 1 &&
    columns.every(runsOn)
  );
}

function rulesIn(area: Box, phrases: Line[], { level, upright }: Rules): Rules {
  const em = median(phrases.map(({ font }) => font.size));
  const isNear = (rule: Box): boolean => touches(rule, area, RULE_SLACK);
  const underlines = (rule: Box, { left, right, bottom }: Line): boolean =>
    Math.abs(rule.top - bottom) < UNDERLINE_DEPTH * em &&
    rule.left > left - RULE_SLACK / 2 &&
    rule.right < right + RULE_SLACK;
  return {
    level: level.filter(
      (rule) => isNear(rule) && !phrases.some((phrase) => underlines(rule, phrase)),
    ),
    upright: upright.filter(
      (rule) => isNear(rule) && rule.bottom - rule.top > SHORTEST_BORDER * em,
    ),
  };
}

/** `seen` are the engine's tables. `rest` are the phrases that are in no table. */
export function takeTables(
  all: Line[],
  seen: Box[],
  pageRules: Rules,
): { tables: Table[]; rest: Line[] } {
  const tables: Table[] = [];
  let rest = all;
  for (const start of areasOf(all, seen, pageRules)) {
    if (rest.filter((phrase) => holds(start, phrase)).length < MIN_PHRASES) continue;
    const area = fitted(start, rest);
    const phrases = rest.filter((phrase) => holds(area, phrase)).flatMap(cutAtGaps);
    const rules = rulesIn(area, phrases, pageRules);
    const isRuled = start.isDrawn ?? rules.level.length > 1 + phrases.length / PHRASES_PER_RULE;
    if (isChart(phrases) || (!isRuled && isProse(phrases))) continue;
    const rows = cellsOf(phrases, rules);
    if (rows.length === 0) continue;
    tables.push({ ...around(phrases), rows, words: phrases.flatMap(({ words }) => words) });
    rest = rest.filter((phrase) => !holds(area, phrase));
  }
  return { tables, rest };
}
