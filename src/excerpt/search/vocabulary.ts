import type { Stemmer } from "./stem.ts";

/** Keeps a word's number within 16 bits. */
const MAX_WORDS = 60_000;
/** Stands for each new word that nobody asked for, once the vocabulary is full. */
const OTHER_WORD = 0;

/** Numbers a document's words, so that the text is split and stemmed once for any number of queries. */
export class Vocabulary {
  /** Each word and its stem, by number. */
  readonly words: string[] = [""];
  readonly stems: string[] = [""];
  readonly #stemmer: Stemmer;
  readonly #numbers = new Map<string, number>();
  /** The number of the first word with each stem. */
  readonly #firstForms = new Map<string, number>();
  readonly #wantedStems: Set<string>;

  /** The `wanted` words are found in any of their forms, however many others the document has. */
  constructor(stemmer: Stemmer, wanted: string[]) {
    this.#stemmer = stemmer;
    this.#wantedStems = new Set(wanted.map((word) => this.stem(word)));
  }

  stem(word: string): string {
    return this.#stemmer.stem(word);
  }

  /** Adds the words that are new. */
  numbersOf(words: string[]): Uint16Array {
    return new Uint16Array(words.map((word) => this.#numbers.get(word) ?? this.#add(word)));
  }

  /** Whether the document has this word, in any form. */
  has(word: string): boolean {
    const stem = this.stem(word);
    if (!this.#firstForms.has(stem)) return false;
    if (this.#numbers.has(word) || this.#isFull) return true;
    return this.words.some(
      (known, number) => this.stems[number] === stem && this.#stemmer.areForms(word, known),
    );
  }

  get #isFull(): boolean {
    return this.words.length >= MAX_WORDS;
  }

  #add(word: string): number {
    const stem = this.stem(word);
    const firstForm = this.#firstForms.get(stem);
    if (this.#isFull && firstForm !== undefined) return firstForm;
    if (this.#isFull && !this.#wantedStems.has(stem)) return OTHER_WORD;

    const number = this.words.push(word) - 1;
    this.stems.push(stem);
    this.#numbers.set(word, number);
    if (firstForm === undefined) this.#firstForms.set(stem, number);
    return number;
  }
}
