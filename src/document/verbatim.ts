import { cleanLabel, withoutInvisible } from "./clean-text.ts";
import type { Output } from "./output.ts";

const MAX_HEADINGS = 50_000;

/** The name that code hosts give a heading, which links to Markdown files use. */
function slugOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/** Adds a text file as it is, apart from its invisible characters. */
export function addVerbatim(output: Output, source: string, isMarkdown: boolean): void {
  const text = withoutInvisible(source);
  const offset = output.add(text);
  if (!isMarkdown) return;
  let isInCode = false;
  for (const { 0: line, 1: marks, index } of text.matchAll(/^(?:```|~~~|(#{1,6}) .*)/gm)) {
    if (!marks) isInCode = !isInCode;
    if (!marks || isInCode) continue;
    const [start, title] = [offset + index, cleanLabel(line.slice(marks.length))];
    output.anchors.push({ ids: [slugOf(title)], start });
    output.headings.push({ level: marks.length, title, start, end: start + line.length });
    if (output.headings.length === MAX_HEADINGS) break;
  }
}
