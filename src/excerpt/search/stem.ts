import { stem as porter2 } from "porter2";

export type Stemmer = {
  stem(word: string): string;
  /** Whether two words with one stem are forms of one word, and not only start alike. */
  areForms(one: string, other: string): boolean;
};

/** In Latin, Cyrillic and Greek script, most inflection is in the last vowels. */
const ENDING = /(?<=.{3})(?:ing|ed|en|[aeiouyаеиоуыэюяьіїєαεηιουω]{0,4}[sς]?)$/;
const STEM_LETTERS = 6;
const ENDING_MAX_LETTERS = 4;

const ENGLISH_WORD = /\b(?:the|and|with|that|for)\b/gi;
/** English prose has one of those words in about 60 characters. */
const ENGLISH_MAX_CHARS_PER_WORD = 250;
const SAMPLE_CHARS = 100_000;

/** Cutting words short needs no language, and measures as well as each language's Snowball stemmer. */
const ANY_LANGUAGE: Stemmer = {
  stem: (word) => (/\d/.test(word) ? word : word.replace(ENDING, "").slice(0, STEM_LETTERS)),
  areForms: (one, other) => other.startsWith(one.slice(0, -ENDING_MAX_LETTERS)),
};

/** In English, that cut takes "financing" for "financial", and Porter's stemmer does better. */
const ENGLISH: Stemmer = {
  stem: (word) => (/^[a-z]+$/.test(word) ? porter2(word) : ANY_LANGUAGE.stem(word)),
  areForms: () => true,
};

export function stemmerFor(text: string): Stemmer {
  const sample = text.slice(0, SAMPLE_CHARS);
  const englishWords = sample.match(ENGLISH_WORD)?.length ?? 0;
  return englishWords * ENGLISH_MAX_CHARS_PER_WORD >= sample.length ? ENGLISH : ANY_LANGUAGE;
}
