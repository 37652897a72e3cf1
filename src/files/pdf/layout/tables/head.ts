// A table's head. Markdown has one row for it, so each column gets all that stands above it:
// "Year ended" over "2025" and "2026" gives "Year ended 2025" and "Year ended 2026".

import { startsSmall } from "../words.ts";
import type { Placed } from "./columns.ts";
import { isAmount, isYear } from "./figures.ts";
import type { Row } from "./rows.ts";
import { type Frame, cutToColumns, drawnSpan, widenHeads } from "./spans.ts";
import { pitchOf, textRowsOf } from "./text-rows.ts";

const MAX_HEAD_ROWS = 8;
/** In ems. */
const WIDEST_LEADING = 1.4;

const valuesOf = (phrases: Placed[]): Placed[] => phrases.filter(({ last }) => last > 0);
const hasLabel = (phrases: Placed[]): boolean => phrases.some(({ last }) => last === 0);

/** Whether a row has figures where a head would have words or years. */
export function isRecord(phrases: Placed[]): boolean {
  const values = valuesOf(phrases);
  const amounts = values.filter(isAmount);
  return amounts.length > 0 && amounts.length >= values.length / 2;
}

/** Whether the lowest head of some columns is one that they share. */
function needsParts(head: Placed[], row: Placed[]): boolean {
  return valuesOf(head).some((shared) => {
    const isUnder = ({ first, last }: Placed): boolean =>
      first >= shared.first && last <= shared.last && last - first < shared.last - shared.first;
    const isParted = head.some((other) => other.top > shared.bottom && isUnder(other));
    return !isParted && row.filter(isUnder).length > 1;
  });
}

function continuesHead(head: Placed[], row: Row, isOfFigures: boolean): boolean {
  const { phrases, followsRule } = row;
  const values = valuesOf(phrases);
  if (values.length === 0 || isRecord(phrases)) return false;
  const isSecondLabel = hasLabel(head) && hasLabel(phrases) && !startsSmall(phrases[0]!);

  if (hasLabel(phrases) && isOfMoney(values.filter(isAmount))) return false;
  if (needsParts(head, values) && (!isSecondLabel || isOfFigures || phrases[0]!.font.isBold))
    return true;
  if (!isOfFigures) return false;
  const isUnnamed = ({ first }: Placed): boolean =>
    !head.some((other) => other.first <= first && other.last >= first);
  const isShared =
    values.some(({ first, last }) => first > 0 && first < last) &&
    !head.some(({ first, last }) => first > 0 && first === last && values.length > 1);
  const isTight = !followsRule && pitchOf([head.at(-1)!], phrases) < WIDEST_LEADING;
  return (
    values.some(isUnnamed) ||
    (isShared && !isSecondLabel) ||
    ((isTight || values.every(({ font }) => font.isBold)) && !isSecondLabel)
  );
}

const isOfMoney = (phrases: Placed[]): boolean =>
  phrases.some(({ words }) => /\p{Sc}|\d[,.]\d/u.test(words[0]!.text));

function widened(rows: Row[], frame: Frame): Placed[] {
  const lines = textRowsOf(
    rows.flatMap(({ phrases }) => phrases.flatMap((phrase) => cutToColumns({ ...phrase }, frame))),
  );
  widenHeads(lines, frame);
  return lines.flat();
}

/** The head's phrases with the columns that they name, and how many rows they take. */
export function headOf(rows: Row[], frame: Frame): { phrases: Placed[]; rowCount: number } {
  const records = rows.filter(({ phrases }) => isRecord(phrases)).length;
  const firstRecord = rows.findIndex(({ phrases }) => isRecord(phrases) && hasLabel(phrases));
  const isOfFigures = records > 0 && records >= (rows.length - Math.max(firstRecord, 0)) / 3;
  const most = firstRecord === 0 ? 1 : Math.min(MAX_HEAD_ROWS, rows.length - 1);
  // Whatever stands above a row of years is a part of the head too.
  const lastOfYears = rows
    .slice(0, Math.max(Math.min(firstRecord, most), 0))
    .findLastIndex(({ phrases }) => valuesOf(phrases).filter(isYear).length > 1);
  let rowCount = 1;
  for (; rowCount < most; rowCount++) {
    const next = rows[rowCount]!;
    const head = widened(rows.slice(0, rowCount + 1), frame).filter(
      ({ words }) => !next.phrases.some((phrase) => phrase.words.includes(words[0]!)),
    );
    if (rowCount > lastOfYears && !continuesHead(head, next, isOfFigures)) break;
  }
  return { phrases: widened(rows.slice(0, rowCount), frame), rowCount };
}

/** How many rows at the top are a title that the table's frame or shading takes in. */
export function titleRowCount(rows: Row[], frame: Frame): number {
  const isTitle = ({ phrases }: Row): boolean =>
    textRowsOf(phrases).every(([phrase, other]) => {
      const { first, last } = drawnSpan(phrase!, [], frame) ?? phrase!;
      return !other && first === 0 && last > 0;
    });
  const count = rows.findIndex((row) => !isTitle(row));
  const [head, body] = [rows[count], rows[count + 1]];
  if (count <= 0 || !head || !body || isRecord(head.phrases)) return 0;
  const isOverFigures = rows.slice(count).some(({ phrases }) => isRecord(phrases));
  return isOverFigures || head.phrases.every(({ font }) => font.isBold) ? count : 0;
}

/** A head names the columns of values, in bold type or over figures. */
export function isHead(phrases: Placed[], body: Row[]): boolean {
  if (valuesOf(phrases).length === 0 || isRecord(phrases)) return false;
  const records = body.filter((row) => isRecord(row.phrases));
  return phrases.every(({ font }) => font.isBold) || records.length > body.length / 2;
}
