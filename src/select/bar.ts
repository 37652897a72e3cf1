// The chance that a unit needs to be kept.

import type { Item } from "./item.ts";

/** Below 1, because losing the answer is worse than keeping some clutter. */
const CAUTION = 0.6;
/** A page whose text is surely its prose needs nothing doubtful beside that, such as captions. */
const SURE_CHANCE = 0.85;
const BAR_WHEN_SURE = 0.8;
const SURENESS_POWER = 2.5;
const BAR_ROUNDS = 6;

/**
 * Keeping a unit raises the expected F1 exactly when its chance is over half the best F1 within
 * reach. So the bar drops by itself on a page where the model is unsure.
 */
export function barFor(items: Item[], chances: Float32Array): number {
  let expected = 0;
  let sure = 0;
  for (const { size, index, isProse } of items) {
    expected += size * chances[index]!;
    if (isProse && chances[index]! >= SURE_CHANCE) sure += size * chances[index]!;
  }
  let bar = 0;
  for (let round = 0; round < BAR_ROUNDS; round++) {
    let [keptSize, rightSize] = [0, 0];
    for (const { size, index } of items) {
      if (chances[index]! < bar) continue;
      keptSize += size;
      rightSize += size * chances[index]!;
    }
    bar = rightSize / (keptSize + expected);
  }
  return Math.max(bar * CAUTION, BAR_WHEN_SURE * (sure / expected) ** SURENESS_POWER);
}
