// Joins pieces of text into lines, and lines into stacks, without crossing from column to column.

import { countBelow } from "../../../sorted.ts";
import { type Box, around, overlapAcross, widthOf } from "./geometry.ts";
import { BULLET, type Line, type Word, isOtherSize, isPageNumber, lineOf } from "./words.ts";

/** Lines that follow each other down one column. */
export type Stack = Box & { lines: Line[] };

// Distances are in ems.
const BASELINE_SLACK = 0.55;
const LARGEST_IN_LINE = 2.2;
const WORD_GAP = 0.5;
const FIXED_WORD_GAP = 0.8;
const WIDEST_SPACE = 1.7;
const TO_OTHER_TYPE = 1.3;
const WIDEST_AFTER_BULLET = 5;
const NARROWEST_GUTTER = 0.65;
const GUTTER_REACH = 7;
const LABEL_WIDTH = 4;
const NARROWEST_COLUMN = 9;
const WIDEST_LEADING = 1.5;
const WIDEST_PITCH = 2.7;

/** The lines of prose, on both sides together, that make a gap a gutter. */
const GUTTER_LINES = 4;
/** How far to look, in lines that are sorted by height, for a line's neighbours. */
const NEIGHBOURS = 60;

const emOf = (a: Line, b: Line): number => Math.min(a.font.size, b.font.size);

const gapOf = (left: Line, right: Line): number => (right.left - left.right) / emOf(left, right);

function sharesBaseline(a: Line, b: Line): boolean {
  const larger = Math.max(a.font.size, b.font.size);
  return (
    a.isUpright &&
    b.isUpright &&
    Math.abs(a.bottom - b.bottom) < BASELINE_SLACK * larger &&
    larger < LARGEST_IN_LINE * emOf(a, b)
  );
}

/** Finds what stands about as high on the page as a line does. */
function neighbourhood(lines: Line[]): (line: Line, ems: number) => Line[] {
  const sorted = lines.toSorted((a, b) => a.bottom - b.bottom);
  const heights = sorted.map(({ bottom }) => bottom);
  return ({ bottom, font }, ems) => {
    const own = countBelow(heights, bottom);
    const [from, to] = [
      countBelow(heights, bottom - ems * font.size),
      countBelow(heights, bottom + ems * font.size),
    ];
    return sorted.slice(
      Math.max(from, own - NEIGHBOURS * ems),
      Math.min(to, own + NEIGHBOURS * ems),
    );
  };
}

/** Joins each piece to the nearest one on its left, where `belongs` agrees. */
function joinAcross(pieces: Line[], belongs: (left: Line, right: Line) => boolean): Line[] {
  const near = neighbourhood(pieces);
  const chains = new Map<Line, Line[]>();
  for (const piece of pieces.toSorted((a, b) => a.left - b.left)) {
    let before: Line | undefined;
    for (const other of near(piece, BASELINE_SLACK * LARGEST_IN_LINE)) {
      const isCloser = !before || other.right > before.right;
      if (
        isCloser &&
        chains.has(other) &&
        other.right < piece.left + piece.font.size &&
        sharesBaseline(other, piece)
      )
        before = other;
    }
    const chain = before && belongs(before, piece) ? chains.get(before)! : [];
    chain.push(piece);
    chains.set(piece, chain);
  }
  return Array.from(new Set(chains.values()), (chain) =>
    chain.length === 1 ? chain[0]! : lineOf(chain.flatMap(({ words }) => words)),
  );
}

/** A bullet belongs to what follows it, across a wide gap too. */
const isBulletOf = (sign: Word, next: Word): boolean =>
  next.left - sign.right < WIDEST_AFTER_BULLET * next.font.size &&
  sign.text !== "-" &&
  BULLET.test(sign.text);

export const isOneSpace = (left: Word, right: Word): boolean =>
  right.left - left.right <
  (left.font.isFixed ? FIXED_WORD_GAP : WORD_GAP) * Math.max(left.font.size, right.font.size);

/** What is certainly one stretch of text. The engine's own pieces may have wider gaps inside. */
export function phrasesOf(pieces: Line[]): Line[] {
  return joinAcross(pieces, ({ words }, right) => {
    const [last, next] = [words.at(-1)!, right.words[0]!];
    return isOneSpace(last, next) || (words.length === 1 && isBulletOf(last, next));
  });
}

const isProse = (line: Line): boolean => widthOf(line) > NARROWEST_COLUMN * line.font.size;

/** Whether the gap between two phrases is part of a white strip with prose on both sides. */
function isGutter(left: Line, right: Line, neighbours: Line[]): boolean {
  const narrowest = NARROWEST_GUTTER * emOf(left, right);
  const beside = [left, right];
  const above = neighbours.filter((other) => other.bottom < left.top).toReversed();
  for (const side of [above, neighbours.filter((other) => other.top > left.bottom)]) {
    let [from, to] = [left.right, right.left];
    for (const other of side) {
      if (other.right > from && other.left < to) {
        if (other.left - from > to - other.right) to = other.left;
        else from = other.right;
      }
      if (to - from < narrowest) break;
      beside.push(other);
    }
  }
  const middle = (left.right + right.left) / 2;
  const prose = beside.filter(isProse);
  const [before, after] = [
    prose.filter((other) => other.left < middle && other.right > left.left),
    prose.filter((other) => other.left > middle - narrowest && other.left < right.right),
  ];
  // A form's labels and values also stand side by side, but further apart than lines of prose.
  const isDense = prose.some(
    (other) =>
      other !== left &&
      other !== right &&
      Math.abs(other.bottom - right.bottom) < WIDEST_PITCH * right.font.size,
  );
  return (
    isDense &&
    right.left - left.right >= narrowest &&
    before.length >= 1 &&
    after.length >= 1 &&
    before.length + after.length >= GUTTER_LINES
  );
}

/** `blockOf` tells in which of the engine's blocks a phrase stands, or -1. */
export function linesOf(phrases: Line[], blockOf: (phrase: Box) => number): Line[] {
  const near = neighbourhood(phrases);
  return joinAcross(phrases, (left, right) => {
    const isLast = (): boolean =>
      !near(right, BASELINE_SLACK).some((other) => other.left > right.left);
    if ((isPageNumber(right) && isLast()) || right.words[0]!.isValue) return true;
    // The engine reads across a narrow gutter, and from a paragraph into the caption beside it.
    if (isGutter(left, right, near(right, GUTTER_REACH))) return false;
    if (left.font.isFixed && right.font.isFixed) return true;
    const gap = gapOf(left, right);
    const isLabel = widthOf(left) <= LABEL_WIDTH * left.font.size;
    if (
      gap > TO_OTHER_TYPE &&
      isOtherSize(left.font, right.font) &&
      (isProse(left) || (isProse(right) && !isLabel))
    )
      return false;
    return (
      gap < WIDEST_SPACE || (blockOf(left) === blockOf(right) && (blockOf(left) !== -1 || isLabel))
    );
  });
}

/** Two lines are linked when each is the other's only neighbour on that side. */
export function stacksOf(lines: Line[]): Stack[] {
  const near = neighbourhood(lines);
  const nearest = (line: Line, direction: 1 | -1): Line[] => {
    const distance = (other: Line): number => direction * (other.bottom - line.bottom);
    const found = near(line, WIDEST_PITCH).filter(
      (other) =>
        distance(other) > BASELINE_SLACK * emOf(line, other) && overlapAcross(line, other) > 0,
    );
    const least = Math.min(...found.map(distance));
    return found.filter((other) => distance(other) < least + BASELINE_SLACK * line.font.size);
  };
  const stacks = new Map<Line, Line[]>();
  for (const line of lines.toSorted((a, b) => a.bottom - b.bottom)) {
    const [above, ...others] = nearest(line, -1);
    const isLinked =
      above?.isUpright &&
      line.isUpright &&
      others.length === 0 &&
      line.top - above.bottom < WIDEST_LEADING * emOf(line, above) &&
      nearest(above, 1).every((other) => other === line);
    const stack = isLinked ? stacks.get(above)! : [];
    stack.push(line);
    stacks.set(line, stack);
  }
  return Array.from(new Set(stacks.values()), (stack) => ({ ...around(stack), lines: stack }));
}
