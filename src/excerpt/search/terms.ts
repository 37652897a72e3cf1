// A term is one thing to look for: a stem, a pair of stems, a literal or a page.

import type { Passage } from "../units/passages.ts";
import { literalsIn } from "./literals.ts";
import type { Question, WeightedWord } from "./question.ts";
import type { SearchText } from "./search-text.ts";

/** Two words of a phrase side by side, as against each alone. Words such as "of" may stand between. */
const PAIR_WEIGHT = 0.4;
/** The same two in either order, at most `NEAR_WORDS` apart. */
const NEAR_WEIGHT = 0.3;
const NEAR_WORDS = 3;
/** A long word in the very form that was asked for, since its stem can be another word's too. */
const EXACT_WEIGHT = 0.3;
const EXACT_MIN_CHARS = 10;
/** Among keywords, a name in code or an operator says more of what is wanted than any word. */
const LITERAL_WEIGHT = 3;
/** In a long question, such signs are as often its punctuation or arithmetic. */
const LITERAL_IN_QUESTION_WEIGHT = 1;
const PAGE_WEIGHT = 2;

/** Gives two terms' numbers one key. A question has far fewer terms. */
const MAX_TERMS = 1024;

/** The number of a term for each time that a passage has it. */
export type Hits = Uint16Array;

/** The terms of one question, each under a number. */
export class Terms {
  readonly weights: number[] = [];
  /** The terms of the words that were typed and count in full. */
  readonly words = new Set<number>();
  readonly #text: SearchText;
  readonly #question: Question;
  readonly #numbers = new Map<string, number>();
  /** By the numbers of two stems' terms. */
  readonly #pairs = new Map<number, number>();
  readonly #nearPairs = new Map<number, number>();
  /** By a word's number in the vocabulary. */
  readonly #stemTerms: Array<number | undefined>;
  readonly #exactTerms: Array<number | undefined>;

  constructor(question: Question, text: SearchText) {
    this.#text = text;
    this.#question = question;
    for (const phrase of question.phrases) this.#addPhrase(phrase);
    const literalWeight = question.isLong ? LITERAL_IN_QUESTION_WEIGHT : LITERAL_WEIGHT;
    for (const literal of question.literals) {
      this.#add(`literal:${literal}`, literalWeight);
      this.#add(`entry:${literal}`, literalWeight);
    }
    this.#add("page:", PAGE_WEIGHT);

    const { stems, words } = text.vocabulary;
    this.#stemTerms = stems.map((stem) => this.#numbers.get(stem));
    this.#exactTerms = words.map((word, number) =>
      this.#stemTerms[number] === undefined ? undefined : this.#numbers.get(`exact:${word}`),
    );
  }

  hitsIn(passage: Passage): Hits {
    const hits = this.#wordHits(this.#text.read[passage.index]!.words);
    const written = this.#text.text.slice(passage.start, passage.end);
    for (const { literal, startsEntry } of literalsIn(written, this.#question.literals)) {
      hits.push(this.#numbers.get(`literal:${literal}`)!);
      if (startsEntry) hits.push(this.#numbers.get(`entry:${literal}`)!);
    }
    const { pages } = this.#question;
    if (pages.length > 0 && pages.includes(this.#text.pageAt(passage.start) ?? 0))
      hits.push(this.#numbers.get("page:")!);
    return new Uint16Array(hits);
  }

  #wordHits(words: Uint16Array): number[] {
    const hits: number[] = [];
    const addHit = (term: number | undefined): void => {
      if (term !== undefined) hits.push(term);
    };
    /** The terms of the words before this one, without words such as "of". */
    const before: Array<number | undefined> = [];
    for (const word of words) {
      const term = this.#stemTerms[word];
      if (term !== undefined) {
        hits.push(term);
        addHit(this.#exactTerms[word]);
        for (let distance = 1; distance <= NEAR_WORDS; distance++) {
          const other = before.at(-distance);
          if (other === undefined) continue;
          if (distance === 1) addHit(this.#pairs.get(other * MAX_TERMS + term));
          addHit(this.#nearPairs.get(other * MAX_TERMS + term));
        }
      }
      if (term !== undefined || !this.#text.isFunctionWord[word]) before.push(term);
    }
    return hits;
  }

  #addPhrase(phrase: WeightedWord[]): void {
    const terms = phrase.map(({ word, weight }) => {
      if (word.length >= EXACT_MIN_CHARS) this.#add(`exact:${word}`, weight * EXACT_WEIGHT);
      const term = this.#add(this.#text.vocabulary.stem(word), weight);
      if (weight === 1) this.words.add(term);
      return term;
    });
    for (let at = 1; at < phrase.length; at++) {
      const [first, second] = [terms[at - 1]!, terms[at]!];
      const weight = (phrase[at - 1]!.weight + phrase[at]!.weight) / 2;
      const pair = this.#add(`pair:${first} ${second}`, weight * PAIR_WEIGHT);
      const [low, high] = [Math.min(first, second), Math.max(first, second)];
      const near = this.#add(`near:${low} ${high}`, weight * NEAR_WEIGHT);
      this.#pairs.set(first * MAX_TERMS + second, pair);
      this.#nearPairs.set(first * MAX_TERMS + second, near);
      this.#nearPairs.set(second * MAX_TERMS + first, near);
    }
  }

  /** A term that is asked for twice has the higher of its weights. */
  #add(name: string, weight: number): number {
    const number = this.#numbers.get(name) ?? this.weights.length;
    this.#numbers.set(name, number);
    this.weights[number] = Math.max(this.weights[number] ?? 0, weight);
    return number;
  }

  /** Whether this word of the vocabulary was asked for. */
  hasWord(word: number): boolean {
    return this.#stemTerms[word] !== undefined;
  }
}
