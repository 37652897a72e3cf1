// How a document writes a word that a query writes otherwise. All of it is learnt from the document.

import { type Shortening, wordsSpelling } from "./abbreviations.ts";
import type { SearchText } from "./search-text.ts";
import { isUnspaced } from "./words.ts";

const LETTERS_OR_DIGITS = /\p{L}+|\p{N}+/gu;
const SHORT_FORM_MIN_CHARS = 3;
const SHORT_FORM_MAX_CHARS = 20;
const LONG_FORM_MAX_WORDS = 10;
/** Some run of words spells any abbreviation by chance, but seldom the same run again. */
const MIN_USES = 3;
/** A name stands within the first words of a title or a row. */
const NAME_MAX_START = 5;
/** Bounds the time for a text whose words all start alike. */
const MAX_TRIES = 20_000;
/** Shorter words are often one letter from another word. */
const TYPO_MIN_CHARS = 6;

type Phrase = { words: string[]; isName: boolean };

function* phrasesSpelling(
  short: string,
  { passages, read, vocabulary, isFunctionWord }: SearchText,
  shortening: Shortening,
): Generator<Phrase> {
  const lead = short.slice(0, shortening === "initials" ? 1 : 2);
  const canStart = vocabulary.words.map((word, n) => word.startsWith(lead) && !isFunctionWord[n]);
  let tries = 0;
  for (const { index, kind } of passages) {
    const numbers = read[index]!.words;
    for (let start = 0; start < numbers.length; start++) {
      if (!canStart[numbers[start]!]) continue;
      if (++tries > MAX_TRIES) return;
      const following = [...numbers.subarray(start, start + LONG_FORM_MAX_WORDS)];
      const words = wordsSpelling(
        short,
        following.map((number) => vocabulary.words[number]!),
        shortening,
      );
      if (words) yield { words, isName: kind !== "prose" && start <= NAME_MAX_START };
    }
  }
}

/** The phrase that "R&D", "capex" or "cashflow" stands for, where the text does not define it. */
function longFormOf(short: string, text: SearchText, shortening: Shortening): string[] | undefined {
  const uses = Map.groupBy(phrasesSpelling(short, text, shortening), ({ words }) => words.join(""));
  const named = [...uses.values()].filter(
    (phrases) => phrases.length >= MIN_USES && phrases.some(({ isName }) => isName),
  );
  const best = uses.get(short) ?? named.toSorted((one, other) => other.length - one.length)[0];
  return best?.[0]!.words;
}

/** One letter more or less, or two that changed places. Another letter is too often another word. */
function isTypoOf(typed: string, word: string): boolean {
  if (Math.abs(typed.length - word.length) > 1 || typed[0] !== word[0]) return false;
  let at = 0;
  while (at < typed.length && typed[at] === word[at]) at++;
  const [rest, wordRest] = [typed.slice(at), word.slice(at)];
  const swapped = rest.charAt(1) + rest.charAt(0) + rest.slice(2);
  return rest.slice(1) === wordRest || rest === wordRest.slice(1) || swapped === wordRest;
}

/** The document's words for a word that it nowhere has. Empty if it has none. */
export function respell(word: string, isInCapitals: boolean, text: SearchText): string[] {
  if (/\d/.test(word)) {
    const parts = word.match(LETTERS_OR_DIGITS) ?? [];
    return parts.length > 1 ? parts : [];
  }
  if (isUnspaced(word)) return [];
  if (word.length < SHORT_FORM_MIN_CHARS || word.length > SHORT_FORM_MAX_CHARS) return [];
  const longForm =
    longFormOf(word, text, "starts") ??
    (isInCapitals || word.includes("&") ? longFormOf(word, text, "initials") : undefined);
  if (longForm || word.length < TYPO_MIN_CHARS) return longForm ?? [];
  const meant = text.vocabulary.words.find((known) => isTypoOf(word, known));
  return meant ? [meant] : [];
}
