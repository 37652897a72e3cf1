import type { Heading, Written } from "../document/output.ts";
import { type Passage, closingFence, passagesOf } from "./passages.ts";
import { rank } from "./rank.ts";

const GAP_MARK = "[…]";

/** About a paragraph: enough to hold an answer, and small enough that several fit. */
const PASSAGE_CHARS = 480;
/** Bounds time and memory, whatever the window. */
const MAX_PASSAGES = 30_000;
const GAP_CHARS = GAP_MARK.length + 4;

type Text = Pick<Written, "text" | "headings">;
type Span = Pick<Passage, "start" | "end"> & Partial<Passage>;

const lengthOf = ({ start, end }: Span): number => end - start;

/** An upper bound, since neighbours that are both chosen need no mark or fence between them. */
function costOf(passage: Passage): number {
  const { fenceAtStart, fenceAtEnd, tableHeader } = passage;
  return (
    lengthOf(passage) + GAP_CHARS + fenceAtStart.length + fenceAtEnd.length + tableHeader.length + 2
  );
}

/** The best passages that fit, with their headings. */
function pick(passages: Passage[], scores: number[], maxLength: number): Span[] {
  const chosen = new Set<Passage | Heading>();
  let room = maxLength - GAP_CHARS;
  const matching = [...passages.keys()].filter((index) => scores[index]! > 0);
  for (const index of matching.toSorted((one, other) => scores[other]! - scores[one]!)) {
    const passage = passages[index]!;
    const headings = passage.path.filter((heading) => !chosen.has(heading));
    const total = (): number =>
      headings.reduce((sum, heading) => sum + lengthOf(heading) + GAP_CHARS, costOf(passage));
    // The best passage matters more than its headings.
    while (chosen.size === 0 && headings.length > 0 && total() > room) headings.shift();
    if (total() > room) continue;
    room -= total();
    for (const span of [...headings, passage]) chosen.add(span);
  }
  return [...chosen].toSorted((one, other) => one.start - other.start);
}

function writeRun(text: string, first: Span, last: Span): string {
  const opening = first.fenceAtStart ? `${first.fenceAtStart}\n` : (first.tableHeader ?? "");
  const closing = last.fenceAtEnd ? `\n${closingFence(last.fenceAtEnd)}` : "";
  const body = text.slice(first.start, last.end).replace(/^\n+/, "").trimEnd();
  // A cut in the middle of a line must not make the rest look like a heading or an item.
  const startsMidLine =
    first.start > 0 && text[first.start - 1] !== "\n" && text[first.start] !== "\n";
  return opening + (startsMidLine && !opening ? "…" : "") + body + closing;
}

function assemble(text: string, spans: Span[]): string {
  const isGap = (from: number, to: number): boolean =>
    to - from > 2 || text.slice(from, to).trim() !== "";
  const parts = isGap(0, spans[0]!.start) ? [GAP_MARK] : [];
  let first = spans[0]!;
  for (const [index, span] of spans.entries()) {
    const next = spans[index + 1];
    const hasGap = isGap(span.end, next?.start ?? text.length);
    if (hasGap || !next) parts.push(writeRun(text, first, span));
    if (hasGap) parts.push(GAP_MARK);
    if (hasGap && next) first = next;
  }
  return parts.join("\n\n");
}

/** The passages from `startIndex` on that best answer the query. Undefined if none matches or fits. */
export function excerpt(
  { text, headings }: Text,
  query: string,
  startIndex: number,
  maxLength: number,
): string | undefined {
  const size = Math.ceil(
    Math.max(Math.min(PASSAGE_CHARS, maxLength / 2), text.length / MAX_PASSAGES, 20),
  );
  const passages = passagesOf(text, headings.slice(0, MAX_PASSAGES), size).filter(
    ({ end }) => end > startIndex,
  );
  const spans = pick(passages, rank(text, passages, query), maxLength);
  return spans.length > 0 ? assemble(text, spans) : undefined;
}
