// How many columns a phrase stands for. A head is often narrower than the columns that it spans.

import { countBelow } from "../../../../sorted.ts";
import { type Box, centreOf, overlapAcross, overlapDown, widthOf } from "../geometry.ts";
import { RULE_SLACK, type Rules } from "../rules.ts";
import { type Word, lineOf } from "../words.ts";
import type { Columns, Placed } from "./columns.ts";
import { pitchOf } from "./text-rows.ts";

/** A table's rules, and the box around the text of each of its columns. */
export type Frame = Rules & { columns: Box[] };

// Distances are in ems.
const TO_UNDERLINE = 1;
const OFF_CENTRE = 1.5;
const WIDEST_LEADING = 1.5;

function columnsBetween(left: number, right: number, { columns }: Frame): Columns {
  const centres = columns.map(centreOf);
  return { first: countBelow(centres, left), last: countBelow(centres, right) - 1 };
}

/** The columns that the phrase can take without meeting another on its line. */
function roomOf(phrase: Placed, beside: Placed[], { columns }: Frame): Columns {
  const room = { first: 0, last: columns.length - 1 };
  for (const other of beside) {
    if (other.last < phrase.first) room.first = Math.max(room.first, other.last + 1);
    if (other.first > phrase.last) room.last = Math.min(room.last, other.first - 1);
  }
  return room;
}

function betweenRules(phrase: Placed, frame: Frame): Columns | undefined {
  const xs = frame.upright.filter((rule) => overlapDown(rule, phrase) > 0).map(centreOf);
  if (xs.length === 0) return undefined;
  const middle = centreOf(phrase);
  const left = Math.max(...xs.filter((x) => x < middle));
  return columnsBetween(left, Math.min(...xs.filter((x) => x > middle)), frame);
}

/** A rule across the labels too ends the head, unless more of the head follows it. */
function overUnderline(phrase: Placed, isLast: boolean, frame: Frame): Columns | undefined {
  const rule = frame.level.find(
    (line) =>
      line.top > phrase.bottom &&
      line.top < phrase.bottom + TO_UNDERLINE * phrase.font.size &&
      overlapAcross(line, phrase) > widthOf(phrase) / 2,
  );
  const span = rule && columnsBetween(rule.left - RULE_SLACK, rule.right + RULE_SLACK, frame);
  if (!span || span.first > 0) return span;
  return isLast ? undefined : { first: 1, last: span.last };
}

/** The most columns over whose middle the phrase stands. */
function centredOver(phrase: Placed, room: Columns, { columns }: Frame): Columns | undefined {
  let best: Columns | undefined;
  for (let first = Math.max(room.first, 1); first <= phrase.first; first++) {
    for (let last = phrase.last; last <= room.last; last++) {
      const middle = (columns[first]!.left + columns[last]!.right) / 2;
      const isCentred = Math.abs(middle - centreOf(phrase)) < OFF_CENTRE * phrase.font.size;
      if (isCentred && (!best || last - first > best.last - best.first)) best = { first, last };
    }
  }
  return best;
}

const isWithin = (inner: Columns, outer: Columns): boolean =>
  inner.first >= outer.first && inner.last <= outer.last;

/** The columns of the drawn cell that holds the phrase, if nothing else in its row is in them. */
export function drawnSpan(phrase: Placed, row: Placed[], frame: Frame): Columns | undefined {
  const span = betweenRules(phrase, frame);
  return span && isWithin(phrase, span) && isWithin(span, roomOf(phrase, row, frame))
    ? span
    : undefined;
}

/** Widens the phrases of a head, which are in text rows, to the columns that they name. */
export function widenHeads(lines: Placed[][], frame: Frame): void {
  // From the bottom up, since a rule under a head's last line tells about those above it.
  for (let at = lines.length - 1; at >= 0; at--) {
    const [line, below] = [lines[at]!, lines[at + 1] ?? []];
    const isAlone = line.filter(({ first }) => first > 0).length === 1;
    for (const phrase of line) {
      const room = roomOf(phrase, line, frame);
      const fitting = (span: Columns | undefined): Columns | undefined =>
        span && span.first <= phrase.last && span.last >= phrase.first && isWithin(span, room)
          ? span
          : undefined;
      const nextLine = below.find(
        (other) =>
          other.first < other.last &&
          isWithin(phrase, other) &&
          pitchOf([phrase], [other]) < WIDEST_LEADING &&
          Math.abs(centreOf(other) - centreOf(phrase)) < phrase.font.size,
      );
      const maySpan =
        phrase.first < phrase.last || (isAlone && phrase.words.length > 2 && lines.length > 1);
      const span =
        drawnSpan(phrase, line, frame) ??
        (phrase.last > 0 && centreOf(phrase) > frame.columns[0]!.right
          ? (fitting(overUnderline(phrase, below.length === 0, frame)) ??
            fitting(nextLine) ??
            (maySpan ? centredOver(phrase, room, frame) : undefined))
          : undefined);
      if (span) [phrase.first, phrase.last] = [span.first, span.last];
    }
  }
}

/** The heads of narrow columns may be only a space apart. Then each word stands over the middle of its own. */
export function cutToColumns(phrase: Placed, frame: Frame): Placed[] {
  const { words, first, last } = phrase;
  const isOverOwn = ({ left, right }: Word, at: number): boolean => {
    const column = frame.columns[first + at]!;
    return left < centreOf(column) && right > centreOf(column) && /^\P{Ll}/u.test(words[at]!.text);
  };
  const isOneEach = first < last && words.length === last - first + 1 && words.every(isOverOwn);
  const underlined = isOneEach ? overUnderline(phrase, true, frame) : undefined;
  if (!isOneEach || (underlined?.first === first && underlined.last === last)) return [phrase];
  return words.map((word, at) => ({ ...lineOf([word]), first: first + at, last: first + at }));
}
