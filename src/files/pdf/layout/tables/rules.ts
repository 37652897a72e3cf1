// The lines that a page draws.

import type { ParsedPage } from "../../../../../engines/pdf.js";
import { type Box, type Span, across, around, clusters, down, touches } from "../geometry.ts";

export type Rules = { level: Box[]; upright: Box[] };

/** In points. Lines that come this close are one. */
export const RULE_SLACK = 2.5;
/** More lines than these are a drawing. */
const MAX_RULES = 1500;

const isSeen = (colour = "ff"): boolean => !colour.startsWith("00");
const WHITE = "ffffffff";

/** A rule is often drawn cell by cell, or as the two edges of a thin bar. */
function merged(
  segments: Box[],
  crosswise: (box: Box) => Span,
  lengthwise: (box: Box) => Span,
): Box[] {
  return clusters(segments, crosswise, RULE_SLACK / 2).flatMap((row) =>
    clusters(row, lengthwise, RULE_SLACK).map(around),
  );
}

export function rulesOf({ vectorGraphics, width, height }: ParsedPage): Rules {
  const segments = (vectorGraphics?.lines ?? [])
    .filter(
      (line) =>
        (line.stroke && isSeen(line.strokeColor)) ||
        (line.fill && isSeen(line.fillColor) && line.fillColor !== WHITE),
    )
    .map(({ x1, y1, x2, y2 }) => ({
      left: Math.min(x1, x2),
      top: Math.min(y1, y2),
      right: Math.max(x1, x2),
      bottom: Math.max(y1, y2),
    }))
    // The edges of a background are no rules.
    .filter(
      ({ left, top, right, bottom }) =>
        Math.min(left, top, width - right, height - bottom) > RULE_SLACK,
    );
  const isLong = ([start, end]: Span): boolean => end - start > 2 * RULE_SLACK;
  const level = merged(
    segments.filter((box) => isLong(across(box))),
    down,
    across,
  );
  const upright = merged(
    segments.filter((box) => isLong(down(box))),
    across,
    down,
  );
  return level.length + upright.length > MAX_RULES
    ? { level: [], upright: [] }
    : { level, upright };
}

/** The groups of rules that cross or meet. */
export function gridsOf({ level, upright }: Rules): (Box & Rules)[] {
  const left = new Set([...level, ...upright]);
  const isLevel = new Set(level);
  const grids: (Box & Rules)[] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const rule of group) {
      for (const other of isLevel.has(rule) ? upright : level)
        if (touches(rule, other, RULE_SLACK) && left.delete(other)) group.push(other);
    }
    grids.push({
      ...around(group),
      level: group.filter((rule) => isLevel.has(rule)),
      upright: group.filter((rule) => !isLevel.has(rule)),
    });
  }
  return grids;
}
