import { isFraming, isLongQuestion } from "./question.ts";
import type { SearchText } from "./search-text.ts";
import { UNSPACED_QUESTION_WORDS } from "./stop-words.ts";
import { isUnspaced, wordsOf } from "./words.ts";

/** More would only repeat that the query is about something else. */
const MAX_UNMATCHED = 50;
const TYPED_WORD = /\b[a-z]{1,3}&[a-z]\b|[\p{L}\p{N}\p{M}]{1,256}/giu;
/** Japanese writes its particles and endings in hiragana. A lone letter is no word to look for. */
const GRAMMAR = /^(?:\p{sc=Hiragana}+|[^\p{sc=Han}\p{N}])$/u;

/** A query's words as they were typed. In scripts without spaces, a dictionary tells them apart. */
function typedWordsOf(query: string): string[] {
  const runs = query.replace(UNSPACED_QUESTION_WORDS, " ").match(TYPED_WORD) ?? [];
  return runs.flatMap((run) => {
    if (!wordsOf(run).some(isUnspaced)) return run;
    const segments = new Intl.Segmenter(undefined, { granularity: "word" }).segment(run);
    return Array.from(segments, ({ segment }) => segment);
  });
}

/** The words of the queries that the text has in no form, without those that only frame a question. */
export function unmatchedWords(queries: string[], { vocabulary }: SearchText): string[] {
  const unmatched = new Map<string, string>();
  for (const query of queries) {
    const isLong = isLongQuestion(query);
    for (const typed of typedWordsOf(query)) {
      // Without spaces this is the first pair of characters, which leaves out a Korean word's ending.
      const [word] = wordsOf(typed);
      if (!word || GRAMMAR.test(typed) || isFraming(word, isLong) || vocabulary.has(word)) continue;
      if (!unmatched.has(word)) unmatched.set(word, typed);
    }
  }
  return [...unmatched.values()].slice(0, MAX_UNMATCHED);
}
