// Where on a page a table may stand.

import { type Box, around, centreOf, holds, middleOf, touches, widthOf } from "../geometry.ts";
import { RULE_SLACK, type Rules } from "../rules.ts";
import type { Line } from "../words.ts";
import { type Gutter, alignedAreas } from "./aligned.ts";
import { textRowsOf, withOffsetNeighbours } from "./text-rows.ts";

/** What shows it: rules that cross, level rules alone, or only how its text is set. */
export type Area = Box & { kind: "grid" | "ruled" | "aligned" };

const MAX_AREAS = 60;
/** In points. An empty band that is higher parts two tables. */
const ROW_HEIGHT = 15;
const NARROWEST_TABLE = 80;
/** Each is compared with all text on its page. */
const MAX_LEVEL_RULES = 200;
const NEARLY_ALL = 0.85;

/** The groups of rules that cross or meet. */
function groupsOf({ level, upright }: Rules): Box[][] {
  const left = new Set([...upright, ...level]);
  const isLevel = new Set(level);
  const groups: Box[][] = [];
  for (const first of upright) {
    if (!left.delete(first)) continue;
    const group = [first];
    for (const rule of group) {
      for (const other of isLevel.has(rule) ? upright : level)
        if (touches(rule, other, RULE_SLACK) && left.delete(other)) group.push(other);
    }
    groups.push(group);
  }
  return groups;
}

/** A grid has rules inside it, both ways. A frame has none. */
function gridAreas(rules: Rules): Box[] {
  return groupsOf(rules).flatMap((group) => {
    const grid = around(group);
    const inner = group.filter(
      (rule) =>
        Math.min(centreOf(rule) - grid.left, grid.right - centreOf(rule)) > 2 * RULE_SLACK &&
        Math.min(middleOf(rule) - grid.top, grid.bottom - middleOf(rule)) > 2 * RULE_SLACK,
    );
    const level = inner.filter((rule) => widthOf(rule) > widthOf(grid) / 3);
    const upright = inner.filter((rule) => rule.bottom - rule.top > 2 * RULE_SLACK);
    return level.length > 0 && upright.length > 0 ? grid : [];
  });
}

/** Whether the lines between two rules keep to columns, or are one short line, as a row's title is. */
function isInColumns(band: Box, phrases: Line[]): boolean {
  const rows = withOffsetNeighbours(textRowsOf(phrases));
  return (
    (rows.length === 1 || rows.some((row) => row.length > 1)) &&
    phrases.every((phrase) => widthOf(phrase) < NEARLY_ALL * widthOf(band))
  );
}

/** Tables that have rules of one width above, below or between their rows. */
function ruledAreas(level: Box[], phrases: Line[]): Box[] {
  const long = level.filter((rule) => widthOf(rule) > NARROWEST_TABLE).slice(0, MAX_LEVEL_RULES);
  const isAsWide = (a: Box, b: Box): boolean =>
    Math.abs(a.left - b.left) + Math.abs(a.right - b.right) < 2 * RULE_SLACK;
  const alike = Map.groupBy(long, (rule) => long.find((other) => isAsWide(rule, other)));
  return [...alike.values()].flatMap((group) => {
    const rules = group.toSorted((a, b) => a.top - b.top);
    const tables: Box[][] = [[]];
    for (const [at, rule] of rules.slice(1).entries()) {
      const band = around([rules[at]!, rule]);
      const inside = phrases.filter((phrase) => holds(band, phrase));
      const isEmpty = inside.length === 0;
      if (isEmpty ? band.bottom - band.top > ROW_HEIGHT : !isInColumns(band, inside))
        tables.push([]);
      else if (!isEmpty) tables.at(-1)!.push(band);
    }
    // One band may be a whole page, between its head and its foot.
    return tables.filter((bands) => bands.length > 1).map(around);
  });
}

/** The surest first. Several may show the same table. `seen` are the engine's tables. */
export function areasOf(phrases: Line[], seen: Box[], rules: Rules, gutter?: Gutter): Area[] {
  const ruled = ruledAreas([...rules.level, ...rules.shadeEdges], phrases);
  const of = (kind: Area["kind"], boxes: Box[]): Area[] =>
    boxes.slice(0, MAX_AREAS).map((box) => ({ ...box, kind }));
  return [
    ...of("grid", gridAreas(rules)),
    ...of(
      "ruled",
      ruled.toSorted((a, b) => widthOf(b) - widthOf(a)),
    ),
    ...of("aligned", alignedAreas(phrases, gutter)),
    ...of("aligned", seen),
  ];
}
