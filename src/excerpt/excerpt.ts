// An excerpt in four steps: cut the text into passages, rank them, pick what fits, and write it.

import type { Written } from "../document/output.ts";
import { pick } from "./pick.ts";
import { rank } from "./search/rank.ts";
import { SearchText } from "./search/search-text.ts";
import { unmatchedWords } from "./search/unmatched.ts";
import { GAP_CHARS, GAP_MARK } from "./selection.ts";
import { pageFinder } from "./units/pages.ts";
import { type Cutting, type Passage, passagesOf } from "./units/passages.ts";
import { characterStart } from "./window.ts";

/** About a paragraph. In a small window passages are shorter, so that several fit. */
const PASSAGE_MAX_CHARS = 480;
const PASSAGE_SHORT_CHARS = 300;
const PASSAGES_PER_WINDOW = 6;
const PASSAGE_MIN_CHARS = 20;
/** Bounds time and memory, whatever the window. */
const MAX_PASSAGES = 30_000;
/** A CSV file's header row gives way if it would take more of the window. */
const HEADER_MAX_SHARE = 0.75;

export type Source = Pick<Written, "text" | "headings" | "anchors"> & {
  /** Where a CSV file's header row ends. */
  headerEnd?: number;
  /** Whether tables were written as plain text, with tabs. */
  hasTabbedTables?: boolean;
};

export type Search = { queries: string[]; startIndex: number; maxLength: number };

export type Place = { start_index: number; end_index: number; page?: number };

export type Excerpt = {
  content: string;
  /** One for each part of the content between its gap marks. Empty if nothing matches or fits. */
  passages: Place[];
  unmatched: string[];
};

function cuttingFor(source: Source, { queries, startIndex, maxLength }: Search): Cutting {
  const { text, headerEnd = 0, hasTabbedTables = false } = source;
  const headerChars = headerEnd < maxLength * HEADER_MAX_SHARE ? headerEnd : 0;
  const room = maxLength - headerChars;
  const wished = Math.min(
    PASSAGE_MAX_CHARS,
    Math.max(PASSAGE_SHORT_CHARS, room / PASSAGES_PER_WINDOW),
    // The best passage of each query must fit, with some room for headings.
    room / (queries.length + 1) - GAP_CHARS,
  );
  const minChars = Math.ceil(text.length / MAX_PASSAGES);
  return {
    maxChars: Math.floor(Math.max(wished, minChars, PASSAGE_MIN_CHARS)),
    minChars,
    cutAt: characterStart(text, startIndex),
    headerEnd: headerChars,
    hasTabbedTables,
  };
}

function trimmed(text: string, run: Passage): Passage {
  const body = text.slice(run.start, run.end).trimEnd();
  return { ...run, start: run.start + body.search(/[^\r\n]|$/), end: run.start + body.length };
}

function writeRun(text: string, { start, end, opening, closing }: Passage): string {
  // A cut in the middle of a line must not make the rest look like a heading or an item.
  const startsMidLine = /[^\r\n]/.test(text.charAt(start - 1));
  return opening + (startsMidLine ? "…" : "") + text.slice(start, end) + closing;
}

function writeRuns(text: string, runs: Passage[]): string {
  if (runs.length === 0) return "";
  const parts = runs.flatMap((run) => [writeRun(text, run), GAP_MARK]);
  if (/\S/.test(text.slice(0, runs[0]!.start))) parts.unshift(GAP_MARK);
  if (!/\S/.test(text.slice(runs.at(-1)!.end))) parts.pop();
  return parts.join("\n\n");
}

/** The passages from `startIndex` on that best answer the queries. */
export function excerpt(source: Source, search: Search): Excerpt {
  const { text, headings, anchors } = source;
  const { queries, maxLength } = search;
  const cutting = cuttingFor(source, search);
  const passages = passagesOf(text, headings, cutting);
  const pageAt = pageFinder(anchors);
  const searchText = new SearchText(text, passages, pageAt, queries);

  const from = Math.max(cutting.cutAt, cutting.headerEnd);
  const scores = queries.map((query) =>
    rank(searchText, query).map((score, index) => (passages[index]!.start >= from ? score : 0)),
  );
  const headerRow = cutting.headerEnd > 0 ? passages.slice(0, 1) : [];
  const runs = pick({ passages, scores, headerRow, maxLength })
    .map((run) => trimmed(text, run))
    .filter(({ start, end }) => start < end);

  return {
    content: writeRuns(text, runs),
    passages: runs.map(({ start, end }) => {
      const page = pageAt(start);
      return { start_index: start, end_index: end, ...(page && { page }) };
    }),
    unmatched: unmatchedWords(queries, searchText),
  };
}
