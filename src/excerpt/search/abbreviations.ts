import { FUNCTION_WORDS } from "./stop-words.ts";
import { wordsOf } from "./words.ts";

/** How much each word gives to a short form: its initial as in "R&D", or its start as in "capex". */
export type Shortening = "initials" | "starts";

const BRACKETED_CAPITALS = /\((?:the )?["“*]{0,3}([A-Z][A-Za-z&]{0,6}[A-Z])s?["”*]{0,3}\)/g;
const LONG_FORM_MAX_CHARS = 120;
const MAX_DEFINITIONS = 1000;
/** How a short form writes "and". */
const AND = /[&n]/;

function lettersTaken(word: string, rest: string, shortening: Shortening): number {
  if (word === "and" && AND.test(rest[0]!)) return 1;
  let shared = 0;
  while (shared < word.length && word[shared] === rest[shared]) shared++;
  if (shortening === "initials") return Math.min(shared, 1);
  return shared > 1 ? shared : 0;
}

/** The first of these words, if they spell `short`. Words such as "of" may give it no letter. */
export function wordsSpelling(
  short: string,
  words: string[],
  shortening: Shortening,
): string[] | undefined {
  let rest = short;
  for (const [index, word] of words.entries()) {
    const taken = lettersTaken(word, rest, shortening);
    const isFunctionWord = FUNCTION_WORDS.has(word);
    if (taken === 0 && (index === 0 || !isFunctionWord)) return undefined;
    rest = rest.slice(taken);
    if (rest === "") return index > 0 && !isFunctionWord ? words.slice(0, index + 1) : undefined;
  }
  return undefined;
}

/** The abbreviations that a text defines, as in "total dissolved solids (TDS)", with their words. */
export function definedAbbreviations(text: string): Map<string, string[]> {
  const longForms = new Map<string, string[]>();
  for (const { 1: typed, index } of text.matchAll(BRACKETED_CAPITALS).take(MAX_DEFINITIONS)) {
    const short = typed!.toLowerCase();
    const before = wordsOf(text.slice(Math.max(0, index - LONG_FORM_MAX_CHARS), index));
    for (let start = before.length - 2; start >= 0 && !longForms.has(short); start--) {
      const words = wordsSpelling(short, before.slice(start), "initials");
      // One more word may stand before the bracket, as in "research and development costs (R&D)".
      if (words && start + words.length >= before.length - 1) longForms.set(short, words);
    }
  }
  return longForms;
}
