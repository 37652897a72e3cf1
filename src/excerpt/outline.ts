import { cutTo } from "../document/clean-text.ts";
import type { Heading } from "../document/output.ts";

export type Section = { level: number; title: string; start_index: number };

/** The part of the window's size that the outline may take, as JSON. */
const WINDOW_SHARE = 1 / 4;
const TITLE_MAX_CHARS = 120;

function sectionOf({ level, title, start }: Heading): Section {
  const short = title.length > TITLE_MAX_CHARS ? `${cutTo(title, TITLE_MAX_CHARS - 1)}…` : title;
  return { level, title: short, start_index: start };
}

function sizeOf(sections: Section[]): number {
  return sections.reduce((size, section) => size + JSON.stringify(section).length + 1, 1);
}

/** Every nth section, for the smallest n that fits, or close to it. */
function thinned(sections: Section[], room: number): Section[] {
  for (let step = sizeOf(sections) / room; step < sections.length; step *= 1.1) {
    const count = Math.ceil(sections.length / step);
    const kept = Array.from({ length: count }, (_, n) => sections[Math.floor(n * step)]!);
    if (sizeOf(kept) <= room) return kept;
  }
  return [];
}

/** The sections of a text, down to the deepest level that fits beside a window of this size. */
export function outlineOf(headings: Heading[], maxLength: number): Section[] {
  const room = maxLength * WINDOW_SHARE;
  const sections = headings.filter(({ title }) => title !== "").map(sectionOf);
  let fitting: Section[] = [];
  for (let depth = 1; fitting.length < sections.length; depth++) {
    const deeper = sections.filter(({ level }) => level <= depth);
    if (sizeOf(deeper) <= room) fitting = deeper;
    // The page's title alone leads nowhere.
    else return fitting.length > 1 ? fitting : thinned(deeper, room);
  }
  return fitting;
}
