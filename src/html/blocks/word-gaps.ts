// Whether a space belongs between two elements that the markup puts right next to each other.

// oxlint-disable no-control-regex -- NUL marks the boundary, since no text holds one
/** A word before a capital or an amount, a word and a number, or a number and a count. */
const TWO_WORDS =
  /(?:\p{Ll}{2}|[\p{N},:;!?)%])\0(?:\p{Lu}\p{L}|[$€£])|\p{Ll}{2}\.\0\p{Lu}\S{0,32} |[a-z]{3}\0\d|\d\0(?:\d{1,3} )?[a-z]{3}/u;
/** A sign and its amount, the parts of a number, or a word and its punctuation. */
const ONE_WORD = /\p{Sc}\0\d|\d[.,]\0\d|[([]\0|\0[.,;:!?%)\]]/u;
/** Nothing but an amount and its unit, as in a list of ingredients. */
const MEASURE = /^[\d¼-¾][\d¼-¾.,/ ]{0,6}[A-Za-zß-ž]{0,12}$/;
const MEASURE_MAX_CHARS = 20;
const LETTER = /^\p{L}$/u;
const CONTEXT_CHARS = 16;

export const isMeasure = (text: string): boolean =>
  text.length <= MEASURE_MAX_CHARS && MEASURE.test(text);

const boundaryOf = (before: string, after: string): string =>
  `${before.slice(-3)}\0${after.slice(0, CONTEXT_CHARS)}`;

/** For inline elements, which a browser joins unless a sheet that is not loaded parts them. */
export function areTwoWords(before: string, after: string): boolean {
  if (isMeasure(before) && /^[A-Za-zß-ž]{3}/.test(after)) return true;
  return TWO_WORDS.test(boundaryOf(before, after));
}

/** For the items of a row, which stand apart unless they spell a price, or a word letter by letter. */
export function areOneWord(before: string, after: string): boolean {
  return (LETTER.test(before) && LETTER.test(after)) || ONE_WORD.test(boundaryOf(before, after));
}
