// Makes the kept text read as one: without holes, and without saying things twice.

import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import { HINT } from "../names.ts";

const ASIDE =
  HINT.navigation |
  HINT.related |
  HINT.share |
  HINT.promotion |
  HINT.hidden |
  HINT.form |
  HINT.caption;
const GAP_MIN_SCORE = 0.2;
const GAP_MAX_LINK_SHARE = 0.5;

/** Sites repeat a passage for each screen size. Shorter text, or more copies, is repeated on purpose. */
const COPY_MIN_SIZE = 60;
const LONE_COPY_MIN_SIZE = 200;
const MAX_COPIES = 6;

/** Keeps a lone unit between two kept ones in the same element, and a list that kept text announces. */
export function fillGaps({ candidates }: Layout): void {
  for (const candidate of candidates.slice(1)) {
    const { index, region, unit, score, followsPicture, linkShare } = candidate;
    const [before, after] = [candidates[index - 1]!, candidates[index + 1]];
    if (candidate.isKept || !before.isKept || before.stepsTo(candidate) > 1) continue;
    const isAnnounced = before.isProse && before.ending === "colon" && unit.blocks.length > 1;
    const isBetween =
      after !== undefined &&
      after.isKept &&
      region.outer.contains(before) &&
      region.outer.contains(after);
    const isAside =
      followsPicture || linkShare > GAP_MAX_LINK_SHARE || (region.nearHints & ASIDE) !== 0;
    candidate.isKept =
      isAnnounced || unit.kind === "code" || (isBetween && !isAside && score >= GAP_MIN_SCORE);
  }
}

/** The same text under another heading says something new. */
function textUnderHeading({ unit, heading }: Candidate): string {
  const above = unit.kind === "heading" ? [] : (heading?.unit.blocks ?? []);
  return [...above, ...unit.blocks].map(({ text }) => text).join("\n");
}

/** Drops the later copies of a passage, and the lower of two equal headings in a row. */
export function dropRepeats({ candidates }: Layout): void {
  const seen = new Set<string>();
  let previous: Candidate | undefined;
  for (const candidate of candidates.filter(({ isKept }) => isKept)) {
    const { index, unit, size, copies, headingLevel, sample } = candidate;
    if (headingLevel > 0 && previous?.headingLevel && previous.sample === sample) {
      (headingLevel < previous.headingLevel ? previous : candidate).isKept = false;
    } else if (
      copies > 1 &&
      copies <= MAX_COPIES &&
      size >= COPY_MIN_SIZE &&
      unit.kind !== "code"
    ) {
      // A lone sentence is repeated on purpose too, as in two sets of instructions.
      const isInPassage = [index - 1, index + 1].some((at) => (candidates[at]?.copies ?? 1) > 1);
      const text = textUnderHeading(candidate);
      candidate.isKept = !seen.has(text) || !(isInPassage || size > LONE_COPY_MIN_SIZE);
      seen.add(text);
    }
    if (candidate.isKept) previous = candidate;
  }
}
