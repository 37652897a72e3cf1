// Measures a page's units and the elements around them. Nothing here is learned.

import type { Unit } from "../html/units.ts";
import type { Claims } from "./claims.ts";
import { type Hint, hintBit } from "./hints.ts";
import { type Family, type Item, newFamily, newItem } from "./item.ts";
import { compareWords, findLead, findTitle } from "./likeness.ts";
import { type Region, type Regions, completeRegions, regionAround } from "./regions.ts";
import { combine } from "./words.ts";

const REPEATS_AS_CONTENT = 6;
const PAGE_HINTS: Hint[] = ["main", "article", "comment", "product", "post", "card", "recipe"];

export type Outline = {
  /** All of the page's units, and those that have text. */
  units: Unit[];
  items: Item[];
  regions: Region[];
  root: Region;
  familyCount: number;
  /** The element with the most prose directly in it, and the family with the most prose. */
  core: Region;
  body: Family;
  /** The units that are most likely the page's title, and the start of its text. */
  title: Item | undefined;
  lead: Item | undefined;
  claims: Claims;
  /** How much of the text lies in elements with each of these hints. */
  shares: Array<{ hint: Hint; share: number }>;
};

function countInRegion(item: Item): void {
  const { region, size, linkSize, isProse, headingLevel, index } = item;
  if (item.isTitleLink) region.titleLinks++;
  if (item.hasPrice) region.prices++;
  if (item.hasDate) region.dates++;
  if (item.copiesBefore > 0) region.copiedSize += size;
  region.size += size;
  region.linkSize += linkSize;
  if (isProse) region.proseSize += size;
  if (headingLevel > 0) region.headings++;
  region.units++;
  region.firstUnit = Math.min(region.firstUnit, index);
  region.lastUnit = index;
}

function relateInOrder(items: Item[]): void {
  const copies = new Map<number, number>();
  const keyOf = ({ sample, size }: Item): number => combine(sample.fingerprint, size);
  let before: Item | undefined;
  for (const item of items) {
    if (before) {
      item.sizeBefore = before.sizeBefore + before.size;
      item.proseBefore = before.proseBefore + (before.isProse ? before.size : 0);
      item.linksBefore = before.linksBefore + before.links;
      item.pricesBefore = before.pricesBefore + Number(before.hasPrice);
      item.headingsBefore = before.headingsBefore + Number(before.headingLevel > 0);
      item.heading = before.headingLevel > 0 ? before : before.heading;
    }
    item.copiesBefore = copies.get(keyOf(item)) ?? 0;
    copies.set(keyOf(item), item.copiesBefore + 1);
    before = item;
  }
  const pageSize = before!.sizeBefore + before!.size;
  for (const item of items) {
    item.copies = copies.get(keyOf(item))!;
    // Where one text over and over makes up the page, as in a log, the repeats are its content.
    if (item.copies > REPEATS_AS_CONTENT && item.copies * item.size > pageSize / 4)
      [item.copies, item.copiesBefore] = [1, 0];
  }
}

function groupFamilies(items: Item[]): Family[] {
  const families = new Map<number, Family>();
  for (const item of items) {
    const { wrapper, outer } = item.region;
    const key = combine(combine(wrapper.shape, outer.shape), wrapper.box.depth);
    let family = families.get(key);
    if (!family) families.set(key, (family = newFamily(families.size, item.index)));
    family.units++;
    family.size += item.size;
    family.linkSize += item.linkSize;
    if (item.isProse) family.proseSize += item.size;
    family.lastUnit = item.index;
    item.family = family;
  }
  return [...families.values()];
}

function findCore(items: Item[], regions: Region[]): Region {
  for (const { isProse, size, region } of items) {
    if (!isProse) continue;
    region.outer.directProse += size;
    if (region.outer.outer !== region.outer) region.outer.outer.directProse += size >> 1;
  }
  return regions.reduce((best, region) => (region.directProse > best.directProse ? region : best));
}

function shareWith(hint: Hint, items: Item[], root: Region): number {
  const bit = hintBit(hint);
  const inside = items.reduce((sum, { region, size }) => sum + (region.hints & bit ? size : 0), 0);
  return inside / (root.size || 1);
}

/** At least one of the units must have text. */
export function outlineOf(units: Unit[], claims: Claims): Outline {
  const regions: Regions = { all: [], path: [] };
  const items: Item[] = [];
  let followsPicture = false;
  for (const unit of units) {
    const isPicture = unit.kind === "image";
    if (!isPicture)
      items.push(newItem(unit, items.length, regionAround(regions, unit), followsPicture));
    followsPicture = isPicture;
  }
  relateInOrder(items);
  compareWords(items, claims);
  items.forEach(countInRegion);
  completeRegions(regions);
  const families = groupFamilies(items);
  const root = regions.all[0]!;
  const title = findTitle(items, claims);
  return {
    units,
    items,
    regions: regions.all,
    root,
    familyCount: families.length,
    core: findCore(items, regions.all),
    body: families.reduce((best, family) => (family.proseSize > best.proseSize ? family : best)),
    title,
    lead: findLead(items, title),
    claims,
    shares: PAGE_HINTS.map((hint) => ({ hint, share: shareWith(hint, items, root) })),
  };
}
