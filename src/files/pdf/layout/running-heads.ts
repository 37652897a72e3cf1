import { passagesOf } from "./headings.ts";
import type { Page, Part, Passage } from "./page.ts";

const MIN_REPEATS = 3;
const MAX_LINES = 2;

/** Its first or its last number may count the pages, so it has a reading with each of those left open. */
function countingReadings(text: string, page: number): string[] {
  const numbers = [...text.matchAll(/\d+/g)];
  return [...new Set([numbers[0], numbers.at(-1)])].flatMap((number) =>
    number
      ? `${text.slice(0, number.index)}\n${Number(number[0]) - page}\n${text.slice(number.index + number[0].length)}`
      : [],
  );
}

/** A printed web page has the number of its page after its text, wherever that ends. */
function readingsOf(passage: Passage, { number, parts }: Page): string[] {
  const { text, lineCount, isInMargin } = passage;
  if (lineCount > MAX_LINES) return [];
  if (isInMargin) return [text, ...countingReadings(text, number)];
  return passage === parts.at(-1) && lineCount === 1 ? countingReadings(text, number) : [];
}

/** What stands in the margin of many pages, in groups that read alike. */
function runningHeadsOf(pages: Page[]): Passage[][] {
  const readings = pages.flatMap((page) =>
    passagesOf(page).flatMap((passage) =>
      readingsOf(passage, page).map((key) => ({ key, passage, page })),
    ),
  );
  return [...Map.groupBy(readings, ({ key }) => key).values()]
    .filter((group) => new Set(group.map(({ page }) => page)).size >= MIN_REPEATS)
    .map((group) => group.map(({ passage }) => passage));
}

/** Unless all are kept, each running head is given once, and line numbers not at all. */
export function withRunningHeads(pages: Page[], keepsAll: boolean): Page[] {
  const groups = runningHeadsOf(pages);
  for (const passage of groups.flat()) passage.isRunningHead = true;
  if (keepsAll) return pages;
  const dropped = new Set<Part>(groups.flatMap((group) => group.slice(1)));
  return pages.map(({ number, parts }) => ({
    number,
    parts: parts.filter((part) => !dropped.has(part)),
  }));
}
