// What a table's text says by its form alone.

import { textOf } from "../text.ts";
import type { Line } from "../words.ts";

/** With signs, a currency or a unit of one letter. */
const NUMBER = /^(?:[A-Z]{1,3}(?=\$))?[^\p{L}\d]{0,5}\d\P{L}*(?:\p{L}|\([a-z]\))?$/u;
/** What stands in a column of figures where there is none. */
const NIL = /^\p{Sc}? ?(?:[-–—]{1,3}|n\/?[am]|n\.[am]\.) ?%?$/iu;
const LIST_NUMBER = /^\d{1,2}[.)]$/;
const YEAR = /^(?:19|20)\d\d(?: ?[-/] ?(?:\d\d){1,2})?(?: ?\(\w\)|\*){0,3}$/;

export const isFigureText = (text: string): boolean =>
  (NUMBER.test(text) && !LIST_NUMBER.test(text)) || NIL.test(text);

export const isFigure = (phrase: Line): boolean => isFigureText(textOf(phrase));

export const isYear = (phrase: Line): boolean => YEAR.test(textOf(phrase));

/** A figure that is no year, which would more likely head a column. */
export const isAmount = (phrase: Line): boolean => isFigure(phrase) && !isYear(phrase);
