// What the second trees see of the first trees' scores for the rest of the page. "Expected" is the
// size of the main content that those scores predict.

import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import type { Region } from "../region.ts";
import { type Range, maxBy, ratio, sumOf } from "../totals.ts";
import { ABSENT, type FeatureRow } from "./feature-matrix.ts";
import { ANCESTORS } from "./features.ts";

/** How quickly, in letters, a score's influence on its neighbours fades. */
const FADE_SIZE = 150;
/** Added to each size, so that a short unit has some influence too. */
const UNIT_SIZE = 20;

/** For each candidate, a fading average of the scores that come before it in this order. */
function trailingAverages(ordered: Candidate[]): Float32Array {
  const averages = new Float32Array(ordered.length);
  let average = 0;
  for (const { index, size, score } of ordered) {
    averages[index] = average;
    average += (score - average) * ((size + UNIT_SIZE) / (size + UNIT_SIZE + FADE_SIZE));
  }
  return averages;
}

export class ContextFeatures {
  readonly #candidates: Candidate[];
  /** By candidate, summed over those before it. */
  readonly #expectedBefore = [0];
  readonly #expectedOfPeers = new Map<Range, number>();
  readonly #expected: number;
  readonly #certainty: number;
  /** The one element that would score best if it were kept whole. */
  readonly #best: Region;
  readonly #nearBefore: Float32Array;
  readonly #nearAfter: Float32Array;

  constructor({ candidates, regions }: Layout) {
    this.#candidates = candidates;
    for (const { peers, expectedSize } of candidates) {
      this.#expectedBefore.push(this.#expectedBefore.at(-1)! + expectedSize);
      this.#expectedOfPeers.set(peers, (this.#expectedOfPeers.get(peers) ?? 0) + expectedSize);
    }
    const expected = (this.#expected = this.#expectedBefore.at(-1)!);
    this.#certainty = ratio(
      sumOf(candidates, (one) => one.expectedSize * one.score),
      expected,
    );
    this.#best = maxBy(regions, (region) =>
      ratio(this.#expectedIn(region), region.size + expected),
    )!;
    this.#nearBefore = trailingAverages(candidates);
    this.#nearAfter = trailingAverages(candidates.toReversed());
  }

  write(row: FeatureRow, candidate: Candidate): void {
    const { index, heading, peers } = candidate;
    const best = this.#best;
    row.about("score");
    row.add("own", candidate.score);
    row.add("heading", heading?.score ?? ABSENT);
    row.add("previous", this.#candidates[index - 1]?.score ?? ABSENT);
    row.add("next", this.#candidates[index + 1]?.score ?? ABSENT);
    row.add("nearBefore", this.#nearBefore[index]!);
    row.add("nearAfter", this.#nearAfter[index]!);
    let { region } = candidate;
    for (const ancestor of ANCESTORS) {
      region = region.outer;
      row.about(ancestor);
      this.#addOthers(row, candidate, region, this.#expectedIn(region));
    }
    row.about("peers");
    this.#addOthers(row, candidate, peers, this.#expectedOfPeers.get(peers)!);
    row.about("bestRegion");
    row.add("position", best.contains(candidate) ? (index - best.first) / best.units : ABSENT);
    row.add("distance", best.distanceTo(candidate));
    row.add("score", ratio(this.#expectedIn(best), best.size));
    row.add("expectedShare", ratio(this.#expectedIn(best), this.#expected));
    row.about("expected");
    row.add("shareBefore", ratio(this.#expectedBefore[index]!, this.#expected));
    row.add("total", this.#expected);
    row.add("certainty", this.#certainty);
  }

  /** How the other members of a group that the candidate is in have scored. */
  #addOthers(row: FeatureRow, own: Candidate, group: Range, expected: number): void {
    const othersScore = ratio(expected - own.expectedSize, group.size - own.size);
    row.add("othersScore", group.units > 1 ? othersScore : ABSENT);
    row.add("expectedShare", ratio(expected, this.#expected));
  }

  #expectedIn({ first, last }: Region): number {
    return this.#expectedBefore[last + 1]! - this.#expectedBefore[first]!;
  }
}
