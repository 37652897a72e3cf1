// What the second round of trees sees of the first round's verdict on the rest of the page.

import {
  ABSENT,
  type FeatureTable,
  OWN_FEATURES,
  contains,
  ratio,
  stepsTo,
  unitsOutside,
} from "./features.ts";
import type { Item, Outline } from "./outline.ts";
import type { Region } from "./regions.ts";

/** How quickly, in letters, a unit's influence on its neighbours fades. */
const NEAR_FADE = 150;
const FAR_FADE = 1200;
const LIKELY = 0.5;

/** The expected size of the main content in each region. */
function massByRegion({ items, regions }: Outline, chances: Float32Array): Float64Array {
  const mass = new Float64Array(regions.length);
  for (const { region, size, index } of items) mass[region.index]! += size * chances[index]!;
  for (const { parent, index } of regions.toReversed())
    if (parent) mass[parent.index]! += mass[index]!;
  return mass;
}

/** The one element that would score best if it were kept whole. */
function bestRegion(regions: Region[], mass: Float64Array): Region {
  const fit = ({ index, size }: Region): number => mass[index]! / (size + mass[0]!);
  return regions.reduce((best, region) => (fit(region) >= fit(best) ? region : best));
}

/** For each unit, a fading average of the chances of the units that come before it in this order. */
function trailingAverage(ordered: Item[], chances: Float32Array, fade: number): Float32Array {
  const averages = new Float32Array(ordered.length);
  let average = 0;
  for (const { index, size } of ordered) {
    averages[index] = average;
    average += (chances[index]! - average) * ((size + 20) / (size + 20 + fade));
  }
  return averages;
}

/** For each unit, the nearest likely prose that comes before it in this order. */
function nearestLikely(ordered: Item[], chances: Float32Array): Array<Item | undefined> {
  const nearest = Array.from<Item | undefined>({ length: ordered.length });
  let last: Item | undefined;
  for (const item of ordered) {
    nearest[item.index] = last;
    if (item.isProse && chances[item.index]! > LIKELY) last = item;
  }
  return nearest;
}

export const ALL_FEATURES = OWN_FEATURES + 33;

/** Fills the columns after `OWN_FEATURES`. */
export function writeContextFeatures(
  row: FeatureTable,
  outline: Outline,
  chances: Float32Array,
): void {
  const { items, regions, root } = outline;
  const mass = massByRegion(outline, chances);
  const total = mass[0]!;
  const best = bestRegion(regions, mass);
  const familyMass = new Float64Array(outline.familyCount);
  for (const { family, size, index } of items) familyMass[family.index]! += size * chances[index]!;
  const directions = [items, items.toReversed()];
  const averages = directions.flatMap((ordered) =>
    [NEAR_FADE, FAR_FADE].map((fade) => trailingAverage(ordered, chances, fade)),
  );
  const likely = directions.map((ordered) => nearestLikely(ordered, chances));
  const certainMass = items.reduce((sum, { size, index }) => sum + size * chances[index]! ** 2, 0);

  let massBefore = 0;
  for (const item of items) {
    const { index, size, family } = item;
    const own = size * chances[index]!;
    row.moveTo(index, OWN_FEATURES);
    for (let other = index - 2; other <= index + 2; other++)
      row.add(other >= 0 && other < items.length ? chances[other]! : ABSENT);
    row.add(item.heading ? chances[item.heading.index]! : ABSENT);
    for (const average of averages) row.add(average[index]!);
    for (const nearest of likely) {
      const other = nearest[index];
      row.add(other ? Math.abs(other.index - index) : 1000);
      row.add(other ? stepsTo(item, other) : ABSENT);
      row.add(other ? stepsTo(other, item) : ABSENT);
    }
    for (let level = 0, region = item.region.outer; level < 3; level++, region = region.outer) {
      row.add(ratio(mass[region.index]! - own, region.size - size));
      row.add(ratio(mass[region.index]!, total));
    }
    row.add(family.units > 1 ? ratio(familyMass[family.index]! - own, family.size - size) : ABSENT);
    row.add(ratio(familyMass[family.index]!, total));
    row.add(contains(best, item) ? (index - best.firstUnit) / best.units : ABSENT);
    row.add(unitsOutside(best, item));
    row.add(ratio(mass[best.index]!, best.size));
    row.add(ratio(mass[best.index]!, total));
    row.add(ratio(massBefore, total));
    row.add(total - massBefore - own);
    row.add(total);
    row.add(ratio(total, root.size));
    row.add(ratio(certainMass, total));
    massBefore += own;
  }
}
