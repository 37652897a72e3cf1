import { type Box, across, around, clusters, down } from "./geometry.ts";

const MAX_DEPTH = 12;

const columnsOf = <Part extends Box>(parts: Part[]): Part[][] => clusters(parts, across, 0);

/** Bands that share a gutter are one stretch of columns, though a gap happens to run across them. */
function bandsOf<Part extends Box>(parts: Part[]): Part[][] {
  const bands: Part[][] = [];
  let columns: Box[] = [];
  for (const band of clusters(parts, down, 0)) {
    const joined = columnsOf([...columns, ...band]);
    const isSameStretch = columns.length > 1 && joined.length > 1;
    if (!isSameStretch) bands.push([]);
    for (const part of band) bands.at(-1)!.push(part);
    columns = (isSameStretch ? joined : columnsOf(band)).map(around);
  }
  return bands;
}

/** Cuts the page into bands, and those into columns, until each holds one part. */
export function inReadingOrder<Part extends Box>(parts: Part[], depth = 0): Part[] {
  const bands = bandsOf(parts);
  const groups = bands.length > 1 ? bands : columnsOf(parts);
  if (groups.length <= 1 || depth === MAX_DEPTH) return parts.toSorted((a, b) => a.top - b.top);
  return groups.flatMap((group) => inReadingOrder(group, depth + 1));
}
