// Makes the cells of a table from its rows of phrases.

import type { Cell } from "../../../../document/model.ts";
import { type Box, centreOf, clusters, middleOf } from "../geometry.ts";
import { markerOf } from "../paragraphs.ts";
import { runsOf } from "../text.ts";
import { type Line, type Word, lineOf, startsSmall } from "../words.ts";
import type { Columns, Placed } from "./columns.ts";
import { isAmount, isFigure } from "./figures.ts";
import type { Row } from "./rows.ts";
import { type Frame, drawnSpan } from "./spans.ts";
import { textRowsOf } from "./text-rows.ts";

type Draft = Columns & { phrases: Placed[]; rowspan: number };

/** In ems, from a baseline to the capitals below it. */
const WIDEST_LEADING = 1.2;
const MAX_REPEATED_WORDS = 12;

/** An amount is written as in a sentence: "$ ( 1.5 ) %" gives "$(1.5)%". */
function closedUp(phrase: Line): Word[] {
  if (phrase.words.length === 1 || !isFigure(phrase)) return phrase.words;
  const words: Word[] = [];
  for (const word of phrase.words) {
    const last = words.at(-1);
    const isOpen = last && /^\P{N}*[\p{Sc}(]$/u.test(last.text) && words.length === 1;
    if (last && !last.raised && (isOpen || /^[)%]+$/.test(word.text)))
      words[words.length - 1] = { ...word, left: last.left, text: last.text + word.text };
    else words.push(word);
  }
  return words;
}

function cellOf(phrases: Placed[]): Cell {
  const lines = textRowsOf(phrases).map((row) => lineOf(row.flatMap(closedUp)));
  const runs = runsOf(lines, (_, next) => markerOf(next) !== undefined);
  return { blocks: lines.length > 0 ? [{ kind: "paragraph", runs }] : [] };
}

function draftsOf({ phrases: row }: Row, frame: Frame): Draft[] {
  // A long line may reach into the column of another, which still has a cell of its own.
  const starts = new Set(row.map(({ first }) => first));
  for (const phrase of row) {
    if (isAmount(phrase)) phrase.first = phrase.last = columnOfAmount(phrase, frame);
    for (let column = phrase.first; column < phrase.last; column++)
      if (starts.has(column + 1)) phrase.last = column;
  }
  // The title of some rows may be centred in a cell that spans the table.
  if (row.length === 1 && !isFigure(row[0]!))
    Object.assign(row[0]!, drawnSpan(row[0]!, row, frame));
  return clusters(row, ({ first, last }) => [first, last], 0).map((phrases) => ({
    first: phrases[0]!.first,
    last: phrases.reduce((most, { last }) => Math.max(most, last), 0),
    phrases,
    rowspan: 1,
  }));
}

/** Its currency may stand far to its left, so its digits tell its column. */
function columnOfAmount({ first, last, words }: Placed, { columns }: Frame): number {
  const digits = centreOf(words.find(({ text }) => /\d/.test(text)) ?? words.at(-1)!);
  let column = first;
  while (column < last && digits > (columns[column]!.right + columns[column + 1]!.left) / 2)
    column++;
  return column;
}

/** Whether the rule between two rows stops short of a column. */
function isOpenBetween(above: Box, below: Box, column: Box, { level, shadeEdges }: Frame): boolean {
  const parts = (rule: Box): boolean =>
    rule.top > above.top &&
    rule.top < below.bottom &&
    rule.left < centreOf(column) &&
    rule.right > centreOf(column);
  return !level.some(parts) && !shadeEdges.some(parts);
}

function readsOn(above: Draft, below: Draft, isGrid: boolean): boolean {
  const [last, next] = [above.phrases.at(-1)!, below.phrases[0]!];
  return (
    above.last === below.last &&
    next.top - last.bottom <= WIDEST_LEADING * next.font.size &&
    !isFigure(last) &&
    !isFigure(next) &&
    (isGrid || startsSmall(next))
  );
}

/** Joins the parts of cells that span rows, which the rules beside them had cut. */
function joinSpans(rows: Row[], drafts: Draft[][], frame: Frame, isGrid: boolean): void {
  const lowest = rows.map(({ phrases }) => Math.max(...phrases.map(middleOf)));
  const highest = rows.map(({ phrases }) => Math.min(...phrases.map(middleOf)));
  const lineAt = (y: number): Box => ({ left: 0, right: 0, top: y, bottom: y });
  for (const [first, column] of frame.columns.entries()) {
    let start = 0;
    let open: Draft | undefined;
    for (const [at, row] of drafts.entries()) {
      const draft = row.find((other) => other.first <= first && other.last >= first);
      const isOpen =
        at > 0 &&
        rows[at]!.followsRule &&
        isOpenBetween(lineAt(lowest[at - 1]!), lineAt(highest[at]!), column, frame);
      const isWide = draft && draft.first < draft.last;
      if (!isOpen || isWide || (open && draft && !readsOn(open, draft, isGrid))) {
        [start, open] = isWide ? [at + 1, undefined] : [at, draft];
        continue;
      }
      if (draft && (open || isGrid)) {
        row.splice(row.indexOf(draft), 1);
        if (open) open.phrases.push(...draft.phrases);
        else drafts[start]!.push(draft);
      }
      open ??= draft;
      if (open && isGrid) open.rowspan = at - start + 1;
    }
  }
}

export function bodyCells(rows: Row[], frame: Frame, isGrid: boolean): Cell[][] {
  const drafts = rows.map((row) => draftsOf(row, frame));
  joinSpans(rows, drafts, frame, isGrid);
  // A label is repeated in the rows that it spans, so that each can be read alone. A figure would count twice.
  const spanning: Array<{ cell: Cell; until: number } | undefined> = [];
  return drafts.flatMap((row, at) => {
    const cells = frame.columns.map((_, column): Cell => {
      const draft = row.find(({ first }) => first === column);
      const above = spanning[column];
      if (!draft) return above && at < above.until ? { ...above.cell } : { blocks: [] };
      const cell = cellOf(draft.phrases);
      const isRepeated =
        !draft.phrases.some(isAmount) &&
        draft.phrases.flatMap(({ words }) => words).length <= MAX_REPEATED_WORDS;
      spanning[column] = isRepeated ? { cell, until: at + draft.rowspan } : undefined;
      return cell;
    });
    return row.length > 0 ? [cells] : [];
  });
}

/** A phrase that starts over the labels is said once, and so is a unit that all columns share. */
export function headCells(phrases: Placed[], { columns }: Frame): Cell[] {
  const names = ({ first, last, words }: Placed, column: number): boolean => {
    const isUnit =
      words[0]!.text.startsWith("(") && first === 1 && last > 1 && last === columns.length - 1;
    return first === 0 || isUnit ? column === 0 : first <= column && column <= last;
  };
  return columns.map((_, column) => cellOf(phrases.filter((phrase) => names(phrase, column))));
}
