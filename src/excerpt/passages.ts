import type { Heading } from "../document/output.ts";
import { type Enclosure, enclosuresOf } from "./enclosures.ts";
import { safeEnd } from "./window.ts";

export type Passage = {
  start: number;
  end: number;
  /** The headings that it stands under, from the top down. */
  path: Heading[];
  /** The opening of the code block or table that it starts in, and the closing of the one that it ends in. */
  opening: string;
  closing: string;
};

/** A paragraph that starts in bold is a term or a lead-in, and belongs with what follows it. */
const BEFORE_LABEL = "\n\n**";
/** From the best place to cut to the worst. */
const BREAKS = [["\n\n"], ["\n"], [". ", "! ", "? ", "。", "！", "？"], [" "]];

function passageEnd(text: string, start: number, limit: number, size: number): number {
  if (limit - start <= size) return limit;
  const candidate = text.slice(start, start + size);
  const labelStart = candidate.lastIndexOf(BEFORE_LABEL) + 2;
  if (labelStart > size / 4) return start + labelStart;
  for (const marks of BREAKS) {
    const end = Math.max(...marks.map((mark) => candidate.lastIndexOf(mark) + mark.length));
    if (end > size / 4) return start + end;
  }
  return safeEnd(text, start, start + size);
}

/** Gives the enclosure around each place, if asked in the order of the text. */
function enclosureFinder(text: string): (index: number) => Enclosure | undefined {
  const enclosures = enclosuresOf(text);
  let current = enclosures.next().value;
  return (index) => {
    while (current && current.end <= index) current = enclosures.next().value;
    return current && current.start <= index ? current : undefined;
  };
}

/** Cuts the text from `from` on, between its headings, into passages of at most `size` characters. */
export function passagesOf(
  text: string,
  headings: Heading[],
  from: number,
  size: number,
): Passage[] {
  const passages: Passage[] = [];
  const enclosureAt = enclosureFinder(text);
  let path: Heading[] = [];
  let start = from;
  for (const heading of [...headings, undefined]) {
    const limit = heading?.start ?? text.length;
    while (start < limit) {
      const end = passageEnd(text, start, limit, size);
      const opening = enclosureAt(start)?.opening ?? "";
      const closing = enclosureAt(end)?.closing ?? "";
      if (/\S/.test(text.slice(start, end))) passages.push({ start, end, path, opening, closing });
      start = end;
    }
    if (heading) {
      path = [...path.filter(({ level }) => level < heading.level), heading];
      start = Math.max(start, heading.end);
    }
  }
  return passages;
}
