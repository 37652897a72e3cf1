// The score that a candidate needs. It is set for each page.

import type { Candidate } from "./candidate.ts";
import type { Layout } from "./layout.ts";
import { ratio, sumOf } from "./totals.ts";

/** Well below a half, since a lost answer is worse than kept clutter. */
const USUAL_THRESHOLD = 0.18;
/** Beside a story, what is doubtful is mostly teasers. */
const STORY_THRESHOLD = 0.5;
/** A page whose text is surely its prose needs nothing doubtful beside that, such as captions. */
const SURE_THRESHOLD = 0.7;
const STORY_MIN_SURE_SHARE = 0.5;
const STORY_HEADLINE_MIN_SIZE = 30;
const STORY_LEAD_MAX_UNITS = 12;
const SURE_SCORE = 0.85;

const isSureProse = ({ isProse, score }: Candidate): boolean => isProse && score >= SURE_SCORE;
const expectedSizeOf = (candidates: Candidate[]): number =>
  sumOf(candidates, ({ expectedSize }) => expectedSize);

/** A headline, and soon after it a paragraph that is surely the page's own. */
function opensAsStory({ candidates, headline, stated }: Layout): boolean {
  if (!headline || headline.size < STORY_HEADLINE_MIN_SIZE) return false;
  const opening = candidates.slice(headline.index + 1, headline.index + 1 + STORY_LEAD_MAX_UNITS);
  return (stated.kind ?? "article") === "article" && opening.some(isSureProse);
}

export function thresholdFor(layout: Layout): number {
  const { candidates } = layout;
  const sureShare = ratio(
    expectedSizeOf(candidates.filter(isSureProse)),
    expectedSizeOf(candidates),
  );
  const isStory = sureShare >= STORY_MIN_SURE_SHARE && opensAsStory(layout);
  const lowest = isStory ? STORY_THRESHOLD : USUAL_THRESHOLD;
  // Squared, so that the threshold stays low until most of the text is sure.
  return Math.max(lowest, SURE_THRESHOLD * sureShare ** 2);
}

/** Whether it lies in an element under a story's lead that starts with "Read also" or the like. */
function isUnderClutterLabel({ region }: Candidate, { candidates, lead }: Layout): boolean {
  return region.path.some(
    ({ first }) => first > (lead?.index ?? Infinity) && candidates[first]!.clutterLabels > 0,
  );
}

/** Drops the candidates whose score is under the page's threshold. */
export function dropUnlikely(layout: Layout): void {
  const threshold = thresholdFor(layout);
  const isStory = opensAsStory(layout);
  for (const candidate of layout.candidates) {
    candidate.isKept &&= candidate.score >= threshold;
    if (isStory && candidate.isKept && candidate.score < SURE_THRESHOLD)
      candidate.isKept = !isUnderClutterLabel(candidate, layout);
  }
}
