import { isInsidePair } from "../document/clean-text.ts";

/** Longer than any real character, even an emoji family. */
const CHARACTER_MAX_UNITS = 32;
/** Below this, nothing joins the character before it. */
const FIRST_JOINING_CODE = 0x300;

let segmenter: Intl.Segmenter | undefined;

/** The nearest place at or before `end` that splits no character. It is always past `start`. */
export function safeEnd(text: string, start: number, end: number): number {
  if (end >= text.length) return text.length;
  if (text.charCodeAt(end) < FIRST_JOINING_CODE) return end;
  const from = Math.max(start, end - CHARACTER_MAX_UNITS);
  segmenter ??= new Intl.Segmenter();
  const around = segmenter.segment(text.slice(from, end + 2));
  const boundary = from + around.containing(end - from)!.index;
  if (boundary > from) return boundary;
  if (!isInsidePair(text, end)) return end;
  return end - 1 > start ? end - 1 : end + 1;
}

/** The nearest place at or before `index` that is in the text, and splits no pair of code units. */
export function characterStart(text: string, index: number): number {
  return isInsidePair(text, index) ? index - 1 : Math.min(index, text.length);
}

/** A part of the text. Reading on from `next` gives the rest exactly. */
export function textWindow(
  text: string,
  startIndex: number,
  maxLength: number,
): { content: string; start: number; next: number | null } {
  const start = characterStart(text, startIndex);
  const end = safeEnd(text, start, start + maxLength);
  return { content: text.slice(start, end), start, next: end < text.length ? end : null };
}
