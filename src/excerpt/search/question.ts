// Reads what was typed: which words name the subject, and how the document would say them.

import { literalsOf } from "./literals.ts";
import type { SearchText } from "./search-text.ts";
import { respell } from "./spellings.ts";
import {
  COMMON_WORDS,
  FUNCTION_WORDS,
  INSTRUCTION_WORDS,
  UNSPACED_QUESTION_WORDS,
} from "./stop-words.ts";
import { hanCharactersOf, wordsOf } from "./words.ts";

export type WeightedWord = { word: string; weight: number };

export type Question = {
  /** Runs of words that belong together, without those that only frame the question. */
  phrases: WeightedWord[][];
  literals: string[];
  /** Whether it is a sentence or more, and not a few keywords. */
  isLong: boolean;
  /** The pages of a PDF that it names. */
  pages: number[];
};

const LONG_MIN_WORDS = 10;
/** More than any question has. It bounds the terms to look for. */
const MAX_WORDS = 120;
/** Each costs a pass over the text. */
const MAX_RESPELLINGS = 6;
const COMMON_WORD_WEIGHT = 0.5;
/** The document's own way to say a word can be a wrong guess. */
const OTHER_WORDING_WEIGHT = 0.8;
const CLAUSE_END = /[.?!;:,](?:\s|$)|[()]/;
const IN_CAPITALS = /\b[A-Z&]{2,8}(?=s?\b)/g;
const NAMED_PAGE = /\b(?:page|pagina|página|seite|p\.) ?(\d{1,5})\b|\b(?:cover|first|title) page/gi;

export function isLongQuestion(typed: string): boolean {
  return typed.trim().split(/\s+/).length >= LONG_MIN_WORDS;
}

/** Whether a word only frames the question. */
export function isFraming(word: string, isLong: boolean): boolean {
  return FUNCTION_WORDS.has(word) || (isLong && INSTRUCTION_WORDS.has(word));
}

/** The abbreviations and spellings that the document has for these words. */
function otherWordings(words: string[], typed: string, text: SearchText): string[][] {
  const { abbreviations, vocabulary } = text;
  const capitals = new Set(typed.match(IN_CAPITALS)?.map((word) => word.toLowerCase()));
  const longForms = words.map((word) => capitals.has(word) && abbreviations.get(word));
  const lacking = words.filter((word, at) => !longForms[at] && !vocabulary.has(word));

  const stemsOf = (phrase: string[]): string =>
    ` ${phrase.map((word) => vocabulary.stem(word)).join(" ")} `;
  const asked = stemsOf(wordsOf(typed));
  const shortForms = [...abbreviations].filter(([, long]) => asked.includes(stemsOf(long)));

  return [
    ...longForms.filter((long) => Array.isArray(long)),
    ...shortForms.map(([short]) => [short]),
    ...lacking.slice(0, MAX_RESPELLINGS).map((word) => respell(word, capitals.has(word), text)),
  ];
}

/** The first phrases, with so many words in all. */
function firstWords(phrases: WeightedWord[][], maxWords: number): WeightedWord[][] {
  let room = maxWords;
  return phrases.map((phrase) => {
    const kept = phrase.slice(0, room);
    room -= kept.length;
    return kept;
  });
}

export function readQuestion(typed: string, text: SearchText): Question {
  const isLong = isLongQuestion(typed);
  const literals = literalsOf(typed);
  const asked = typed.replace(UNSPACED_QUESTION_WORDS, " ");
  const characters = hanCharactersOf(asked).map((character) => [character]);
  const clauses = [...asked.split(CLAUSE_END).map(wordsOf), ...characters];
  const isSubject = (word: string): boolean => !isFraming(word, isLong);
  const subject = [...new Set(clauses.flat().filter(isSubject))];
  // A query such as "to be" has no other words to go by.
  const isWanted = subject.length + literals.length > 0 ? isSubject : () => true;

  const weigh = (words: string[], weight: number): WeightedWord[] =>
    words.filter(isWanted).map((word) => ({
      word,
      weight: isLong && COMMON_WORDS.has(word) ? weight * COMMON_WORD_WEIGHT : weight,
    }));
  const phrases = [
    ...clauses.map((words) => weigh(words, 1)),
    ...otherWordings(subject, typed, text).map((words) => weigh(words, OTHER_WORDING_WEIGHT)),
  ];
  return {
    phrases: firstWords(phrases, MAX_WORDS),
    literals,
    isLong,
    pages: [...typed.matchAll(NAMED_PAGE)].map(([, number]) => Number(number ?? 1)),
  };
}
