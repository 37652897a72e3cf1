import { type Literal, literalsIn, literalsOf } from "./literals.ts";
import { termsOf } from "./terms.ts";

/** Two words of the query side by side, as against each alone. */
const PAIR_WEIGHT = 0.4;
/** A name in code or an operator says more of what is wanted than any word. */
const CODE_WEIGHT = 3;
/** The entry that defines such a name, on top of that. */
const ENTRY_WEIGHT = 3;
/** A long word in the very form that was asked for, on top of its stem. */
const EXACT_WORD_WEIGHT = 0.3;
const QUESTION_WORD_WEIGHT = 0.15;
/** More than any question has. It bounds the hits in a passage, and keeps their numbers within 16 bits. */
const MAX_TERMS = 500;

/** These make a question, not its subject. A page seldom has them, which BM25 would take for a sign of weight. */
const QUESTION_WORDS = new Set(
  termsOf(`what which who whom whose when where why how do does did is are was were can could should
    would will i me my we our you your the a an of to in on for with it its there wat welke wie
    wanneer waar waarom hoe ik welche wer wann wo warum ich quel quand pourquoi qué cuál cuándo dónde cómo`),
);

/** A link's target is not what the page says. */
const LINK_TARGET = /\]\([^\s)\]]+\)/g;

/** What a text holds of the query: a term's number for each time, and how many words it has in all. */
export type Hits = { terms: Uint16Array; length: number };

/** The words, pairs of words and literals of a query, each under a number. */
export class Query {
  readonly weights: number[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #literals: Literal[];

  constructor(query: string) {
    const words = termsOf(query).slice(0, MAX_TERMS);
    const weightOf = (...parts: string[]): number =>
      parts.some((word) => QUESTION_WORDS.has(word)) ? QUESTION_WORD_WEIGHT : 1;
    for (const [index, word] of words.entries()) {
      const next = words[index + 1];
      this.#add(word, weightOf(word));
      if (next) this.#add(`${word} ${next}`, PAIR_WEIGHT * weightOf(word, next));
    }
    this.#literals = literalsOf(query);
    for (const { text, isCode } of this.#literals) {
      this.#add(`literal:${text}`, isCode ? CODE_WEIGHT : EXACT_WORD_WEIGHT);
      if (isCode) this.#add(`entry:${text}`, ENTRY_WEIGHT);
    }
  }

  hitsIn(written: string): Hits {
    const text = written.replace(LINK_TARGET, " ");
    const words = termsOf(text);
    const hits: number[] = [];
    for (const [index, word] of words.entries()) {
      const alone = this.#numbers.get(word);
      if (alone === undefined) continue;
      hits.push(alone);
      const paired = this.#numbers.get(`${word} ${words[index + 1]}`);
      if (paired !== undefined) hits.push(paired);
    }
    for (const { literal, startsEntry } of literalsIn(text, this.#literals)) {
      hits.push(this.#numbers.get(`literal:${literal.text}`)!);
      if (startsEntry) hits.push(this.#numbers.get(`entry:${literal.text}`)!);
    }
    return { terms: new Uint16Array(hits), length: words.length };
  }

  /** Whether these hits say more than that a page has words such as "what" and "the". */
  isAnsweredBy(hits: Hits[]): boolean {
    const isSubject = (weight: number): boolean => weight >= 1;
    if (!this.weights.some(isSubject)) return true;
    return hits.some(({ terms }) => terms.some((term) => isSubject(this.weights[term]!)));
  }

  #add(term: string, weight: number): void {
    if (!this.#numbers.has(term)) this.#numbers.set(term, this.weights.push(weight) - 1);
  }
}
