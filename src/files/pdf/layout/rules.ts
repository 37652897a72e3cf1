// The lines that a page draws.

import type { ParsedPage } from "../../../../engines/pdf.js";
import { type Box, type Span, across, around, clusters, down } from "./geometry.ts";

/** `shadeEdges` are the tops and bottoms of shaded areas, which part rows as a level rule does. */
export type Rules = { level: Box[]; upright: Box[]; shadeEdges: Box[] };

type Edge = Box & { colour: string | undefined };
type SpanOf = (box: Box) => Span;

/** In points. Lines that come this close are one. */
export const RULE_SLACK = 2.5;
/** More lines than these are a drawing. */
const MAX_RULES = 1500;
const MAX_SEGMENTS = 10_000;
/** In points. Edges that are closer are those of two shaded areas that meet. */
const THINNEST_BAR = 0.1;
/** How far to look, in edges that are sorted by place, for the other edge of a bar. */
const NEAR_EDGES = 60;

const isSeen = (colour = "ff"): boolean => !colour.startsWith("00");
const WHITE = "ffffffff";

/** A rule is often drawn cell by cell, or as the two edges of a thin bar. */
function merged(segments: Box[], crosswise: SpanOf, lengthwise: SpanOf): Box[] {
  return clusters(segments, crosswise, RULE_SLACK / 2).flatMap((row) =>
    clusters(row, lengthwise, RULE_SLACK).map(around),
  );
}

/** The engine gives a filled shape as its edges. A thin one, which is a drawn line, has two that are close. */
function barsAmong(edges: Edge[], crosswise: SpanOf, lengthwise: SpanOf): Set<Edge> {
  const bars = new Set<Edge>();
  const sorted = edges.toSorted((a, b) => crosswise(a)[0] - crosswise(b)[0]);
  for (const [at, edge] of sorted.entries()) {
    const [start, end] = lengthwise(edge);
    for (const other of sorted.slice(at + 1, at + NEAR_EDGES)) {
      const distance = crosswise(other)[0] - crosswise(edge)[0];
      if (distance > RULE_SLACK) break;
      const [from, to] = lengthwise(other);
      const isAlongside = Math.min(end, to) - Math.max(start, from) > RULE_SLACK;
      if (distance > THINNEST_BAR && isAlongside && other.colour === edge.colour)
        bars.add(edge).add(other);
    }
  }
  return bars;
}

/** A narrow cell of a shaded row looks like a bar, but has the colour of all around it. */
function isPartOfShade(bar: Edge, shaded: Edge[]): boolean {
  return shaded.some(
    (edge) =>
      edge.colour === bar.colour &&
      Math.abs(edge.top - bar.top) < RULE_SLACK &&
      edge.left < bar.left + RULE_SLACK &&
      edge.right > bar.right - RULE_SLACK,
  );
}

/** `colour` is that of the fill, and undefined for a stroke. */
function edgesOf({ vectorGraphics, width, height }: ParsedPage): Edge[] {
  return (vectorGraphics?.lines ?? []).flatMap((line) => {
    const isStroke = line.stroke && isSeen(line.strokeColor);
    if (!isStroke && !(line.fill && isSeen(line.fillColor) && line.fillColor !== WHITE)) return [];
    const [left, right] = [Math.min(line.x1, line.x2), Math.max(line.x1, line.x2)];
    const [top, bottom] = [Math.min(line.y1, line.y2), Math.max(line.y1, line.y2)];
    const isOfBackground = Math.min(left, top, width - right, height - bottom) <= RULE_SLACK;
    const colour = isStroke ? undefined : line.fillColor;
    return isOfBackground ? [] : { left, top, right, bottom, colour };
  });
}

function drawnAndShaded(all: Edge[], crosswise: SpanOf, lengthwise: SpanOf): [Edge[], Edge[]] {
  const edges = all.filter((edge) => lengthwise(edge)[1] - lengthwise(edge)[0] > 2 * RULE_SLACK);
  const fills = edges.filter(({ colour }) => colour);
  const bars = barsAmong(fills, crosswise, lengthwise);
  return [
    edges.filter((edge) => !edge.colour || bars.has(edge)),
    fills.filter((edge) => !bars.has(edge)),
  ];
}

export function rulesOf(page: ParsedPage): Rules {
  const edges = edgesOf(page);
  const [level, shaded] = drawnAndShaded(edges, down, across);
  const [bars] = drawnAndShaded(edges, across, down);
  const seen = shaded.slice(0, MAX_RULES);
  const upright = bars.slice(0, MAX_SEGMENTS).filter((bar) => !isPartOfShade(bar, seen));
  const rules = {
    level: merged(level, down, across),
    upright: merged(upright, across, down),
    shadeEdges: merged(seen, down, across),
  };
  const isDrawing = rules.level.length + rules.upright.length > MAX_RULES;
  return isDrawing ? { level: [], upright: [], shadeEdges: [] } : rules;
}
