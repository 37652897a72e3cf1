// A parser takes `*` and `~~` for marks only beside the right neighbours, and shows them otherwise.

import { BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT } from "./model.ts";
import { type Span, splitBy, stylesIn } from "./spans.ts";

/** Struck text where `~~` would not hold. It changes the meaning, so it cannot just be dropped. */
export const STRUCK_BY_TAG = 2 * CODE;
export const EMPHASIS = STRUCK | BOLD | ITALIC;

/** Styles that put punctuation of their own around a span. */
const ENCLOSING = CODE | SUPERSCRIPT | SUBSCRIPT | STRUCK_BY_TAG;
const WORD = /[\p{L}\p{N}]/u;

type Edge = "space" | "punctuation" | "word" | "other";

/** What is written at one side of a span, as seen from inside or beside the link to `target`. */
function edgeOf(span: Span | undefined, side: 0 | -1, target: string | undefined): Edge {
  // Marks in a link's text cannot pair with any outside it.
  if (!span || (target !== undefined && span.target !== target)) return "space";
  if (span.kind !== "text" || span.style & ENCLOSING || span.target !== target)
    return "punctuation";
  const character = span.text.at(side)!;
  if (character === " " || character === "\n") return "space";
  if (WORD.test(character)) return "word";
  return /\p{P}/u.test(character) ? "punctuation" : "other";
}

/** Stricter than the standard, so that no mark could both open and close. */
function holds(inside: Edge, outside: Edge): boolean {
  return (
    inside !== "space" && (outside === "space" || (outside === "punctuation" && inside === "word"))
  );
}

function isSound(marked: Span[], before: Span | undefined, after: Span | undefined): boolean {
  const { target } = marked[0]!;
  const [last, next] = [edgeOf(marked.at(-1), -1, target), edgeOf(after, 0, target)];
  // Between two signs a mark could also open, but closing comes first unless another mark joins it.
  const closesBetweenSigns =
    last !== "space" && next === "punctuation" && !(after!.style & (EMPHASIS | STRUCK_BY_TAG));
  return (
    holds(edgeOf(marked[0], 0, target), edgeOf(before, -1, target)) &&
    (holds(last, next) || closesBetweenSigns)
  );
}

/** A mark ends where a link or one of the `outer` styles around it does. */
function dropLooseMarks(spans: Span[], style: number, outer: number): void {
  if (!(stylesIn(spans) & style)) return;
  let start = 0;
  for (const [, linked] of splitBy(spans, ({ target }) => target)) {
    for (const [styles, marked] of splitBy(linked, (span) => span.style & (style | outer))) {
      const [before, after] = [spans[start - 1], spans[start + marked.length]];
      start += marked.length;
      if (!(styles & style)) continue;
      const isWorthMarking = style === STRUCK || marked.some(({ text }) => WORD.test(text));
      if (isWorthMarking && isSound(marked, before, after)) continue;
      for (const span of marked) span.style ^= style === STRUCK ? STRUCK | STRUCK_BY_TAG : style;
    }
  }
}

/** Takes away each emphasis that a parser would not see as one. */
export function keepSoundEmphasis(spans: Span[]): void {
  dropLooseMarks(spans, STRUCK, 0);
  dropLooseMarks(spans, BOLD, STRUCK | STRUCK_BY_TAG);
  dropLooseMarks(spans, ITALIC, STRUCK | STRUCK_BY_TAG | BOLD);
}
