// The chance that a unit needs to be kept.

import type { Item } from "./item.ts";
import type { Outline } from "./outline.ts";

/** Below 1, because losing the answer is worse than keeping some clutter. */
const CAUTION = 0.4;
/** A page whose text is surely its prose needs nothing doubtful beside that, such as captions. */
const SURE_CHANCE = 0.85;
const BAR_WHEN_SURE = 0.8;
/** The bar stays well below that until nearly all of the text is sure. */
const SURENESS_POWER = 3.2;
const BAR_ROUNDS = 6;
/** Beside a story, what is doubtful is mostly teasers. */
const STORY_CAUTION = 1.1;
const HEADLINE_MIN_SIZE = 30;
const LEAD_MAX_UNITS = 12;
const LEAD_MIN_CHANCE = 0.8;

/** A headline, and soon after it a paragraph that is surely the page's own. */
function opensAsStory({ items, title, claims }: Outline, chances: Float32Array): boolean {
  if (!title || title.size < HEADLINE_MIN_SIZE || (claims.kind ?? "article") !== "article")
    return false;
  return items
    .slice(title.index + 1, title.index + 1 + LEAD_MAX_UNITS)
    .some(({ isProse, index }) => isProse && chances[index]! >= LEAD_MIN_CHANCE);
}

/** Each round leaves out the units under the last round's bar, until none is. */
function halfBestF1(items: Item[], chances: Float32Array, expected: number, round = 1): number {
  const keptSize = items.reduce((sum, { size }) => sum + size, 0);
  const rightSize = items.reduce((sum, { size, index }) => sum + size * chances[index]!, 0);
  const bar = rightSize / (keptSize + expected);
  const kept = items.filter(({ index }) => chances[index]! >= bar);
  return kept.length === items.length || round === BAR_ROUNDS
    ? bar
    : halfBestF1(kept, chances, expected, round + 1);
}

/**
 * Keeping a unit raises the expected F1 exactly when its chance is over half the best F1 within
 * reach. So the bar drops by itself on a page where the model is unsure.
 */
export function barFor(outline: Outline, chances: Float32Array): number {
  const { items } = outline;
  let expected = 0;
  let sure = 0;
  for (const { size, index, isProse } of items) {
    expected += size * chances[index]!;
    if (isProse && chances[index]! >= SURE_CHANCE) sure += size * chances[index]!;
  }
  const bar = halfBestF1(items, chances, expected);
  return Math.max(
    bar * (opensAsStory(outline, chances) ? STORY_CAUTION : CAUTION),
    BAR_WHEN_SURE * (sure / expected) ** SURENESS_POWER,
  );
}
