// Runs as they will be written: clean, with their white space settled, and joined where they are alike.
// Escaping looks at one span at a time, so no two that touch may be written without a mark between.

import { cleanLabel, inPieces, isPlain, withoutInvisible } from "./clean-text.ts";
import { BOLD, ITALIC, type Run, STRUCK } from "./model.ts";

export type Span = {
  kind: "text" | "formula" | "image";
  text: string;
  style: number;
  /** The target of the link that it is in. */
  target: string | undefined;
  /** An image's own target. */
  source: string;
};

const IRREGULAR_SPACE = /[^\S ]| {2}/;

function withRegularSpace(text: string): string {
  if (!IRREGULAR_SPACE.test(text)) return text;
  return inPieces(text, (piece) =>
    piece.replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " ")),
  );
}

export function cleanTextOf({ kind, text }: Run): string {
  if (kind === "image" || kind === "embed") return cleanLabel(text);
  const clean = isPlain(text) ? text : withRegularSpace(withoutInvisible(text.toWellFormed()));
  return kind === "formula" ? clean.replaceAll("\n", " ").trim() : clean;
}

function append(spans: Span[], span: Span): void {
  const last = spans.at(-1);
  const isAlike =
    last?.kind === "text" &&
    span.kind === "text" &&
    last.style === span.style &&
    last.target === span.target;
  if (isAlike) last.text += span.text;
  else spans.push(span);
}

export function joinAlike(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const span of spans) append(joined, span);
  return joined;
}

/** A mark ends where one around it does, so only those outside the first that changes go on. */
function stylesAround(before: Span, after: Span): number {
  if (before.target !== after.target) return 0;
  const changed = before.style ^ after.style;
  if (changed & STRUCK) return 0;
  if (changed & BOLD) return STRUCK;
  return changed & ITALIC ? STRUCK | BOLD : before.style;
}

/** The gap that goes on from `before` over this span's white space. */
function widened(before: Span, isGap: boolean, space: string, { style, target }: Span): Span {
  return {
    kind: "text",
    text: space.includes("\n") || (isGap && before.text === "\n") ? "\n" : " ",
    style: before.style & style,
    target: before.target === target ? target : undefined,
    source: "",
  };
}

/**
 * Marks must touch their text, so the white space between two spans gets only the style and the
 * link that both sides and the space itself have. White space at either end goes.
 */
export function settleSpace(spans: Span[]): Span[] {
  const settled: Span[] = [];
  let gap: Span | undefined;
  for (let at = 0; at < spans.length; at++) {
    const span = spans[at]!;
    const { text } = span;
    const words = text.trim();
    const start = text.length - text.trimStart().length;
    if (settled.length > 0 && (start > 0 || (gap && words !== "")))
      gap = widened(gap ?? settled.at(-1)!, gap !== undefined, text.slice(0, start), span);
    if (words === "") continue;
    if (gap) {
      gap.style &= stylesAround(settled.at(-1)!, span);
      append(settled, gap);
    }
    span.text = words;
    append(settled, span);
    const after = text.slice(start + words.length);
    gap = after === "" ? undefined : widened(span, false, after, span);
  }
  return settled;
}

/** Splits spans where the key changes. */
export function splitBy<Key>(spans: Span[], keyOf: (span: Span) => Key): Array<[Key, Span[]]> {
  const groups: Array<[Key, Span[]]> = [];
  for (let at = 0; at < spans.length; at++) {
    const span = spans[at]!;
    const key = keyOf(span);
    const last = groups.at(-1);
    if (last && last[0] === key) last[1].push(span);
    else groups.push([key, [span]]);
  }
  return groups;
}

/** Every style that one of them has. */
export const stylesIn = (spans: Span[]): number => spans.reduce((all, { style }) => all | style, 0);

export const textOf = (spans: Span[]): string => spans.map(({ text }) => text).join("");
