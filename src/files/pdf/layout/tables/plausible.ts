// Whether text that keeps to columns is a table. Prose in columns, contents, code and charts do so too.

import { median } from "../geometry.ts";
import { textOf } from "../text.ts";
import { type Line, startsSmall } from "../words.ts";
import type { Area } from "./areas.ts";
import type { Placed } from "./columns.ts";
import { isAmount, isFigure } from "./figures.ts";
import { isRecord } from "./head.ts";
import type { Row } from "./rows.ts";
import { textRowsOf } from "./text-rows.ts";

const FIGURE_SHARE = 0.6;
const LEAST_FILLED = 0.3;
const WELL_FILLED = 0.7;
const MOSTLY = 0.6;
/** In ems. */
const UNEVEN = 0.15;
const NEARLY_ALL = 0.85;
const PROSE_WORDS = 4;
const PROSE_CHARS = 40;

const shareOf = <Thing>(things: Thing[], has: (thing: Thing) => boolean): number =>
  things.filter(has).length / things.length;
const columnCount = ({ phrases }: Row): number => new Set(phrases.map(({ first }) => first)).size;

function isProse(column: Placed[]): boolean {
  const lines = textRowsOf(column);
  return (
    median(lines.map((line) => line.flatMap(({ words }) => words).length)) >= PROSE_WORDS &&
    shareOf(lines, ([first]) => startsSmall(first!)) > 1 / 3
  );
}

/** Its only figures are the last column, and they are whole numbers that rise. */
function isContents(columns: Placed[][]): boolean {
  const pages = columns.at(-1)!.filter(isFigure).map(textOf);
  const numbers = pages.map((page) => Number(/^\(?(\d{1,4})(?:\)|-\d+)?$/.exec(page)?.[1]));
  return (
    shareOf(columns.at(-1)!, isFigure) > FIGURE_SHARE &&
    columns.slice(1, -1).every((column) => shareOf(column, isFigure) < FIGURE_SHARE) &&
    shareOf(columns.at(-2)!, isFigure) < FIGURE_SHARE &&
    numbers.every((page, at) => page >= (numbers[at - 1] ?? 0))
  );
}

/** A chart's figures stand at the heights of their values, and have no labels beside them. */
function isChart(rows: Row[], filled: number): boolean {
  const phrases = rows.flatMap((row) => row.phrases);
  if (shareOf(phrases, isFigure) > MOSTLY && filled < NEARLY_ALL) {
    const isLabelled = ({ phrases: [label] }: Row): boolean =>
      label!.first === 0 && !isAmount(label!);
    const [head] = rows;
    if (shareOf(rows, isLabelled) < 0.5 && (filled < 0.5 || head!.phrases.some(isAmount)))
      return true;
  }
  const records = rows
    .map((row) => row.phrases.filter(isAmount))
    .filter(({ length }) => length > 1);
  const isUneven = (figures: Placed[]): boolean =>
    figures.some(({ bottom, font }) => Math.abs(bottom - figures[0]!.bottom) > UNEVEN * font.size);
  return shareOf(phrases, isFigure) > 0.5 && shareOf(records, isUneven) > 1 / 3;
}

/** Code, or a program's output, on a page of other type. Its spaces already align it. */
function isListing(phrases: Line[], page: Line[]): boolean {
  return (
    shareOf(phrases, ({ font }) => font.isFixed) > NEARLY_ALL &&
    page.some((phrase) => !phrase.font.isFixed && textOf(phrase).length > PROSE_CHARS)
  );
}

/** A first row that is set apart from the others, by its type or by a rule. */
function hasMarkedHead([head, second, ...others]: Row[]): boolean {
  const isBold = ({ phrases }: Row): boolean => phrases.every(({ font }) => font.isBold);
  return (
    columnCount(head!) > 1 &&
    ((isBold(head!) && !isBold(second!)) ||
      (second!.followsRule && !others.some(({ followsRule }) => followsRule)))
  );
}

export function isPlausible(rows: Row[], count: number, kind: Area["kind"], page: Line[]): boolean {
  if (rows.length < 2 || count < 2) return false;
  const phrases = rows.flatMap((row) => row.phrases);
  const records = rows.filter((row) => columnCount(row) > 1).length;
  const filled = rows.reduce((sum, row) => sum + columnCount(row), 0) / (rows.length * count);
  // A form to fill in has only its head and its labels.
  const isHeaded = columnCount(rows[0]!) >= Math.max(2, count - 1);
  if (isChart(rows, filled)) return false;
  if (kind === "grid") return isHeaded || (records >= 2 && filled >= LEAST_FILLED);

  const columns = Array.from({ length: count }, (_, at) =>
    phrases.filter(({ first }) => first === at),
  );
  const isRuled = kind === "ruled" && shareOf(rows, ({ followsRule }) => followsRule) >= 0.5;
  if (records < 2 || filled < LEAST_FILLED) return false;
  if (!isRuled && (columns.every(isProse) || isListing(phrases, page))) return false;
  const isMarked = hasMarkedHead(rows);
  const hasRecords = shareOf(rows, (row) => isRecord(row.phrases)) >= 0.5;
  if (!isRuled && !isMarked && !hasRecords && isProse(columns[0]!)) return false;
  if (
    kind === "aligned" &&
    shareOf(rows, (row) => row.phrases[0]!.first === 0) < 0.4 &&
    filled < WELL_FILLED
  )
    return false;
  if (isContents(columns) && !isMarked) return false;
  if (kind === "ruled") return records >= rows.length / 3;
  const amounts = columns.slice(1).map((column) => column.filter(isAmount));
  const hasFigures = amounts.some(
    (some, at) =>
      some.length >= 2 &&
      some.length >= FIGURE_SHARE * Math.min(rows.length - 1, columns[at + 1]!.length),
  );
  const isMoney = amounts.flat().filter((amount) => /\p{Sc}|%/u.test(textOf(amount))).length >= 2;
  if (isMoney || (hasFigures && records >= 3)) return true;
  if (filled < WELL_FILLED) return false;
  return count > 2 ? records >= 3 || isMarked : records >= 3 && isMarked;
}
