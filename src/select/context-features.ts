// What the second round of trees sees of the first round's verdict on the rest of the page.

import { ANCESTORS } from "./features.ts";
import type { Item } from "./item.ts";
import type { Outline } from "./outline.ts";
import { type Region, contains, unitsOutside } from "./regions.ts";
import { ABSENT, type Row, ratio } from "./table.ts";

/** How quickly, in letters, a unit's influence on its neighbours fades. */
const NEAR_FADE = 150;

/** The expected size of the main content in each region. */
function massByRegion({ items, regions }: Outline, chances: Float32Array): Float64Array {
  const mass = new Float64Array(regions.length);
  for (const { region, size, index } of items) mass[region.index]! += size * chances[index]!;
  for (let index = regions.length - 1; index > 0; index--)
    mass[regions[index]!.parent!.index]! += mass[index]!;
  return mass;
}

/** The one element that would score best if it were kept whole. */
function bestRegion(regions: Region[], mass: Float64Array): Region {
  const fit = ({ index, size }: Region): number => mass[index]! / (size + mass[0]!);
  return regions.reduce((best, region) => (fit(region) >= fit(best) ? region : best));
}

/** For each unit, a fading average of the chances of the units that come before it in this order. */
function trailingAverage(ordered: Item[], chances: Float32Array): Float32Array {
  const averages = new Float32Array(ordered.length);
  let average = 0;
  for (const { index, size } of ordered) {
    averages[index] = average;
    average += (chances[index]! - average) * ((size + 20) / (size + 20 + NEAR_FADE));
  }
  return averages;
}

/** The first round's verdicts, summed up in several ways. */
type Context = {
  chances: Float32Array;
  mass: Float64Array;
  familyMass: Float64Array;
  massBefore: Float64Array;
  certainMass: number;
  best: Region;
  nearBefore: Float32Array;
  nearAfter: Float32Array;
};

export function contextOf(outline: Outline, chances: Float32Array): Context {
  const { items, regions, familyCount } = outline;
  const mass = massByRegion(outline, chances);
  const familyMass = new Float64Array(familyCount);
  const massBefore = new Float64Array(items.length + 1);
  let certainMass = 0;
  for (const { family, size, index } of items) {
    const own = size * chances[index]!;
    familyMass[family.index]! += own;
    massBefore[index + 1] = massBefore[index]! + own;
    certainMass += own * chances[index]!;
  }
  return {
    chances,
    mass,
    familyMass,
    massBefore,
    certainMass,
    best: bestRegion(regions, mass),
    nearBefore: trailingAverage(items, chances),
    nearAfter: trailingAverage(items.toReversed(), chances),
  };
}

export function addContext(context: Context, row: Row, item: Item): void {
  const { index, size, family, heading } = item;
  const { chances, mass, best } = context;
  const own = size * chances[index]!;
  const total = mass[0]!;
  row.about("chance");
  row.add("own", chances[index]!);
  row.add("heading", heading ? chances[heading.index]! : ABSENT);
  row.add("previous", chanceAt(context, index - 1));
  row.add("next", chanceAt(context, index + 1));
  row.add("nearBefore", context.nearBefore[index]!);
  row.add("nearAfter", context.nearAfter[index]!);
  let { region } = item;
  for (const ancestor of ANCESTORS) {
    region = region.outer;
    row.about(ancestor);
    row.add("othersChance", ratio(mass[region.index]! - own, region.size - size));
    row.add("massShare", ratio(mass[region.index]!, total));
  }
  const familyMass = context.familyMass[family.index]!;
  row.about("family");
  row.add("othersChance", family.units > 1 ? ratio(familyMass - own, family.size - size) : ABSENT);
  row.add("massShare", ratio(familyMass, total));
  row.about("bestRegion");
  row.add("position", contains(best, item) ? (index - best.firstUnit) / best.units : ABSENT);
  row.add("unitsOutside", unitsOutside(best, item));
  row.add("chance", ratio(mass[best.index]!, best.size));
  row.add("massShare", ratio(mass[best.index]!, total));
  row.about("mass");
  row.add("shareBefore", ratio(context.massBefore[index]!, total));
  row.add("total", total);
  row.add("certainty", ratio(context.certainMass, total));
}

function chanceAt(context: Context, index: number): number {
  return index >= 0 && index < context.chances.length ? context.chances[index]! : ABSENT;
}
