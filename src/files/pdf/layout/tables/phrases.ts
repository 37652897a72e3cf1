import { type Span, clusters, middleOf } from "../geometry.ts";
import { textOf } from "../text.ts";
import type { Line } from "../words.ts";

/** With a sign, a currency or a short unit, but without the point or bracket of a list's number. */
const NUMBER = /^[^\p{L}\d]{0,4}\d\P{L}*\p{L}?$/u;
const LIST_NUMBER = /^\d{1,2}[.)]$/;
/** In ems. Phrases whose middles are twice as close share a baseline. */
const CORE = 0.15;

export function isNumber(phrase: Line): boolean {
  const text = textOf(phrase);
  return NUMBER.test(text) && !LIST_NUMBER.test(text);
}

/** The phrases that share a baseline, from top to bottom and from left to right. */
export function textRowsOf<Phrase extends Line>(phrases: Phrase[]): Phrase[][] {
  const core = (phrase: Line): Span => [
    middleOf(phrase) - CORE * phrase.font.size,
    middleOf(phrase) + CORE * phrase.font.size,
  ];
  return clusters(phrases, core, 0).map((row) => row.toSorted((a, b) => a.left - b.left));
}
