// Scores each passage by its own words, and by those of the titles that a reader would find it under.

import { type Passage, type Table, isTitle } from "../units/passages.ts";
import { Bm25, type TermScores, total } from "./bm25.ts";
import { readQuestion } from "./question.ts";
import type { SearchText } from "./search-text.ts";
import { type Hits, Terms } from "./terms.ts";

/** The usual number of words in each. */
const PASSAGE_WORDS = 60;
const TABLE_WORDS = 120;
const TITLE_WORDS = 6;
/** A shorter passage gains no more by being short. */
const MIN_RELATIVE_LENGTH = 0.3;

/** The distance at which a title counts half. In a PDF, the last heading that we saw can be far away. */
const SECTION_REACH_CHARS = 4000;
/** A label may be no title at all, so it speaks only for what follows at once. */
const LABEL_REACH_CHARS = 500;
const OUTER_HEADING_WEIGHT = 0.25;
const HEADER_ROW_WEIGHT = 0.5;
/** An answer often stands just after the words that name it. */
const FROM_PREVIOUS = 0.25;
const FROM_NEXT = 0.1;
/** A heading or term alone seldom holds the answer, and neither does an entry of a contents list. */
const TITLE_ALONE_WEIGHT = 0.5;
const CONTENTS_ENTRY_WEIGHT = 0.3;
/** A table that the contents list names is one of the document's main ones. */
const LISTED_TABLE_WEIGHT = 1.4;
/** A row of figures whose whole label is in the query is the one that a reader would look up. */
const NAMED_ROW_WEIGHT = 2;
const RARE_MAX_PASSAGES = 3;
const RARE_ROW_TIE_BREAK = 0.01;
/** A row matches if it scores this part of its table's best row. */
const WEAKEST_ROW = 0.3;

type TableScore = { ofTitles: number; bestRow: number; whole: number; weight: number };

export function highest(scores: number[]): number {
  return scores.reduce((best, score) => Math.max(best, score), 0);
}

class Ranking {
  readonly #text: SearchText;
  readonly #terms: Terms;
  readonly #hits: Hits[];
  readonly #bm25: Bm25;
  /** What each passage scores by its own words. */
  readonly #own: number[];
  readonly #titleScores = new Map<Passage, TermScores>();
  readonly #tableScores = new Map<Table, TableScore>();

  constructor(text: SearchText, terms: Terms) {
    this.#text = text;
    this.#terms = terms;
    this.#hits = text.passages.map((passage) => terms.hitsIn(passage));
    this.#bm25 = new Bm25(terms.weights, text.passages, this.#hits);
    this.#own = text.passages.map((passage) => this.#scoreOwnWords(passage));
  }

  /** A row with a word that almost nothing else has comes first, however often prose repeats the others. */
  scores(): number[] {
    const scores = this.#text.passages.map((passage) => this.#scoreOf(passage));
    const best = highest(scores);
    for (const { index } of this.#rowsWithRareWord())
      scores[index] = best + RARE_ROW_TIE_BREAK * scores[index]!;
    return scores;
  }

  /** Only in tables whose titles or header match too, since a rare word alone is often chance. */
  #rowsWithRareWord(): Set<Passage> {
    const holders = new Map(this.#terms.words.values().map((term) => [term, new Set<Passage>()]));
    for (const passage of this.#text.passages) {
      for (const term of this.#hits[passage.index]!) {
        const passages = holders.get(term);
        if (passages && passages.size <= RARE_MAX_PASSAGES) passages.add(passage);
      }
    }
    const rare = [...holders.values()].filter(({ size }) => size <= RARE_MAX_PASSAGES);
    const rows = rare.flatMap((passages) => [...passages]);
    return new Set(rows.filter(({ table }) => table && this.#scoreTable(table).ofTitles > 0));
  }

  #scoreOf(passage: Passage): number {
    if (passage.kind === "header") return 0;
    const score = passage.table ? this.#scoreRow(passage, passage.table) : this.#scoreText(passage);
    return this.#text.contents.entries.has(passage) ? score * CONTENTS_ENTRY_WEIGHT : score;
  }

  #scoreOwnWords(passage: Passage): number {
    const score = this.#scoreTogether([passage], PASSAGE_WORDS);
    const isAskedByName = passage.table && score > 0 && this.#askedShare(passage) === 1;
    return isAskedByName ? score * NAMED_ROW_WEIGHT : score;
  }

  #scoreText(passage: Passage): number {
    const { index } = passage;
    const score = this.#own[index]! + this.#scoreTitles(passage);
    if (passage.kind === "label") return score;
    if (isTitle(passage)) return score * TITLE_ALONE_WEIGHT;
    const ownAt = (at: number): number =>
      this.#text.passages[at]?.kind === "prose" ? this.#own[at]! : 0;
    const nearby = FROM_PREVIOUS * ownAt(index - 1) + FROM_NEXT * ownAt(index + 1);
    // Link targets take room in the window, and say nothing.
    return (score + nearby) * Math.sqrt(this.#text.read[index]!.textShare);
  }

  /** A table is as good as its best row or as all rows together, and that row leads the others. */
  #scoreRow({ index }: Passage, table: Table): number {
    const { ofTitles, bestRow, whole, weight } = this.#scoreTable(table);
    const share = bestRow > 0 ? this.#own[index]! / bestRow : 1;
    return share < WEAKEST_ROW ? 0 : weight * (ofTitles + share * Math.max(bestRow, whole));
  }

  #scoreTable(table: Table): TableScore {
    const known = this.#tableScores.get(table);
    if (known) return known;
    const score = {
      ofTitles: this.#scoreTitles(table.header, table),
      bestRow: highest(table.rows.map(({ index }) => this.#own[index]!)),
      whole: this.#scoreTogether(table.rows, TABLE_WORDS),
      weight: this.#isListed(table.header) ? LISTED_TABLE_WEIGHT : 1,
    };
    this.#tableScores.set(table, score);
    return score;
  }

  #isListed({ start, headings, labels }: Passage): boolean {
    return [...headings.slice(-1), ...labels].some(
      (title) => start - title.end < LABEL_REACH_CHARS && this.#text.contents.titles.has(title),
    );
  }

  #scoreTogether(passages: Passage[], usualWords: number): number {
    const words = passages.reduce((sum, { index }) => sum + this.#text.read[index]!.length, 0);
    const hits = passages.map(({ index }) => this.#hits[index]!);
    return total(this.#bm25.score(hits, Math.max(MIN_RELATIVE_LENGTH, words / usualWords)));
  }

  /** A term that several of its titles have counts once, where it counts most. */
  #scoreTitles({ start, headings, labels }: Passage, table?: Table): number {
    const best: TermScores = new Map();
    const add = (title: Passage, weight: number): void => {
      for (const [term, score] of this.#scoreAsTitle(title))
        best.set(term, Math.max(best.get(term) ?? 0, weight * score));
    };
    const fading = (title: Passage, reach: number): number => reach / (reach + start - title.end);

    for (const title of [...headings.slice(-1), ...labels])
      add(title, fading(title, title.kind === "label" ? LABEL_REACH_CHARS : SECTION_REACH_CHARS));
    for (const outer of headings.slice(0, -1))
      add(outer, OUTER_HEADING_WEIGHT * fading(outer, SECTION_REACH_CHARS));
    for (const line of table?.caption ?? []) add(line, 1);
    if (table) add(table.header, HEADER_ROW_WEIGHT);
    return total(best);
  }

  /** A title that says nothing but what was asked counts double. */
  #scoreAsTitle(title: Passage): TermScores {
    const known = this.#titleScores.get(title);
    if (known) return known;
    const { length } = this.#text.read[title.index]!;
    const scores = this.#bm25.score([this.#hits[title.index]!], Math.max(1, length / TITLE_WORDS));
    const askedShare = this.#askedShare(title);
    for (const [term, score] of scores) scores.set(term, score * (1 + askedShare));
    this.#titleScores.set(title, scores);
    return scores;
  }

  /** The part of a passage's words that the query has, without figures and words such as "of". */
  #askedShare({ index }: Passage): number {
    const telling = this.#text.read[index]!.words.filter((word) => this.#text.isTelling[word]);
    return telling.filter((word) => this.#terms.hasWord(word)).length / (telling.length || 1);
  }
}

/** A score for each passage. Zero means that nothing near it matches. */
export function rank(text: SearchText, query: string): number[] {
  return new Ranking(text, new Terms(readQuestion(query, text), text)).scores();
}
