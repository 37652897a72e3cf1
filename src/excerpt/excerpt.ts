import type { Written } from "../document/output.ts";
import { type Passage, passagesOf } from "./passages.ts";
import { Query } from "./query.ts";
import { rank } from "./rank.ts";
import { characterStart } from "./window.ts";

const GAP_MARK = "[…]";
/** The mark, the blank lines around it, and the ellipsis of a cut in a line. */
const GAP_CHARS = GAP_MARK.length + 5;

/** About a paragraph: enough to hold an answer, and small enough that several fit. */
const PASSAGE_CHARS = 480;
const PASSAGE_MIN_CHARS = 20;
/** Bounds time and memory, whatever the window. */
const MAX_PASSAGES = 30_000;
/** A passage that scores less than this part of the best one is not worth its tokens. */
const WEAKEST_MATCH = 0.1;

type Text = Pick<Written, "text" | "headings"> & {
  /** Where a first row ends without which the others cannot be read. */
  headerEnd?: number;
};
type Span = Pick<Passage, "start" | "end"> & Partial<Passage>;

export type Place = { start_index: number; end_index: number };
/** One place for each part of the content between its gap marks. */
export type Excerpt = { content: string; passages: Place[] };

/** An upper bound, since neighbours that are both chosen need no mark or fence between them. */
function costOf({ start, end, opening = "", closing = "" }: Span): number {
  return end - start + GAP_CHARS + opening.length + closing.length;
}

/** The best passages that fit, with their headings and the header row. */
function pick(passages: Passage[], scores: number[], header: Span[], maxLength: number): Span[] {
  const chosen = new Set<Span>();
  let room = maxLength - GAP_CHARS;
  const bar = scores.reduce((best, score) => Math.max(best, score), 0) * WEAKEST_MATCH;
  const matching = [...passages.keys()].filter((index) => scores[index]! > bar);
  for (const index of matching.toSorted((one, other) => scores[other]! - scores[one]!)) {
    const passage = passages[index]!;
    const spans = [...header, ...passage.path, passage].filter((span) => !chosen.has(span));
    const cost = (): number => spans.reduce((sum, span) => sum + costOf(span), 0);
    if (chosen.size === 0) {
      // The best passage matters more than its headings, or its table's header.
      while (spans.length > 1 && cost() > room) spans.shift();
      if (cost() > room && !passage.closing) spans[0] = { ...passage, opening: "" };
    }
    if (cost() > room) continue;
    room -= cost();
    for (const span of spans) chosen.add(span);
  }
  return [...chosen].toSorted((one, other) => one.start - other.start);
}

function isGap(text: string, from: number, to: number): boolean {
  return /\S/.test(text.slice(from, to)) || to - from > GAP_CHARS;
}

/** Joins the spans that follow each other, and leaves out the blank lines at their ends. */
function joinNeighbours(text: string, spans: Span[]): Span[] {
  const runs: Span[] = [];
  for (const span of spans) {
    const last = runs.at(-1);
    if (!last || isGap(text, last.end, span.start)) runs.push({ ...span });
    else Object.assign(last, { end: span.end, closing: span.closing });
  }
  return runs.map((run) => {
    const body = text.slice(run.start, run.end).trimEnd();
    return { ...run, start: run.start + body.search(/[^\r\n]/), end: run.start + body.length };
  });
}

function writeRun(text: string, { start, end, opening = "", closing = "" }: Span): string {
  // A cut in the middle of a line must not make the rest look like a heading or an item.
  const startsMidLine = /[^\r\n]/.test(text.charAt(start - 1));
  return opening + (startsMidLine ? "…" : "") + text.slice(start, end) + closing;
}

function assemble(text: string, runs: Span[]): Excerpt {
  const parts = runs.flatMap((run) => [writeRun(text, run), GAP_MARK]);
  if (isGap(text, 0, runs[0]!.start)) parts.unshift(GAP_MARK);
  if (!isGap(text, runs.at(-1)!.end, text.length)) parts.pop();
  return {
    content: parts.join("\n\n"),
    passages: runs.map(({ start, end }) => ({ start_index: start, end_index: end })),
  };
}

/** The passages from `startIndex` on that best answer the query. Undefined if none matches or fits. */
export function excerpt(
  { text, headings, headerEnd }: Text,
  query: string,
  startIndex: number,
  maxLength: number,
): Excerpt | undefined {
  const header = headerEnd && headerEnd < maxLength * 0.75 ? [{ start: 0, end: headerEnd }] : [];
  const from = header[0]?.end ?? 0;
  const wished = Math.min(PASSAGE_CHARS, (maxLength - from) / 2);
  const size = Math.ceil(Math.max(wished, text.length / MAX_PASSAGES, PASSAGE_MIN_CHARS));
  // A heading that was never closed can hold the whole page, and is searched as text.
  const titles = headings.filter(({ start, end }) => end - start <= PASSAGE_CHARS);
  const passages = passagesOf(
    text,
    titles.slice(0, MAX_PASSAGES),
    Math.max(from, characterStart(text, startIndex)),
    size,
  );
  const spans = pick(passages, rank(text, passages, new Query(query)), header, maxLength);
  return spans.length > 0 ? assemble(text, joinNeighbours(text, spans)) : undefined;
}
