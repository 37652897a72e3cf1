// From chances to a choice.

import { contains, stepsTo } from "./features.ts";
import type { Item, Outline } from "./outline.ts";

/** Below 1, because losing the answer is worse than keeping some clutter. */
export const T = {
  CAUTION: 0.85,
  GAP: 0.1,
  GAPSIZE: 400,
  HEAD: 0.02,
  TITLE: 1,
  BY: 2,
  SHARP: 1,
  DUP: 0,
  MIN: 0,
};
const BYLINE_MAX_SIZE = 80;

/**
 * Keeping a unit raises the expected F1 exactly when its chance is over half the best F1 within
 * reach. So the bar drops by itself on a page where the model is unsure.
 */
function barFor(items: Item[], chances: Float32Array): number {
  const expected = items.reduce((sum, { size, index }) => sum + size * chances[index]!, 0);
  let bar = 0;
  for (let round = 0; round < 6; round++) {
    let [keptSize, keptExpected] = [0, 0];
    for (const { size, index } of items) {
      if (chances[index]! < bar) continue;
      keptSize += size;
      keptExpected += size * chances[index]!;
    }
    bar = keptExpected / (keptSize + expected);
  }
  return bar * T.CAUTION;
}

/** A lone unit between two kept ones in the same element is part of their text. */
function fillGaps(items: Item[], chances: Float32Array, kept: boolean[]): void {
  for (const item of items) {
    const { index, unit, region } = item;
    const [before, after] = [items[index - 1], items[index + 1]];
    if (kept[index] || !before || !after || !kept[before.index] || !kept[after.index]) continue;
    const isSibling = contains(region.outer, before) && contains(region.outer, after);
    const isStructured = unit.kind === "code" || unit.kind === "table";
    if (isStructured || (isSibling && chances[index]! >= T.GAP)) kept[index] = true;
  }
}

/** A heading stays when its section starts with kept text, a byline aside. */
function keepHeadings(items: Item[], chances: Float32Array, kept: boolean[]): void {
  for (const item of items.toReversed()) {
    if (item.headingLevel === 0 || kept[item.index] || chances[item.index]! < T.HEAD) continue;
    for (const next of items.slice(item.index + 1, item.index + 2 + T.BY)) {
      if (next.headingLevel > 0 && next.headingLevel <= item.headingLevel) break;
      if (kept[next.index]) kept[item.index] = stepsTo(item, next) <= 2;
      if (kept[next.index] || next.size > BYLINE_MAX_SIZE) break;
    }
  }
}

export function choose({ items, title }: Outline, raw: Float32Array): boolean[] {
  const chances = raw.map((p) => p ** T.SHARP / (p ** T.SHARP + (1 - p) ** T.SHARP));
  const bar = barFor(items, chances);
  const kept = items.map(({ index }) => chances[index]! >= bar);
  fillGaps(items, chances, kept);
  keepHeadings(items, chances, kept);
  if (T.DUP) {
    const seen = new Set<string>();
    const d = items.map((i) => {
      if (!kept[i.index] || i.copies < 2) return false;
      const t = i.unit.blocks.map((b) => b.text).join();
      const r = seen.has(t);
      seen.add(t);
      return r;
    });
    for (const i of items)
      if (
        d[i.index] &&
        i.unit.kind !== "code" &&
        (T.DUP > 1 ? i.size > T.DUP : i.size > 40 && d[i.index - 1] && d[i.index + 1])
      )
        kept[i.index] = false;
  }
  if (T.TITLE && title && title.index < kept.lastIndexOf(true)) kept[title.index] = true;
  return kept;
}
