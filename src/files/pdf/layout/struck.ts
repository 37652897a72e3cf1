// Marks the words that a line is drawn through, as a bill or a contract does with what it deletes.

import { countBelow } from "../../../sorted.ts";
import type { ParsedPage } from "../../../../engines/pdf.js";
import { type Box, boxOf, middleOf, overlapAcross, widthOf } from "./geometry.ts";
import type { Line, Word } from "./words.ts";

/** In ems above the baseline. An underline is lower, and the top of a cell higher. */
const [LOWEST, HIGHEST] = [0.14, 0.5];
/** The share of a line that must run through words. A chart's line only happens to cross its labels. */
const LEAST_ON_TEXT = 0.7;
/** In points. A thicker stroke is the background of its words. */
const THICKEST = 5;
/** Each is compared with the text at its height. */
const MAX_MARKS = 1000;

/** The lines that a reader of the file has added. */
function annotatedLines({ annotations = [] }: ParsedPage): Box[] {
  return annotations
    .filter(({ subtype }) => /strike/i.test(subtype))
    .flatMap(({ quadpointRects, rect }) =>
      quadpointRects.length > 0 ? quadpointRects : (rect ?? []),
    )
    .map(boxOf);
}

/** A deletion may touch what replaces it. Then the word is cut where the line ends, by its share of the width. */
function struckParts(word: Word, line: Box): Word[] {
  const { text } = word;
  const letterAt = (x: number): number =>
    Math.min(Math.max(Math.round(((x - word.left) / widthOf(word)) * text.length), 0), text.length);
  const [from, to] = [letterAt(line.left), letterAt(line.right)];
  // A footnote's mark can share its word's box, and its underline is as high as a line through the word.
  const isUnderMark = from > 0 && line.right < word.right + 1 && !/[\p{L}\d]/u.test(text.slice(to));
  if (from === to || isUnderMark || word.isHigh) return [word];
  const xAt = (letter: number): number => word.left + (widthOf(word) * letter) / text.length;
  const bounds = [...new Set([0, from, to, text.length])];
  return bounds.slice(1).map((end, at) => {
    const start = bounds[at]!;
    const isLast = end === text.length;
    return {
      ...word,
      text: text.slice(start, end),
      left: xAt(start),
      right: xAt(end),
      isStruck: word.isStruck || start === from,
      // Words of one item have a space between them.
      item: at === 0 ? word.item : {},
      raised: isLast ? word.raised : undefined,
      after: isLast ? word.after : undefined,
    };
  });
}

/** `level` are the page's level rules. */
export function markStruck(pieces: Line[], level: Box[], page: ParsedPage): void {
  const thick = (page.vectorGraphics?.lines ?? [])
    .filter(({ strokeWidth = 0 }) => strokeWidth > THICKEST)
    .slice(0, MAX_MARKS);
  const isThin = (rule: Box): boolean => !thick.some(({ y1 }) => Math.abs(y1 - middleOf(rule)) < 1);
  const lines = [...annotatedLines(page), ...level.filter(isThin)].slice(0, MAX_MARKS);
  if (lines.length === 0) return;
  const sorted = pieces
    .filter(({ isUpright }) => isUpright)
    .toSorted((a, b) => a.bottom - b.bottom);
  const baselines = sorted.map(({ bottom }) => bottom);
  const largest = sorted.reduce((most, { font }) => Math.max(most, font.size), 0);
  for (const line of lines) {
    const y = middleOf(line);
    const crossed = sorted
      .slice(countBelow(baselines, y), countBelow(baselines, y + HIGHEST * largest))
      .filter(
        ({ bottom, font }) => bottom - y > LOWEST * font.size && bottom - y < HIGHEST * font.size,
      )
      .filter((piece) => overlapAcross(piece, line) > 0);
    const onText = crossed.reduce((sum, piece) => sum + overlapAcross(piece, line), 0);
    if (onText < LEAST_ON_TEXT * widthOf(line)) continue;
    for (const piece of crossed)
      piece.words = piece.words.flatMap((word) => struckParts(word, line));
  }
}
