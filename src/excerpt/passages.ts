import type { Heading } from "../document/output.ts";
import { safeEnd } from "./window.ts";

export type Passage = {
  start: number;
  end: number;
  /** The headings that it stands under, from the top down. */
  path: Heading[];
  /** The opening line of the code block that it starts in, and of the one that it ends in. */
  fenceAtStart: string;
  fenceAtEnd: string;
  /** The header of the table that it starts in. */
  tableHeader: string;
};

/** From the best place to cut to the worst. */
const BREAKS = [/\n\n/g, /\n/g, /[.!?] |[。！？]/g, / /g];
const STRUCTURE = /^(?<fence> *`{3,}[\w+#.-]*)$|^(?<header>\|.*\n\|(?: --- \|)+\n)|^(?!\|)/gm;
const TABLE_HEADER_MAX_CHARS = 300;

function passageEnd(text: string, start: number, limit: number, size: number): number {
  if (limit - start <= size) return limit;
  const candidate = text.slice(start, start + size);
  for (const pattern of BREAKS) {
    const last = [...candidate.matchAll(pattern)].at(-1);
    if (last && last.index > size / 4) return start + last.index + last[0].length;
  }
  return safeEnd(text, start, start + size);
}

/** Follows which code block or table is open, so that a passage can be made whole on its own. */
function structureAfter(
  text: string,
  { start, end, fenceAtStart, tableHeader }: Passage,
): [fence: string, header: string] {
  let [fence, header] = [fenceAtStart, tableHeader];
  const piece = text.slice(start, end);
  for (const { groups, index } of piece.matchAll(STRUCTURE)) {
    const isLineStart =
      index < piece.length && (index > 0 || start === 0 || text[start - 1] === "\n");
    if (!isLineStart) continue;
    if (groups?.fence && !fence) fence = groups.fence;
    else if (groups?.fence && groups.fence === closingFence(fence)) fence = "";
    header = groups?.header && groups.header.length <= TABLE_HEADER_MAX_CHARS ? groups.header : "";
  }
  return [fence, text[end] === "|" ? header : ""];
}

export function closingFence(opening: string): string {
  return opening.slice(0, opening.lastIndexOf("`") + 1);
}

/** Cuts the text between headings into passages of at most `size` characters. */
export function passagesOf(text: string, headings: Heading[], size: number): Passage[] {
  const passages: Passage[] = [];
  let path: Heading[] = [];
  let start = 0;
  for (const heading of [...headings, undefined]) {
    const limit = heading?.start ?? text.length;
    let [fence, header] = ["", ""];
    while (start < limit) {
      const end = passageEnd(text, start, limit, size);
      const passage = {
        start,
        end,
        path,
        fenceAtStart: fence,
        fenceAtEnd: "",
        tableHeader: header,
      };
      [fence, header] = structureAfter(text, passage);
      passage.fenceAtEnd = fence;
      if (text.slice(start, end).trim() !== "") passages.push(passage);
      start = end;
    }
    if (heading) {
      path = [...path.filter(({ level }) => level < heading.level), heading];
      start = heading.end;
    }
  }
  return passages;
}
