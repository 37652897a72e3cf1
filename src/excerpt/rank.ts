import type { Heading } from "../document/output.ts";
import type { Passage } from "./passages.ts";
import type { Hits, Query } from "./query.ts";

/** BM25's usual settings: how soon repeats stop counting, and how much length is held against a passage. */
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.6;
/** What the score of a passage's own heading counts, and that of one above it. */
const OWN_HEADING_WEIGHT = 1;
const OUTER_HEADING_WEIGHT = 0.25;
/** An answer often stands just after the words that name it. */
const FROM_PREVIOUS = 0.25;
const FROM_NEXT = 0.1;

/** A passage or a heading, and how many passages it speaks for. */
type Measured = Hits & { reach: number };

function headingWeight({ path }: Passage, heading: Heading): number {
  return heading === path.at(-1) ? OWN_HEADING_WEIGHT : OUTER_HEADING_WEIGHT;
}

function countsOf({ terms }: Hits): Map<number, number> {
  const counts = new Map<number, number>();
  for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

/** Each term's weight, times its rarity. A word of the page's title is as common as the passages under it. */
function worthOfTerms(query: Query, measured: Measured[], passageCount: number): number[] {
  const passagesWith = query.weights.map(() => 0);
  for (const { terms, reach } of measured)
    for (const term of new Set(terms)) passagesWith[term]! += reach;
  return query.weights.map((weight, term) => {
    const frequency = Math.min(passagesWith[term]!, passageCount);
    return weight * Math.log(1 + (passageCount - frequency + 0.5) / (frequency + 0.5));
  });
}

/** Scores each passage against the query with BM25. Zero means that nothing near it matches. */
export function rank(text: string, passages: Passage[], query: Query): number[] {
  const measure = ({ start, end }: Passage | Heading, reach: number): Measured => ({
    ...query.hitsIn(text.slice(start, end)),
    reach,
  });
  const bodies = passages.map((passage) => measure(passage, 1));
  // A heading is scored once, however many passages stand under it.
  const headings = new Map<Heading, Measured>();
  for (const passage of passages) {
    for (const heading of passage.path) {
      if (!headings.has(heading)) headings.set(heading, measure(heading, 0));
      headings.get(heading)!.reach += headingWeight(passage, heading);
    }
  }

  const measured = [...bodies, ...headings.values()];
  if (!query.isAnsweredBy(measured)) return passages.map(() => 0);

  const worth = worthOfTerms(query, measured, passages.length);
  const scoreOf = (hits: Hits, relativeLength: number): number => {
    const damping = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * relativeLength);
    let score = 0;
    for (const [term, count] of countsOf(hits)) score += (worth[term]! * count) / (count + damping);
    return score;
  };
  const headingScores = new Map([...headings].map(([at, hits]) => [at, scoreOf(hits, 1)]));
  const meanLength = bodies.reduce((sum, { length }) => sum + length, 0) / bodies.length || 1;
  const scores = bodies.map((hits) => scoreOf(hits, hits.length / meanLength));

  return passages.map((passage, index) => {
    const inSection = (other: number): number =>
      passages[other]?.path === passage.path ? scores[other]! : 0;
    const nearby = FROM_PREVIOUS * inSection(index - 1) + FROM_NEXT * inSection(index + 1);
    return passage.path.reduce(
      (score, heading) => score + headingWeight(passage, heading) * headingScores.get(heading)!,
      scores[index]! + nearby,
    );
  });
}
