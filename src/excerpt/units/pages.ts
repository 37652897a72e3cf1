import type { Anchor } from "../../document/output.ts";
import { countBelow } from "../../sorted.ts";

/** Gives the page that a place in the text is on, counted from 1. Only a PDF has pages. */
export type PageFinder = (index: number) => number | undefined;

const PAGE_ID = /^page=(\d+)$/;

export function pageFinder(anchors: Anchor[]): PageFinder {
  const starts = anchors.flatMap(({ ids, start }) =>
    ids.filter((id) => PAGE_ID.test(id)).map((id) => ({ start, page: Number(id.split("=")[1]) })),
  );
  const places = starts.map(({ start }) => start);
  // An empty page starts where the next one does, so the last one at a place counts.
  return (index) => starts[countBelow(places, index + 1) - 1]?.page;
}
