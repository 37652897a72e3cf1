import { type Block, textRun } from "../../document/model.ts";

/** `size` is the font's height and `y` the baseline, in points. */
export type Line = { text: string; size: number; y: number; page: number };

/** Lines further apart than this many times their height are in different paragraphs. */
const PARAGRAPH_GAP = 1.65;
const HEADING_SIZE = 1.15;
const TOP_HEADING_SIZE = 1.6;
const HEADING_MAX_CHARS = 150;

function bodySize(lines: Line[]): number {
  const chars = new Map<number, number>();
  for (const { size, text } of lines)
    chars.set(Math.round(size), (chars.get(Math.round(size)) ?? 0) + text.length);
  return [...chars].reduce((most, entry) => (entry[1] > most[1] ? entry : most), [0, 0])[0];
}

function paragraphsOf(lines: Line[]): Line[][] {
  const paragraphs: Line[][] = [];
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    const continues =
      above?.page === line.page &&
      Math.abs(above.size - line.size) < 0.1 * line.size &&
      Math.abs(above.y - line.y) <= PARAGRAPH_GAP * line.size;
    if (continues) paragraphs.at(-1)!.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}

/** A PDF knows only where its letters stand. Paragraphs and headings follow from gaps and sizes. */
export function blocksOf(lines: Line[]): Block[] {
  const normalSize = bodySize(lines);
  return paragraphsOf(lines).map((paragraph) => {
    const text = paragraph.map((line) => line.text).join("\n");
    const scale = paragraph[0]!.size / normalSize;
    const runs = [textRun(text)];
    if (scale < HEADING_SIZE || text.length > HEADING_MAX_CHARS || !/\p{L}/u.test(text))
      return { kind: "paragraph", runs };
    return { kind: "heading", level: scale >= TOP_HEADING_SIZE ? 1 : 2, runs };
  });
}
