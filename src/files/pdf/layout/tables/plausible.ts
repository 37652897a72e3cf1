// Whether text that keeps to columns is a table. Prose in columns, contents, code and charts do so too.

import { around, centreOf, median } from "../geometry.ts";
import { textOf } from "../text.ts";
import type { Line } from "../words.ts";
import type { Area } from "./areas.ts";
import type { Placed } from "./columns.ts";
import { isAmount, isFigure } from "./figures.ts";
import { isRecord } from "./head.ts";
import type { Row } from "./rows.ts";
import { isProse } from "./text-rows.ts";

const FIGURE_SHARE = 0.6;
const LEAST_FILLED = 0.3;
const WELL_FILLED = 0.7;
const LEAST_LABELLED = 0.4;
const MIN_RECORDS = 3;
const MOSTLY = 0.6;
const MAX_LABEL_WORDS = 3;
const MOST_CROSSING = 0.1;
const NEARLY_ALL = 0.85;

// Distances are in ems.
const UNEVEN = 0.15;
const UNALIGNED = 0.2;
const NARROWEST_CHANNEL = 0.6;

const shareOf = <Thing>(things: Thing[], has: (thing: Thing) => boolean): number =>
  things.filter(has).length / things.length;
const columnCount = ({ phrases }: Row): number => new Set(phrases.map(({ first }) => first)).size;

const isOfFigures = (rows: Row[]): boolean => shareOf(rows, (row) => isRecord(row.phrases)) >= 0.5;

const columnsOf = (phrases: Placed[], count: number): Placed[][] =>
  Array.from({ length: count }, (_, at) => phrases.filter(({ first }) => first === at));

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

/** A chart's figures stand at the heights of their values, not on one baseline. */
function isChart(rows: Row[]): boolean {
  const phrases = rows.flatMap((row) => row.phrases);
  const isOffBaseline = (figure: Placed, _: number, figures: Placed[]): boolean =>
    figures.length > 1 &&
    figures.every(
      (other) =>
        other === figure || Math.abs(other.bottom - figure.bottom) > UNEVEN * figure.font.size,
    );
  const uneven = rows.flatMap((row) => row.phrases.filter(isAmount).filter(isOffBaseline));
  return uneven.length > phrases.length / 4;
}

/** The share of a column's phrases that have their left end, right end or middle in one place. */
function alignedShare(column: Placed[]): number {
  const shareAt = (placeOf: (phrase: Placed) => number): number => {
    const usual = median(column.map(placeOf));
    return shareOf(
      column,
      (phrase) => Math.abs(placeOf(phrase) - usual) < UNALIGNED * phrase.font.size,
    );
  };
  return Math.max(
    shareAt(({ left }) => left),
    shareAt(({ right }) => right),
    shareAt(centreOf),
  );
}

/** Wide spaces in lines of prose can fall below each other, but make no straight edges or wide channels. */
function hasCleanColumns(rows: Row[], count: number): boolean {
  const body = rows.slice(1).flatMap(({ phrases }) => phrases);
  if (shareOf(body, ({ first, last }) => first < last) > MOST_CROSSING) return false;
  const columns = columnsOf(
    body.filter(({ first, last }) => first === last),
    count,
  );
  return columns.slice(1).every((column, at) => {
    const channel = around(column).left - around(columns[at]!).right;
    return (
      column.length > 0 &&
      alignedShare(column) > MOSTLY &&
      channel > NARROWEST_CHANNEL * column[0]!.font.size
    );
  });
}

/** Code, or a program's output, on a page of other type. Its spaces already align it. */
function isListing(phrases: Line[], page: Line[]): boolean {
  return (
    shareOf(phrases, ({ font }) => font.isFixed) > MOSTLY &&
    page.some((phrase) => !phrase.font.isFixed && phrase.words.length > 1)
  );
}

/** No bullet, and no number of a footnote. */
const isShortLabel = (phrase: Placed): boolean =>
  phrase.words.length <= MAX_LABEL_WORDS &&
  /^\p{L}\S/u.test(textOf(phrase)) &&
  !/^\w\W/.test(textOf(phrase));

/** A first row that is set apart from the others, by its type or by a rule. */
function hasMarkedHead([head, second, ...others]: Row[]): boolean {
  const isBold = ({ phrases }: Row): boolean => phrases.every(({ font }) => font.isBold);
  return (
    columnCount(head!) > 1 &&
    ((isBold(head!) && !isBold(second!)) ||
      (second!.followsRule && others.length > 0 && !others.some(({ followsRule }) => followsRule)))
  );
}

/** Of text that only its places show to be a table, more is asked. */
function isAlignedTable(rows: Row[], columns: Placed[][], filled: number): boolean {
  const records = rows.filter((row) => columnCount(row) > 1).length;
  const isLabelled = shareOf(rows, ({ phrases }) => phrases[0]!.first === 0) >= LEAST_LABELLED;
  if (!isLabelled && filled < WELL_FILLED) return false;
  const money = columns
    .slice(1)
    .flat()
    .filter((phrase) => isAmount(phrase) && /\p{Sc}|%/u.test(textOf(phrase)));
  if (money.length >= 2 || (isOfFigures(rows) && records >= MIN_RECORDS)) return true;
  if (filled < WELL_FILLED || !hasCleanColumns(rows, columns.length)) return false;
  const isMarked = hasMarkedHead(rows);
  if (columns.length > 2) return records >= MIN_RECORDS || isMarked;
  return records >= MIN_RECORDS && (isMarked || shareOf(columns[0]!, isShortLabel) > NEARLY_ALL);
}

/** `count` is the number of columns, and `page` all the page's phrases. */
export function isPlausible(rows: Row[], count: number, kind: Area["kind"], page: Line[]): boolean {
  const [head] = rows;
  if (!head || rows.length < 2 || count < 2 || isChart(rows)) return false;
  // A form to fill in has only its head and its labels.
  const isHeaded = columnCount(head) >= Math.max(2, count - 1);
  if (kind === "grid" && isHeaded) return true;

  const records = rows.filter((row) => columnCount(row) > 1).length;
  const filled = rows.reduce((sum, row) => sum + columnCount(row), 0) / (rows.length * count);
  if (records < 2 || filled < LEAST_FILLED) return false;
  if (kind === "grid") return true;

  const phrases = rows.flatMap((row) => row.phrases);
  const columns = columnsOf(phrases, count);
  const isMarked = hasMarkedHead(rows);
  if (isContents(columns) && (!isMarked || isFigure(head.phrases.at(-1)!))) return false;
  const rulesRows = kind === "ruled" && shareOf(rows, ({ followsRule }) => followsRule) >= 0.5;
  if (!rulesRows && isListing(phrases, page)) return false;
  const isEvident = rulesRows || isMarked || isOfFigures(rows);
  if (!isEvident && isProse(columns[0]!)) return false;
  if (kind === "ruled" && (isEvident || hasCleanColumns(rows, count)))
    return records >= rows.length / 3;
  return isAlignedTable(rows, columns, filled);
}
