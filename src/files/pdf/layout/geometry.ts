/** In points, from the page's top left corner. */
export type Box = { left: number; top: number; right: number; bottom: number };
/** A stretch along one axis. */
export type Span = [start: number, end: number];

export const widthOf = (box: Box): number => box.right - box.left;
export const middleOf = (box: Box): number => (box.top + box.bottom) / 2;
export const centreOf = (box: Box): number => (box.left + box.right) / 2;

export function boxOf({
  x,
  y,
  width,
  height,
}: Record<"x" | "y" | "width" | "height", number>): Box {
  return { left: x, top: y, right: x + width, bottom: y + height };
}

export function around(boxes: Box[]): Box {
  const all = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const box of boxes) {
    all.left = Math.min(all.left, box.left);
    all.top = Math.min(all.top, box.top);
    all.right = Math.max(all.right, box.right);
    all.bottom = Math.max(all.bottom, box.bottom);
  }
  return all;
}

/** Negative where there is a gap between them. */
export const overlapAcross = (a: Box, b: Box): number =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const overlapDown = (a: Box, b: Box): number =>
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export function touches(a: Box, b: Box, slack = 0): boolean {
  return overlapAcross(a, b) >= -slack && overlapDown(a, b) >= -slack;
}

/** Whether the centre of `inner` is in `outer`. */
export function holds(outer: Box, inner: Box): boolean {
  const [x, y] = [centreOf(inner), middleOf(inner)];
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

/** Sorts things into the groups that stand more than `gap` apart along an axis. */
export function clusters<Thing>(
  things: Thing[],
  spanOf: (thing: Thing) => Span,
  gap: number,
): Thing[][] {
  const groups: Thing[][] = [];
  let reach = -Infinity;
  for (const thing of things.toSorted((a, b) => spanOf(a)[0] - spanOf(b)[0])) {
    const [start, end] = spanOf(thing);
    if (groups.length === 0 || start - reach > gap) groups.push([]);
    groups.at(-1)!.push(thing);
    reach = Math.max(reach, end);
  }
  return groups;
}

export const across = (box: Box): Span => [box.left, box.right];
export const down = (box: Box): Span => [box.top, box.bottom];

export function median(numbers: number[]): number {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;
}
