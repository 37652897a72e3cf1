import type { Heading } from "../document/output.ts";
import type { Passage } from "./passages.ts";
import { termsOf } from "./terms.ts";

/** BM25's usual settings: how soon repeats stop counting, and how much length is held against a passage. */
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;
/** What a word counts in the passage's own heading, and in one above that. */
const OWN_HEADING_WEIGHT = 1;
const OUTER_HEADING_WEIGHT = 0.25;
/** Two words of the query side by side, as against each alone. */
const PAIR_WEIGHT = 0.4;
/** An answer often stands just after the words that name it. */
const FROM_PREVIOUS = 0.25;
const FROM_NEXT = 0.1;

/** These make a question, not its subject. A page seldom has them, which BM25 would take for a sign of weight. */
const QUESTION_WORDS = new Set(
  termsOf(`what which who whom whose when where why how do does did is are was were can could should
    would will i me my we our you your the a an of to in on for with it its there wat welke wie
    wanneer waar waarom hoe ik welche wer wann wo warum ich quel quand pourquoi qué cuál cuándo dónde cómo`),
);
const QUESTION_WORD_WEIGHT = 0.15;

function weightOf(term: string): number {
  const words = term.split(" ");
  const weight = words.length > 1 ? PAIR_WEIGHT : 1;
  return words.some((word) => QUESTION_WORDS.has(word)) ? weight * QUESTION_WORD_WEIGHT : weight;
}

type Counts = Map<string, number>;

function countWanted(terms: string[], wanted: Set<string>): Counts {
  const counts: Counts = new Map();
  for (const [index, term] of terms.entries()) {
    if (!wanted.has(term)) continue;
    for (const key of [term, `${term} ${terms[index + 1]}`]) {
      if (wanted.has(key)) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
  }
  return counts;
}

/** Scores each passage against the query with BM25. Zero means that nothing near it matches. */
export function rank(text: string, passages: Passage[], query: string): number[] {
  const asked = termsOf(query);
  const wanted = new Set([
    ...asked,
    ...asked.slice(1).map((term, index) => `${asked[index]} ${term}`),
  ]);
  const inHeadings = new Map<Heading, Counts>();
  const passagesWith: Counts = new Map();

  const measured = passages.map(({ start, end, path }) => {
    const terms = termsOf(text.slice(start, end));
    const counts = countWanted(terms, wanted);
    for (const heading of path) {
      const found =
        inHeadings.get(heading) ??
        countWanted(termsOf(text.slice(heading.start, heading.end)), wanted);
      inHeadings.set(heading, found);
      const weight = heading === path.at(-1) ? OWN_HEADING_WEIGHT : OUTER_HEADING_WEIGHT;
      for (const term of found.keys()) counts.set(term, (counts.get(term) ?? 0) + weight);
    }
    for (const [term, count] of counts)
      passagesWith.set(term, (passagesWith.get(term) ?? 0) + Math.min(count, 1));
    return { counts, length: terms.length };
  });

  const meanLength = measured.reduce((sum, { length }) => sum + length, 0) / measured.length;
  const scores = measured.map(({ counts, length }) => {
    const damping = SATURATION * (1 - LENGTH_EFFECT + (LENGTH_EFFECT * length) / (meanLength || 1));
    let score = 0;
    for (const [term, count] of counts) {
      const frequency = passagesWith.get(term)!;
      const rarity = Math.log(1 + (passages.length - frequency + 0.5) / (frequency + 0.5));
      score += (weightOf(term) * rarity * count) / (count + damping);
    }
    return score;
  });

  return scores.map((score, index) => {
    const inSection = (other: number): number =>
      passages[other]?.path === passages[index]!.path ? scores[other]! : 0;
    return score + FROM_PREVIOUS * inSection(index - 1) + FROM_NEXT * inSection(index + 1);
  });
}
