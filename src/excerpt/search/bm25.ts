import type { Passage } from "../units/passages.ts";
import type { Hits } from "./terms.ts";

/** BM25's usual settings: how soon repeats stop counting, and how much length is held against a text. */
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;
/** Rarity is counted over equal stretches of the text, since passages range from a row to a paragraph. */
const STRETCH_CHARS = 480;

/** What each term adds to a score. */
export type TermScores = Map<number, number>;

export function total(scores: TermScores): number {
  return scores.values().reduce((sum, score) => sum + score, 0);
}

/** Okapi BM25, which scores a text by how often it has each term, and how rare that term is. */
export class Bm25 {
  /** Each term's weight, times its rarity. */
  readonly #worth: number[];

  constructor(weights: number[], passages: Passage[], hits: Hits[]) {
    const stretchesWith = weights.map(() => 0);
    const lastStretch = weights.map(() => -1);
    for (const { index, start } of passages) {
      const stretch = Math.floor(start / STRETCH_CHARS);
      for (const term of hits[index]!) {
        if (lastStretch[term] !== stretch) stretchesWith[term]!++;
        lastStretch[term] = stretch;
      }
    }
    const stretches = Math.ceil(passages.at(-1)!.end / STRETCH_CHARS);
    this.#worth = stretchesWith.map(
      (count, term) => weights[term]! * Math.log(1 + (stretches - count + 0.5) / (count + 0.5)),
    );
  }

  /** Scores some passages as one text. Its length is given as a multiple of the usual one. */
  score(hits: Hits[], relativeLength: number): TermScores {
    const counts = new Map<number, number>();
    for (const terms of hits)
      for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    const damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength);
    const scores: TermScores = new Map();
    for (const [term, count] of counts)
      scores.set(term, (this.#worth[term]! * count) / (count + damping));
    return scores;
  }
}
