import { type Contents, contentsOf } from "./contents.ts";
import type { PageFinder } from "../units/pages.ts";
import type { Passage } from "../units/passages.ts";
import { definedAbbreviations } from "./abbreviations.ts";
import { stemmerFor } from "./stem.ts";
import { FUNCTION_WORDS } from "./stop-words.ts";
import { Vocabulary } from "./vocabulary.ts";
import { hanCharactersOf, isFigure, withoutLinkTargets, wordsOf } from "./words.ts";

/** Each costs a search of the text. */
const MAX_CHARACTERS = 200;

/** A passage with its words, each as its number in the vocabulary. */
export type ReadPassage = {
  words: Uint16Array;
  /** How many words it has. Figures do not count, or a table would seem long-winded. */
  length: number;
  /** The part of its characters that are not link targets. */
  textShare: number;
};

/** A text, read once for all the queries of a call. */
export class SearchText {
  readonly text: string;
  readonly passages: Passage[];
  /** In the order of `passages`. */
  readonly read: ReadPassage[];
  readonly vocabulary: Vocabulary;
  /** By a word's number. A telling word is neither a function word nor a figure. */
  readonly isFunctionWord: boolean[];
  readonly isTelling: boolean[];
  readonly pageAt: PageFinder;
  readonly abbreviations: Map<string, string[]>;
  readonly contents: Contents;
  readonly #askedCharacters: string[];

  constructor(text: string, passages: Passage[], pageAt: PageFinder, queries: string[]) {
    this.text = text;
    this.pageAt = pageAt;
    this.passages = passages;
    this.#askedCharacters = [...new Set(queries.flatMap(hanCharactersOf))].slice(0, MAX_CHARACTERS);
    const asked = [...queries.flatMap(wordsOf), ...this.#askedCharacters];
    this.vocabulary = new Vocabulary(stemmerFor(text), asked);
    this.read = passages.map((passage) => this.#read(passage));
    const { words } = this.vocabulary;
    this.isFunctionWord = words.map((word) => FUNCTION_WORDS.has(word));
    this.isTelling = words.map((word) => !FUNCTION_WORDS.has(word) && !isFigure(word));
    this.abbreviations = definedAbbreviations(text);
    this.contents = contentsOf(text, passages);
  }

  #read({ start, end }: Passage): ReadPassage {
    const said = withoutLinkTargets(this.text.slice(start, end));
    const words = wordsOf(said);
    const length = words.filter((word) => !isFigure(word)).length;
    for (const character of this.#askedCharacters) {
      for (let at = said.indexOf(character); at >= 0; at = said.indexOf(character, at + 1))
        words.push(character);
    }
    const textShare = said.length / (end - start);
    return { words: this.vocabulary.numbersOf(words), length, textShare };
  }
}
