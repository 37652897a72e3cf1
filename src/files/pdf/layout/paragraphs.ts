// Cuts a stack of lines into paragraphs.

import { type Box, around, widthOf } from "./geometry.ts";
import type { Stack } from "./lines.ts";
import { BULLET, type Font, type Line, isOtherSize, mainFont, startsSmall } from "./words.ts";

export type Paragraph = Box & { lines: Line[]; font: Font; column: Box };

const NUMBER = /^(?:\(?(?:\d{1,3}|[a-z]|[ivx]{2,5})\)|(?:\d{1,3}|[a-z]|[ivx]{2,5})\.|\[\d{1,3}\])$/;
const TICK = /^[□✓✔]$/;
const SENTENCE_END = /[.!?:。！？؟]["')\]]?\d{0,3}$/;

// Distances are in ems.
const RAGGED_EDGE = 1.5;
const TO_LAST_COLUMN = 3;
const LEAST_INDENT = 0.7;
const TIGHTEST_PITCH = 1.15;
const ADDED_BETWEEN_PARAGRAPHS = 0.25;

/** A list item's bullet, as "", or its number or tick. */
export function markerOf({ words }: Line): string | undefined {
  const first = words[0]!.text;
  if (words.length < 2) return undefined;
  if (BULLET.test(first)) return "";
  return NUMBER.test(first) || TICK.test(first) ? first : undefined;
}

const endsSentence = ({ words }: Line): boolean => SENTENCE_END.test(words.at(-1)!.text.slice(-8));

/** Whether the next line's first word would have fitted on this one. */
export function endsEarly(line: Line, next: Line, column: Box): boolean {
  return (
    isEntry(line) ||
    line.right + widthOf(next.words[0]!) + RAGGED_EDGE * line.font.size < column.right
  );
}

/** A line of a table of contents, or a row of a table that was not seen as one. */
export function isEntry({ words, font }: Line): boolean {
  const [before, last] = words.slice(-2);
  if (!before || !last) return false;
  const isLed =
    (before.text + last.text).includes("...") ||
    (before.text === "." && words.at(-3)?.text === ".");
  return (
    (isLed && /[\divx]$/.test(last.text)) || last.left - before.right > TO_LAST_COLUMN * font.size
  );
}

function startsParagraph(
  line: Line,
  before: Line[],
  stack: Stack,
  pitch: number,
  isHeading: (line: Line) => boolean,
): boolean {
  const above = before.at(-1)!;
  const em = line.font.size;
  const isShort = endsEarly(above, line, stack);
  const isAtRest = isShort || endsSentence(above);
  if (above.font.isFixed && line.font.isFixed && isShort) return false;
  if (
    (line.bottom - above.bottom) / Math.max(em, above.font.size) >
    pitch + ADDED_BETWEEN_PARAGRAPHS
  )
    return true;
  if (isOtherSize(above.font, line.font)) return true;
  if (above.font.isFixed !== line.font.isFixed && isShort) return true;
  if (
    markerOf(line) !== undefined &&
    (isAtRest || markerOf(before[0]!) !== undefined || markerOf(line) === "")
  )
    return true;
  if (startsSmall(line)) return false;
  if (above.font.isBold !== line.font.isBold && (isAtRest || isHeading(above))) return true;
  const isShifted = Math.abs(line.left - above.left) > LEAST_INDENT * em && before.length > 1;
  return endsSentence(above) && (isShort || isShifted);
}

/** `pitch` is the page's usual distance from baseline to baseline, in ems. */
export function paragraphsOf(
  stack: Stack,
  pitch: number,
  isHeading: (line: Line) => boolean,
): Paragraph[] {
  const groups: Line[][] = [];
  for (const line of stack.lines) {
    const open = groups.at(-1);
    if (open && !startsParagraph(line, open, stack, Math.max(pitch, TIGHTEST_PITCH), isHeading))
      open.push(line);
    else groups.push([line]);
  }
  return groups.map((lines) => ({
    ...around(lines),
    lines,
    font: mainFont(lines.flatMap(({ words }) => words)),
    column: stack,
  }));
}

export function pitchesOf({ lines }: Stack): number[] {
  return lines.slice(1).map((line, index) => (line.bottom - lines[index]!.bottom) / line.font.size);
}
