// oxlint-disable no-control-regex, no-misleading-character-class -- finding these is this file's job

import { TEXT_MAX_CHARS } from "../policy/limits.ts";
import type { Heading } from "./model.ts";

/** Tag characters spell hidden text. Only the flags of England, Scotland and Wales need them. */
const TAG_CHARACTERS =
  /(\u{1f3f4}\u{e0067}\u{e0062}[\u{e0061}-\u{e007a}]{3}\u{e007f})|[\u{e0000}-\u{e007f}]+/gu;
/** One variation selector picks a glyph. A run of them is data. */
const SELECTOR_RUNS =
  /(?<=[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}])(?:[\ufe00-\ufe0f]|[\u{e0100}-\u{e01ef}]){1,1000}/gu;
/** Controls, soft hyphens, zero-width spaces, overrides and non-characters. Joiners are spelling. */
const UNPRINTED =
  /[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060-\u2064\ufdd0-\ufdef\ufeff\ufffe\uffff]+/g;
const SUSPECT =
  /[\0-\x08\x0b\x0e-\x1f\x7f-\x9f\xad\u200b\u202a-\u202e\u2060-\u2064\udb40\ufdd0-\ufdef\ufe00-\ufe0f\ufeff\ufffe\uffff]/;

export function withoutTagCharacters(text: string): string {
  return text.includes("\udb40") ? text.replace(TAG_CHARACTERS, "$1") : text;
}

export function withoutInvisible(text: string): string {
  if (!SUSPECT.test(text)) return text;
  return withoutTagCharacters(text.replace(UNPRINTED, "")).replace(SELECTOR_RUNS, "");
}

export function isInsidePair(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}

/** Cuts to a length without leaving half a character. */
function cutTo(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  return text.slice(0, isInsidePair(text, maxChars) ? maxChars - 1 : maxChars);
}

/** Enough for any real title, description or alt text. */
const LABEL_MAX_CHARS = 1000;

/** One short, clean line. */
export function cleanLabel(text: string): string {
  const line = withoutInvisible(cutTo(text, 10 * LABEL_MAX_CHARS))
    .replace(/\s+/g, " ")
    .trim();
  return cutTo(line, LABEL_MAX_CHARS);
}

export type CappedText = { text: string; headings: Heading[]; wasCut: boolean };

/** Cuts a text to the limit, and drops the headings past the cut. */
export function capText(whole: string, headings: Heading[] = []): CappedText {
  const text = cutTo(whole, TEXT_MAX_CHARS);
  return {
    text,
    headings: headings.filter(({ end }) => end <= text.length),
    wasCut: whole.length > TEXT_MAX_CHARS,
  };
}
