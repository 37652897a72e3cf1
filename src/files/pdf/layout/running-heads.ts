import { passagesOf } from "./headings.ts";
import type { Page, Part } from "./page.ts";

const MIN_REPEATS = 3;
const MAX_LINES = 2;

/** The text as it is, and as it is if its first or its last number counts the pages. */
function readingsOf(text: string, page: number): string[] {
  const numbers = [...text.matchAll(/\d+/g)];
  const counting = [numbers[0], numbers.at(-1)].flatMap((number) =>
    number
      ? `${text.slice(0, number.index)}\n${Number(number[0]) - page}\n${text.slice(number.index + number[0].length)}`
      : [],
  );
  return [...new Set([text, ...counting])];
}

/** What stands in the margin of many pages is given once. */
export function withoutRunningHeads(pages: Page[]): Page[] {
  const readings = pages.flatMap((page) =>
    passagesOf(page)
      .filter(({ isInMargin, lineCount }) => isInMargin && lineCount <= MAX_LINES)
      .flatMap((passage) =>
        readingsOf(passage.text, page.number).map((key) => ({ key, passage, page })),
      ),
  );
  const groups = [...Map.groupBy(readings, ({ key }) => key).values()];
  const repeated = groups.filter(
    (group) => new Set(group.map(({ page }) => page)).size >= MIN_REPEATS,
  );
  const dropped = new Set<Part>(
    repeated.flatMap((group) => group.slice(1).map(({ passage }) => passage)),
  );
  return pages.map(({ number, parts }) => ({
    number,
    parts: parts.filter((part) => !dropped.has(part)),
  }));
}
