// Groups phrases by their baselines.

import { type Span, clusters, middleOf, overlapAcross } from "../geometry.ts";
import { type Line, startsSmall } from "../words.ts";

const PROSE_WORDS = 4;
/** Labels that wrap have a short line for each long one. */
const LONG_SHARE = 0.65;
// Distances are in ems.
/** Phrases whose middles are twice as close share a baseline. */
const CORE = 0.15;
/** Baselines that are closer are not those of one cell's lines. */
export const TIGHTEST_PITCH = 0.85;

const byLeft = (a: Line, b: Line): number => a.left - b.left;

/** The phrases that share a baseline, from top to bottom and from left to right. */
export function textRowsOf<Phrase extends Line>(phrases: Phrase[]): Phrase[][] {
  const core = (phrase: Line): Span => [
    middleOf(phrase) - CORE * phrase.font.size,
    middleOf(phrase) + CORE * phrase.font.size,
  ];
  return clusters(phrases, core, 0).map((row) => row.toSorted(byLeft));
}

/** In ems, from one text row's baseline down to another's. */
export const pitchOf = ([above]: Line[], [below]: Line[]): number =>
  (below!.bottom - above!.bottom) / Math.max(above!.font.size, below!.font.size);

/** Each text row with what stands beside it half a line off, as in cells that are centred in height. */
export function withOffsetNeighbours(rows: Line[][]): Line[][] {
  return rows.map((row, at) => {
    const all = [...row];
    for (const other of [rows[at - 1], rows[at + 1]]) {
      if (!other || Math.abs(pitchOf(row, other)) > TIGHTEST_PITCH) continue;
      all.push(...other.filter((phrase) => all.every((own) => overlapAcross(own, phrase) < 0)));
    }
    return all.length > row.length ? all.toSorted(byLeft) : row;
  });
}

/** Whether a column's lines are long, and often start within a sentence. */
export function isProse(column: Line[]): boolean {
  const lines = textRowsOf(column);
  const long = lines.filter((line) => line.flatMap(({ words }) => words).length >= PROSE_WORDS);
  return (
    long.length > LONG_SHARE * lines.length &&
    lines.filter(([first]) => startsSmall(first!)).length > lines.length / 3
  );
}
