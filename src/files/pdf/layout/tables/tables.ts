// Takes a page's tables out of its phrases.

import type { Cell } from "../../../../document/model.ts";
import {
  type Box,
  around,
  centreOf,
  countBelow,
  holds,
  median,
  touches,
  widthOf,
} from "../geometry.ts";
import { cutAtGaps } from "../lines.ts";
import { textOf } from "../text.ts";
import type { Line, Word } from "../words.ts";
import { areasOf, fitted } from "./areas.ts";
import { cellsOf } from "./cells.ts";
import { channelsOf } from "./columns.ts";
import { isNumber } from "./phrases.ts";
import { RULE_SLACK, type Rules } from "./rules.ts";

export type Table = Box & { rows: Cell[][]; words: Word[] };

const MIN_PHRASES = 4;
const PHRASES_PER_RULE = 16;
const PROSE_WORDS = 4;
const PROSE_CHARS = 40;
const NEARLY_ALL = 0.85;
const FRAME_RULES = 2;
// Distances are in ems.
const UNDERLINE_DEPTH = 0.3;
/** The side of a box to tick is shorter. */
const SHORTEST_BORDER = 1.2;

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

const wordCount = (phrases: Line[]): number =>
  phrases.reduce((sum, { words }) => sum + words.length, 0);

/** Paragraphs, with a few lines between them that happen to keep to columns. */
function runsAcross(phrases: Line[]): boolean {
  const width = widthOf(around(phrases));
  const wide = phrases.filter((phrase) => widthOf(phrase) > NEARLY_ALL * width);
  return wordCount(wide) > wordCount(phrases) / 3;
}

/** Code, or a program's output, on a page of other type. Its spaces already align it. */
function isListing(phrases: Line[], { level }: Rules, page: Line[]): boolean {
  const fixed = phrases.filter(({ font }) => font.isFixed);
  return (
    level.length <= FRAME_RULES &&
    fixed.length > NEARLY_ALL * phrases.length &&
    page.some((phrase) => !phrase.font.isFixed && textOf(phrase).length > PROSE_CHARS)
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
    if (!isRuled && isProse(phrases)) continue;
    if (!start.isDrawn && (runsAcross(phrases) || isListing(phrases, rules, all))) continue;
    const rows = cellsOf(phrases, rules);
    if (rows.length === 0) continue;
    tables.push({ ...around(phrases), rows, words: phrases.flatMap(({ words }) => words) });
    rest = rest.filter((phrase) => !holds(area, phrase));
  }
  return { tables, rest };
}
