// Takes a page's tables out of its phrases.

import type { Cell } from "../../../../document/model.ts";
import { type Box, around, holds, median, touches, widthOf } from "../geometry.ts";
import { RULE_SLACK, type Rules } from "../rules.ts";
import { type Font, type Line, type Word, mainFont, withoutWords } from "../words.ts";
import { gutterOf } from "./aligned.ts";
import { type Area, areasOf } from "./areas.ts";
import { cellPhrasesOf, withoutLeader } from "./cell-phrases.ts";
import { bodyCells, headCells } from "./cells.ts";
import { type Placed, inColumns } from "./columns.ts";

import { headOf, isHead, titleRowCount } from "./head.ts";
import { isPlausible } from "./plausible.ts";
import { rowsOf } from "./rows.ts";
import { extentsOf } from "./width.ts";

export type Table = Box & {
  /** Each has a cell for every column. */
  rows: Cell[][];
  /** The box around each column's text. */
  columns: Box[];
  /** Whether its first row is surely a head. Without one, it may continue a table on the page before. */
  hasHead: boolean;
  font: Font;
  /** Of its text. */
  length: number;
};

const MIN_PHRASES = 3;
/** Areas times phrases, since each area is compared with all text on its page. */
const MAX_COMPARISONS = 30_000;
/** The densest real pages have a fifth of this. */
const MAX_PHRASES = 10_000;
// Distances are in ems.
const UNDERLINE_DEPTH = 0.3;
/** The side of a box to tick is shorter. */
const SHORTEST_BORDER = 1.2;

function rulesAmong(phrases: Line[], { level, upright, shadeEdges }: Rules): Rules {
  const [area, em] = [around(phrases), median(phrases.map(({ font }) => font.size))];
  const isNear = (rule: Box): boolean => touches(rule, area, em);
  const marks = (rule: Box, { left, top, right, bottom }: Line): boolean =>
    rule.top > top &&
    rule.top < bottom + UNDERLINE_DEPTH * em &&
    rule.left > left - RULE_SLACK / 2 &&
    rule.right < right + RULE_SLACK;
  return {
    level: level.filter((rule) => isNear(rule) && !phrases.some((phrase) => marks(rule, phrase))),
    upright: upright.filter(
      (rule) => isNear(rule) && rule.bottom - rule.top > SHORTEST_BORDER * em,
    ),
    shadeEdges: shadeEdges.filter((edge) => isNear(edge) && widthOf(edge) > widthOf(area) / 2),
  };
}

function columnBoxes(phrases: Placed[], borders: number[]): Box[] {
  const whole = around(phrases);
  const own = Map.groupBy(phrases, ({ first, last }) => (first === last ? first : -1));
  return [whole.left, ...borders].map((left, at) =>
    around(own.get(at) ?? [{ ...whole, left, right: borders[at] ?? whole.right }]),
  );
}

function tableOf(text: Line[], { kind }: Area, pageRules: Rules, page: Line[]): Table | undefined {
  const rules = rulesAmong(text, pageRules);
  const { phrases, borders } = inColumns(text.flatMap(withoutLeader), rules.upright);
  const found = rowsOf(phrases, [...rules.level, ...rules.shadeEdges], kind === "grid");
  if (!isPlausible(found, borders.length + 1, kind, page)) return undefined;
  const frame = { ...rules, columns: columnBoxes(phrases, borders) };
  const rows = found.slice(titleRowCount(found, frame));
  const top = rows.length < found.length ? around(rows[0]!.phrases).top : -Infinity;
  const own = text.filter((phrase) => phrase.bottom > top);
  const head = headOf(rows, frame);
  const words = own.flatMap((phrase) => phrase.words);
  return {
    ...around(own),
    rows: [
      headCells(head.phrases, frame),
      ...bodyCells(rows.slice(head.rowCount), frame, kind === "grid"),
    ],
    columns: frame.columns,
    hasHead: isHead(head.phrases, rows.slice(head.rowCount)),
    font: mainFont(words),
    length: words.reduce((sum, word) => sum + word.text.length, 0),
  };
}

/** `seen` are the engine's tables. `rest` are the phrases that are in no table. */
export function takeTables(
  all: Line[],
  seen: Box[],
  rules: Rules,
): { tables: Table[]; rest: Line[] } {
  const tables: Table[] = [];
  const taken = new Set<Word>();
  let free = cellPhrasesOf(all);
  if (free.length > MAX_PHRASES) return { tables, rest: all };
  const gutter = gutterOf(all);
  let triesLeft = MAX_COMPARISONS / free.length;
  for (const area of areasOf(free, seen, rules, gutter)) {
    if (free.filter((phrase) => holds(area, phrase)).length < MIN_PHRASES) continue;
    if (--triesLeft < 0) break;
    for (const text of extentsOf(area, free, gutter)) {
      const table = tableOf(text, area, rules, all);

      if (!table) continue;
      tables.push(table);
      for (const { words, bottom } of text)
        if (bottom > table.top) for (const word of words) taken.add(word);
    }
    free = free.filter(({ words }) => !taken.has(words[0]!));
  }
  return { tables, rest: withoutWords(all, taken) };
}
