// The order in which a person reads a slide's shapes, from their places.

export type Place = { left: number; top: number; right: number; bottom: number };

/** Finding the order takes time with the square of their number. */
const MAX_SHAPES = 300;
/** Labels are narrower than the texts beside them, where columns have about the same width. */
const LABEL_WIDTH_SHARE = 0.7;

type Cut<Shape> = { gap: number; before: Shape[]; after: Shape[] };

/** Where the shapes are furthest apart along one axis. If all overlap, where they overlap least. */
function widestCut<Shape extends Place>(
  shapes: Shape[],
  start: "left" | "top",
  end: "right" | "bottom",
): Cut<Shape> {
  const sorted = shapes.toSorted((one, other) => one[start] - other[start]);
  let [gap, at, reached] = [-Infinity, 1, sorted[0]![end]];
  for (let next = 1; next < sorted.length; next++) {
    const shape = sorted[next]!;
    if (shape[start] - reached > gap) [gap, at] = [shape[start] - reached, next];
    reached = Math.max(reached, shape[end]);
  }
  return { gap, before: sorted.slice(0, at), after: sorted.slice(at) };
}

const widthOf = (shapes: Place[]): number =>
  Math.max(...shapes.map(({ left, right }) => right - left));

/** Labels with a text beside each are read row by row, however far apart the two columns are. */
function areLabels({ before, after }: Cut<Place>): boolean {
  return before.length === after.length && widthOf(before) < LABEL_WIDTH_SHARE * widthOf(after);
}

/** What belongs together stands close together, so the widest gap parts the shapes first. */
export function inReadingOrder<Shape extends Place>(shapes: Shape[]): Shape[] {
  if (shapes.length < 2 || shapes.length > MAX_SHAPES)
    return shapes.toSorted((one, other) => one.top - other.top || one.left - other.left);
  const rows = widestCut(shapes, "top", "bottom");
  const columns = widestCut(shapes, "left", "right");
  const isByRow = rows.gap >= columns.gap || (rows.gap >= 0 && areLabels(columns));
  const { before, after } = isByRow ? rows : columns;
  return [...inReadingOrder(before), ...inReadingOrder(after)];
}
