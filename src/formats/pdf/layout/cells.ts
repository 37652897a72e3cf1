// Sorts the words of a table into rows and columns.

import type { Cell } from "../../../document/model.ts";
import {
  type Box,
  around,
  centreOf,
  clusters,
  countBelow,
  median,
  middleOf,
  overlapDown,
  widthOf,
} from "./geometry.ts";
import { markerOf } from "./paragraphs.ts";
import type { Rules } from "./rules.ts";
import { runsOf, textOf } from "./text.ts";
import { type Line, type Word, lineOf } from "./words.ts";

/** A phrase, and the columns that it stands in. */
type Placed = Line & { first: number; last: number };
type Draft = { first: number; last: number; rows: number; phrases: Placed[] };

const NUMBER = /^[^\p{L}\d]{0,4}\d[^\p{L}]*\p{L}?$/u;
export const isNumber = (phrase: Line): boolean => NUMBER.test(textOf(phrase));

/** As a line starts that continues the one above it. */
const isSmall = ({ words }: Line): boolean => /^[\p{Ll}(]/u.test(words[0]!.text);

/** The phrases that share a baseline, from top to bottom. */
export function textRowsOf<Phrase extends Line>(phrases: Phrase[]): Phrase[][] {
  const core = (phrase: Line): [number, number] => [
    middleOf(phrase) - 0.15 * phrase.font.size,
    middleOf(phrase) + 0.15 * phrase.font.size,
  ];
  return clusters(phrases, core, 0).map((row) => row.toSorted((a, b) => a.left - b.left));
}

/** The engine runs the text of narrow cells together, across the rule between them. */
function cutAtRules(phrase: Line, upright: Box[]): Line[] {
  const cuts = upright
    .filter(
      (rule) =>
        rule.left > phrase.left && rule.right < phrase.right && overlapDown(rule, phrase) > 0,
    )
    .map(centreOf)
    .toSorted((a, b) => a - b);
  if (cuts.length === 0) return [phrase];
  const parts = Map.groupBy(phrase.words, (word: Word) => countBelow(cuts, centreOf(word)));
  return Array.from(parts.values(), (words) => lineOf(words, phrase.isUpright));
}

/** The white channels between columns. A header that spans columns may cross one. */
export function channelsOf(phrases: Line[]): number[] {
  const edges = phrases
    .flatMap(({ left, right }) => [
      { x: left, step: 1 },
      { x: right, step: -1 },
    ])
    .toSorted((a, b) => a.x - b.x);
  const channels: number[] = [];
  let [depth, peak] = [0, 0];
  let valley = { x: 0, depth: Infinity, width: 0 };
  for (const [index, { x, step }] of edges.entries()) {
    depth += step;
    const width = (edges[index + 1]?.x ?? x) - x;
    if (valley.depth < Infinity && valley.depth <= 0.3 * Math.min(peak, depth) && depth > 0) {
      channels.push(valley.x);
      peak = 0;
      valley = { x, depth: Infinity, width: 0 };
    }
    if (depth >= peak) [peak, valley] = [depth, { x, depth: Infinity, width: 0 }];
    else if (
      width > 1 &&
      (depth < valley.depth || (depth === valley.depth && width > valley.width))
    )
      valley = { x: x + width / 2, depth, width };
  }
  return channels;
}

/** Where rules part most of the columns, only a channel that nothing crosses adds to them. */
function bordersOf(phrases: Line[], upright: Box[]): number[] {
  const centres = phrases.map(centreOf).toSorted((a, b) => a - b);
  const parting = (xs: number[]): number[] => {
    const byRank = new Map(xs.map((x) => [countBelow(centres, x), x]));
    return Array.from(byRank)
      .flatMap(([rank, x]) => (rank > 0 && rank < centres.length ? x : []))
      .toSorted((a, b) => a - b);
  };
  const ruled = parting(upright.map(centreOf));
  const open = parting(channelsOf(phrases));
  if (ruled.length < 0.5 * open.length) return open;
  const added = open.filter((x) => {
    const column = phrases.filter(
      (phrase) => countBelow(ruled, centreOf(phrase)) === countBelow(ruled, x),
    );
    const [before, after] = [
      column.filter(({ right }) => right < x),
      column.filter(({ left }) => left > x),
    ];
    const isParted = textRowsOf(column).some((row) => row[0]!.right < x && row.at(-1)!.left > x);
    const isClear = before.length + after.length === column.length;
    return (
      isParted &&
      isClear &&
      after.length >= 2 &&
      before.filter((phrase) => textOf(phrase).length > 3).length >= 2
    );
  });
  return parting([...added, ...ruled]);
}

function place(phrase: Line, borders: number[]): Placed {
  const inset = Math.min(0.3 * phrase.font.size, (phrase.right - phrase.left) / 2);
  return {
    ...phrase,
    first: countBelow(borders, phrase.left + inset),
    last: countBelow(borders, phrase.right - inset),
  };
}

const shareColumn = (a: Placed | Draft, b: Placed | Draft): boolean =>
  a.first <= b.last && b.first <= a.last;

/** Numbers do not wrap, and a header that spans columns has its parts in the next row. */
function cannotContinue(row: Placed[], next: Placed[]): boolean {
  const pairs = next.flatMap((phrase) => {
    const above = row.findLast((other) => shareColumn(other, phrase));
    return above ? [[above, phrase] as const] : [];
  });
  const stacked = pairs.filter(([above, phrase]) => isNumber(above) && isNumber(phrase));
  const spanned = pairs.filter(
    ([above, phrase]) => above.last - above.first > phrase.last - phrase.first,
  );
  const isFirstRecord =
    !row.some(isNumber) &&
    next.length > 1 &&
    next.filter(isNumber).length >= next.length / 2 &&
    next[0]!.first === 0 &&
    row.some(({ first }) => first === 0) &&
    (!isSmall(next[0]!) || row.some(({ first }) => first > 0));
  return (
    isFirstRecord ||
    (stacked.length > 0 && stacked.length >= pairs.length / 3) ||
    spanned.length >= 2
  );
}

/** Whether a line starts a row, in a table that draws no rule between its rows. */
function startsRecord(row: Placed[], line: Placed[], widths: number[]): boolean {
  const columns = (phrases: Placed[]): number => new Set(phrases.map(({ first }) => first)).size;
  const wrapped = line.filter((phrase) => {
    const above = row.findLast((other) => shareColumn(other, phrase));
    const hadRoom =
      above &&
      widthOf(above) + widthOf(phrase.words[0]!) + phrase.font.size < widths[phrase.first]!;
    return above && !hadRoom;
  });
  const opensRow = line[0]!.first <= row[0]!.first + (columns(line) > 2 ? 1 : 0);
  if (!opensRow) return false;
  if (!isSmall(row[0]!) && (isSmall(line[0]!) || line.filter(isSmall).length > line.length / 2))
    return false;
  return (
    (columns(line) > columns(row) / 2 && columns(line) > 1) ||
    columns(row) === 1 ||
    wrapped.length === 0
  );
}

type Spacing = { tightest: number; widths: number[] };

/** The lines between two rules are told apart by their spacing and their content. */
function rowsOfBand(
  lines: Placed[][],
  isOneRow: boolean,
  { tightest, widths }: Spacing,
): Placed[][] {
  const rows: Placed[][] = [];
  let bottom = -Infinity;
  for (const line of lines) {
    const row = rows.at(-1);
    const gap = (around(line).top - bottom) / line[0]!.font.size;
    const isApart = gap > tightest + 0.4 || (gap > 0.1 && row && startsRecord(row, line, widths));
    if (!row || cannotContinue(row, line) || (!isOneRow && isApart)) rows.push([...line]);
    else for (const phrase of line) row.push(phrase);
    bottom = around(line).bottom;
  }
  return rows;
}

function draftsOf(row: Placed[]): Draft[] {
  return clusters(row, ({ first, last }) => [first, last], 0).map((phrases) => ({
    first: phrases[0]!.first,
    last: phrases.reduce((most, { last }) => Math.max(most, last), 0),
    rows: 1,
    phrases,
  }));
}

function cellOf({ first, last, rows, phrases }: Draft): Cell {
  const lines = textRowsOf(phrases).map((row) => lineOf(row.flatMap(({ words }) => words)));
  const runs = runsOf(lines, (_, next) => markerOf(next) === "");
  return { blocks: [{ kind: "paragraph", runs }], colspan: last - first + 1, rowspan: rows };
}

export function cellsOf(text: Line[], { level, upright }: Rules): Cell[][] {
  const cut = text.flatMap((phrase) => cutAtRules(phrase, upright));
  const borders = bordersOf(cut, upright);
  const phrases = cut.map((phrase) => place(phrase, borders));
  const heights = level.map(middleOf).toSorted((a, b) => a - b);
  const bands = Array.from(
    Map.groupBy(
      phrases.toSorted((a, b) => middleOf(a) - middleOf(b)),
      (phrase) => countBelow(heights, middleOf(phrase)),
    ).values(),
    textRowsOf,
  );
  const lineCount = bands.flat().length;
  const isRuled = bands.length >= 3 && bands.every((band) => band.length <= 0.6 * lineCount);
  const gaps = bands.flatMap((band) =>
    band
      .slice(1)
      .map((line, at) => (around(line).top - around(band[at]!).bottom) / line[0]!.font.size),
  );
  const tightest = Math.min(
    median(
      gaps
        .filter((gap) => gap > 0.15)
        .toSorted((a, b) => a - b)
        .slice(0, Math.ceil(gaps.length / 2)),
    ),
    1.3,
  );
  const widths: number[] = [];
  for (const phrase of phrases)
    if (phrase.first === phrase.last)
      widths[phrase.first] = Math.max(widths[phrase.first] ?? 0, widthOf(phrase));

  const drafts: Draft[][] = [];
  const open: (Draft | undefined)[] = [];
  for (const [index, band] of bands.entries()) {
    const isHeader =
      index === 0 && bands.length > 1 && band.length <= 4 && band.length < lineCount / 2;
    for (const [at, row] of rowsOfBand(band, isRuled || isHeader, { tightest, widths }).entries()) {
      const fresh = draftsOf(row).filter((draft) => {
        const above = open[draft.first];
        if (
          at > 0 ||
          !above ||
          above.last !== draft.last ||
          !isRuled ||
          (row.some(isNumber) && !isSmall(draft.phrases[0]!))
        )
          return true;
        const [top, bottom] = [around(above.phrases), around(draft.phrases)];
        const isParted = level.some(
          (rule) =>
            rule.top > middleOf(top) &&
            rule.top < middleOf(bottom) &&
            rule.left < centreOf(bottom) &&
            rule.right > centreOf(bottom),
        );
        if (
          isParted ||
          bottom.top - top.bottom > 1.2 * draft.phrases[0]!.font.size ||
          cannotContinue(above.phrases, draft.phrases)
        )
          return true;
        above.phrases.push(...draft.phrases);
        return false;
      });
      for (const draft of fresh) open[draft.first] = draft;
      if (fresh.length > 0) drafts.push(fresh);
    }
  }
  return drafts.map((row) => {
    const cells: Cell[] = [];
    let column = 0;
    for (const draft of row) {
      for (; column < draft.first; column++) cells.push({ blocks: [] });
      cells.push(cellOf(draft));
      column = draft.last + 1;
    }
    for (; column <= borders.length; column++) cells.push({ blocks: [] });
    return cells;
  });
}
