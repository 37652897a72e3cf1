// What the generator writes carries a checksum. So the file alone shows, even a year later, which
// lines are still the generator's to take back. An edit makes them the owner's.

import { type WrittenGroup, outlineOf } from "../outline.ts";

function markFor(text: string): string {
  let sum = 0;
  for (const character of text) sum = (Math.imul(sum, 31) + character.codePointAt(0)!) >>> 0;
  return `generated ${sum.toString(36)}`;
}

export function markLine(text: string): string {
  return `${text} # ${markFor(text)}`;
}

export function markGroup(title: string, lines: string[]): string[] {
  return [`# ${title} (${markFor(lines.join("\n"))})`, ...lines];
}

function isGenerated({ first, last }: WrittenGroup, lines: string[]): boolean {
  const [title = "", next = ""] = [lines[first - 2], lines[last]?.trim()];
  const mark = markFor(lines.slice(first - 1, last).join("\n"));
  // A line right below, such as a Crawl-delay, was added to the group.
  return title.startsWith("#") && title.endsWith(`(${mark})`) && /^(?:#|$)/.test(next);
}

/** The numbers of the lines that can go without changing what any other line means. */
export function generatedLines(lines: string[]): Set<number> {
  const found = new Set<number>();
  for (const group of outlineOf(lines).groups) {
    if (isGenerated(group, lines)) {
      const title = group.first - 1;
      const start = lines[title - 2] === "" ? title - 1 : title;
      for (let line = start; line <= group.last; line++) found.add(line);
      continue;
    }
    for (const heading of group.headings) {
      const marked = heading.signals.filter(({ line, text }) => lines[line - 1] === markLine(text));
      const partsTwoHeadings =
        marked.length === heading.signals.length && heading !== group.headings.at(-1);
      if (!partsTwoHeadings) for (const { line } of marked) found.add(line);
    }
  }
  return found;
}
