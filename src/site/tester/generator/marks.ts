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

/** A sitemap belongs to the whole file, wherever its line stands. */
const isSitemap = (source: string): boolean => /^\s*sitemap\s*:/i.test(source);

/** The numbers of a group's lines with its title, if they are still as they were generated. */
function generatedGroup({ first, last }: WrittenGroup, lines: string[]): number[] | undefined {
  const title = lines[first - 2] ?? "";
  if (!title.startsWith("#")) return undefined;
  const numbers = Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  const own = numbers.filter((line) => !isSitemap(lines[line - 1]!));
  if (!title.endsWith(`(${markFor(own.map((line) => lines[line - 1]).join("\n"))})`))
    return undefined;
  // A field that we do not read, such as Request-rate, was added to the group if it is right below.
  const next = lines[last]?.trim() ?? "";
  if (!/^(?:#|user-agent|$)/i.test(next) && !isSitemap(next)) return undefined;
  return [...(lines[first - 3] === "" ? [first - 2] : []), first - 1, ...own];
}

/** The numbers of the lines that can go without changing what any other line means. */
export function generatedLines(lines: string[]): Set<number> {
  const found = new Set<number>();
  for (const group of outlineOf(lines).groups) {
    const generated = generatedGroup(group, lines);
    if (generated) {
      for (const line of generated) found.add(line);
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
