// What the second round of trees sees of the first round's verdict on the rest of the page.

import { ANCESTORS } from "./features.ts";
import type { Item } from "./item.ts";
import type { Outline } from "./outline.ts";
import { type Region, contains, stepsTo, unitsOutside } from "./regions.ts";
import { ABSENT, type Row, ratio } from "./table.ts";

/** How quickly, in letters, a unit's influence on its neighbours fades. */
const NEAR_FADE = 150;
const LIKELY = 0.5;
const NONE_LIKELY = 1000;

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
function trailingAverage(ordered: Item[], chances: Float32Array): Float32Array {
  const averages = new Float32Array(ordered.length);
  let average = 0;
  for (const { index, size } of ordered) {
    averages[index] = average;
    average += (chances[index]! - average) * ((size + 20) / (size + 20 + NEAR_FADE));
  }
  return averages;
}

/** For each unit, the nearest likely prose that comes before it in this order. */
function nearestLikely(ordered: Item[], chances: Float32Array): Array<Item | undefined> {
  const nearest = ordered.slice() as Array<Item | undefined>;
  let last: Item | undefined;
  for (const item of ordered) {
    nearest[item.index] = last;
    if (item.isProse && chances[item.index]! > LIKELY) last = item;
  }
  return nearest;
}

/** The units before, or those after. */
type Side = {
  name: string;
  step: number;
  near: Float32Array;
  likely: Array<Item | undefined>;
};

function sideOf(name: string, step: number, ordered: Item[], chances: Float32Array): Side {
  return {
    name,
    step,
    near: trailingAverage(ordered, chances),
    likely: nearestLikely(ordered, chances),
  };
}

/** The first round's verdicts, summed up in several ways. */
type Context = {
  chances: Float32Array;
  mass: Float64Array;
  familyMass: Float64Array;
  massBefore: Float64Array;
  certainMass: number;
  best: Region;
  before: Side;
  after: Side;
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
    before: sideOf("before", -1, items, chances),
    after: sideOf("after", 1, items.toReversed(), chances),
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
  addSide(context, row, item, context.before);
  addSide(context, row, item, context.after);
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

function addSide(context: Context, row: Row, item: Item, { name, step, near, likely }: Side): void {
  const { index } = item;
  const other = likely[index];
  row.about(name);
  row.add("firstChance", chanceAt(context, index + step));
  row.add("secondChance", chanceAt(context, index + 2 * step));
  row.add("nearChance", near[index]!);
  row.add("unitsToLikely", other ? Math.abs(other.index - index) : NONE_LIKELY);
  row.add("stepsToLikely", other ? stepsTo(item, other) : ABSENT);
}

function chanceAt(context: Context, index: number): number {
  return index >= 0 && index < context.chances.length ? context.chances[index]! : ABSENT;
}
