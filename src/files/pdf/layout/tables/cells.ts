// Makes the cells of a table from its phrases.

import type { Cell } from "../../../../document/model.ts";
import { type Box, around, centreOf, clusters, middleOf } from "../geometry.ts";
import { markerOf } from "../paragraphs.ts";
import { runsOf } from "../text.ts";
import { type Line, lineOf, startsSmall } from "../words.ts";
import { type Columns, type Placed, inColumns } from "./columns.ts";
import { isNumber, textRowsOf } from "./phrases.ts";
import { type Row, cannotContinue, rowsOf } from "./rows.ts";
import type { Rules } from "./rules.ts";

type Draft = Columns & { phrases: Placed[] };

/** In ems. */
const WIDEST_LEADING = 1.2;
const FILLED_SHARE = 0.3;

function draftsOf({ phrases: row }: Row): Draft[] {
  // A long line may reach into the column of a figure, which still has a cell of its own.
  const figures = new Set(row.filter(isNumber).map(({ first, last }) => first === last && first));
  for (const phrase of row)
    for (let column = phrase.first; column < phrase.last; column++)
      if (figures.has(column + 1)) phrase.last = column;
  return clusters(row, ({ first, last }) => [first, last], 0).map((phrases) => ({
    first: phrases[0]!.first,
    last: phrases.reduce((most, { last }) => Math.max(most, last), 0),
    phrases,
  }));
}

/** Whether these are the lines of one cell, which spans a rule in the columns beside it. */
function spansRule(above: Draft, draft: Draft, row: Row, level: Box[]): boolean {
  const start = draft.phrases[0]!;
  if (!row.followsRule || above.last !== draft.last) return false;
  if (above.phrases.every(isNumber)) return false;
  if (row.phrases.some(isNumber) && !startsSmall(start)) return false;
  const [upper, lower] = [around(above.phrases), around(draft.phrases)];
  const parts = (rule: Box): boolean =>
    rule.top > middleOf(upper) &&
    rule.top < middleOf(lower) &&
    rule.left < centreOf(lower) &&
    rule.right > centreOf(lower);
  return (
    lower.top - upper.bottom <= WIDEST_LEADING * start.font.size &&
    !level.some(parts) &&
    !cannotContinue(above.phrases, draft.phrases)
  );
}

function cellOf({ first, last, phrases }: Draft): Cell {
  const lines = textRowsOf(phrases).map((row) => lineOf(row.flatMap(({ words }) => words)));
  const runs = runsOf(lines, (_, next) => markerOf(next) !== undefined);
  return { blocks: [{ kind: "paragraph", runs }], colspan: last - first + 1 };
}

function withEmptyCells(drafts: Draft[], columns: number): Cell[] {
  const empty = (length: number): Cell[] => Array.from({ length }, () => ({ blocks: [] }));
  const endOf = (draft: Draft | undefined): number => (draft ? draft.last + 1 : 0);
  const cells = drafts.flatMap((draft, at) => [
    ...empty(draft.first - endOf(drafts[at - 1])),
    cellOf(draft),
  ]);
  return [...cells, ...empty(columns - endOf(drafts.at(-1)))];
}

/** None if most places would be empty, as in a drawing with scattered labels. */
export function cellsOf(text: Line[], { level, upright }: Rules): Cell[][] {
  const { phrases, count } = inColumns(text, upright);
  const lastInColumn: Draft[] = [];
  const rows = rowsOf(phrases, level)
    .map((row) =>
      draftsOf(row).filter((draft) => {
        const above = lastInColumn[draft.first];
        const goesOn = above && spansRule(above, draft, row, level);
        if (goesOn) for (const phrase of draft.phrases) above.phrases.push(phrase);
        else lastInColumn[draft.first] = draft;
        return !goesOn;
      }),
    )
    .filter((drafts) => drafts.length > 0);

  const filled = rows.flat().reduce((sum, { first, last }) => sum + last - first + 1, 0);
  const records = rows.filter((drafts) => drafts.length >= 2).length;
  const isFramed = upright.length > count;
  const isTable =
    records >= Math.max(2, isFramed ? 0 : rows.length / 3) &&
    filled >= FILLED_SHARE * rows.length * count;
  return isTable ? rows.map((drafts) => withEmptyCells(drafts, count)) : [];
}
