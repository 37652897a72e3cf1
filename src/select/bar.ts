// The chance that a unit needs to be kept.

import type { Item } from "./outline.ts";

/** Below 1, because losing the answer is worse than keeping some clutter. */
const CAUTION = 0.78;
/** A page with this much text that is surely its answer needs no doubtful text, such as comments. */
const SURE_CHANCE = 0.85;
const SURE_SIZE = 3500;
const BAR_WHEN_SURE = 0.45;
const BAR_ROUNDS = 6;

function sumOver(items: Item[], valueOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0);
}

/**
 * Keeping a unit raises the expected F1 exactly when its chance is over half the best F1 within
 * reach. So the bar drops by itself on a page where the model is unsure.
 */
export function barFor(items: Item[], chances: Float32Array): number {
  const expectedSize = ({ size, index }: Item): number => size * chances[index]!;
  const sizeOf = ({ size }: Item): number => size;
  const over = (bar: number): Item[] => items.filter(({ index }) => chances[index]! >= bar);
  const expected = sumOver(items, expectedSize);
  let bar = 0;
  for (let round = 0; round < BAR_ROUNDS; round++) {
    const kept = over(bar);
    bar = sumOver(kept, expectedSize) / (sumOver(kept, sizeOf) + expected);
  }
  const sureness = Math.min(1, sumOver(over(SURE_CHANCE), sizeOf) / SURE_SIZE);
  return Math.max(bar * CAUTION, BAR_WHEN_SURE * sureness);
}
