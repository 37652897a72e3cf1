import type { Box } from "../html/blocks/box.ts";
import type { Attributes } from "../html/parse/attributes.ts";
import type { Unit } from "../html/units.ts";
import { hintsIn } from "./hints.ts";
import { addNameWords, combine, hashOf } from "./words.ts";

/** A box with this share of the page's text is the page, and its names say nothing about a part. */
const WHOLE_PAGE_SHARE = 0.97;
/** Utility classes can run into the dozens. */
const MAX_NAME_WORDS = 24;
const NAME_MAX_CHARS = 100;

/** Where classes are generated, these still say what an element is. */
const statedNames = (attributes: Attributes): string =>
  `${attributes.get("data-testid").slice(0, NAME_MAX_CHARS)} ${attributes.get("data-component").slice(0, NAME_MAX_CHARS)}`;

const NO_UNIT_YET = 1e9;

type Names = { words: number[]; shape: number; hints: number };

/** An element that holds text, with totals over the units inside it. Sizes are in Latin letters. */
export type Region = {
  readonly index: number;
  readonly box: Box;
  readonly parent: Region | undefined;
  readonly names: Names;
  /** With those of a list's items. */
  nameWords: number[];
  /** Alike for elements that a template repeats. */
  readonly shape: number;
  ownHints: number;

  size: number;
  linkSize: number;
  proseSize: number;
  /** Prose in its children, and half of that in its grandchildren. */
  directProse: number;
  units: number;
  headings: number;
  titleLinks: number;
  prices: number;
  dates: number;
  /** The size of the text that the page has shown before. */
  copiedSize: number;
  firstUnit: number;
  lastUnit: number;

  /** Its own hints and those of its ancestors. */
  hints: number;
  /** The outermost element with the same units, and the nearest one with more. */
  wrapper: Region;
  outer: Region;
  /** The hints of the elements from here to `wrapper`. */
  nearHints: number;
  /** How many children of its parent have its shape. */
  twins: number;
  /** The most twins that it or an ancestor has, counting only those with several units. */
  repeats: number;
  isWholePage: boolean;
};

function namesOf({ tag, role, className, id, element }: Box): Names {
  const words = [hashOf(tag.name)];
  addNameWords(tag.name.includes("-") ? tag.name : "", words);
  addNameWords(role, words);
  const firstClass = words.length;
  addNameWords(className, words);
  const shape = combine(
    combine(words[0]!, words.at(firstClass) ?? 0),
    words.at(firstClass + 1) ?? 0,
  );
  if (id !== "") addNameWords(id, words);
  if (element.attributes.count > 0) addNameWords(statedNames(element.attributes), words);
  if (words.length > MAX_NAME_WORDS) words.length = MAX_NAME_WORDS;
  // Two words together can say more than each, as in "entry-content".
  if (words.length > firstClass + 1)
    words.push(combine(words[firstClass]!, words[firstClass + 1]!));
  return { words, shape, hints: hintsIn(words) };
}

/** As the items of a menu and the paragraphs of a text mostly are. */
function isNamedAlike(one: Box, other: Box): boolean {
  const isPlain = one.element.attributes.count === 0 && other.element.attributes.count === 0;
  return (
    isPlain && one.tag === other.tag && one.id === other.id && one.className === other.className
  );
}

function newRegion(index: number, box: Box, parent: Region | undefined, names: Names): Region {
  const region: Region = {
    index,
    box,
    parent,
    names,
    nameWords: names.words,
    shape: names.shape,
    ownHints: names.hints,
    size: 0,
    linkSize: 0,
    proseSize: 0,
    directProse: 0,
    units: 0,
    headings: 0,
    titleLinks: 0,
    prices: 0,
    dates: 0,
    copiedSize: 0,
    firstUnit: NO_UNIT_YET,
    lastUnit: -1,
    hints: 0,
    wrapper: parent!,
    outer: parent!,
    nearHints: 0,
    twins: 1,
    repeats: 1,
    isWholePage: false,
  };
  if (!parent) region.wrapper = region.outer = region;
  return region;
}

function addNamesOf({ className, role }: Box, region: Region): void {
  const words = (region.nameWords = [...region.nameWords]);
  addNameWords(role, words);
  addNameWords(className, words);
  if (words.length > MAX_NAME_WORDS) words.length = MAX_NAME_WORDS;
  region.ownHints = hintsIn(words);
}

type Placed = { index: number; region: Region };

export function contains(region: Region, { index }: Placed): boolean {
  return index >= region.firstUnit && index <= region.lastUnit;
}

/** The regions that hold a unit, from the outside in. */
export function regionsAround({ region }: Placed): Region[] {
  const around: Region[] = [];
  for (let at: Region | undefined = region; at; at = at.parent) around.push(at);
  return around.toReversed();
}

/** Negative before the region, zero inside it, and positive after it. */
export function unitsOutside({ firstUnit, lastUnit }: Region, { index }: Placed): number {
  return index < firstUnit ? index - firstUnit : Math.max(0, index - lastUnit);
}

/** How many steps up it takes to reach an element that also holds the other unit. */
export function stepsTo(unit: Placed, other: Placed): number {
  let steps = 0;
  for (let at = unit.region; !contains(at, other) && at.outer !== at; at = at.outer) steps++;
  return steps;
}

/** The elements around a page's units. A parent always comes before its children. */
export type Regions = {
  all: Region[];
  /** By depth, those around the latest unit. */
  path: Region[];
};

/** A list is one unit, so the names of its items count as its own. */
export function regionAround(regions: Regions, { kind, box, blocks }: Unit): Region {
  const region = regionOf(regions, box);
  const item = blocks[0]!.holder;
  if (kind === "list" && item && item.depth > box.depth) addNamesOf(item, region);
  return region;
}

function regionOf(regions: Regions, box: Box): Region {
  const { all, path } = regions;
  const before = path.at(box.depth);
  if (before?.box === box) return before;
  const parent = box.parent && regionOf(regions, box.parent);
  const region = newRegion(
    all.length,
    box,
    parent,
    before && isNamedAlike(box, before.box) ? before.names : namesOf(box),
  );
  all.push(region);
  return (path[box.depth] = region);
}

/** Call once, after each unit has been counted in its own region. */
export function completeRegions(regions: Regions): void {
  regions.all.toReversed().forEach(addToParent);
  countTwins(regions);
  regions.all.forEach((region) => inherit(region, regions.all[0]!.size));
}

function addToParent(region: Region): void {
  const { parent } = region;
  if (!parent) return;
  parent.size += region.size;
  parent.linkSize += region.linkSize;
  parent.proseSize += region.proseSize;
  parent.units += region.units;
  parent.headings += region.headings;
  parent.titleLinks += region.titleLinks;
  parent.prices += region.prices;
  parent.dates += region.dates;
  parent.copiedSize += region.copiedSize;
  parent.firstUnit = Math.min(parent.firstUnit, region.firstUnit);
  parent.lastUnit = Math.max(parent.lastUnit, region.lastUnit);
}

function countTwins(regions: Regions): void {
  const counts = new Map<number, number>();
  const keyOf = ({ parent, shape }: Region): number => combine(parent?.index ?? -1, shape);
  // Most elements that hold text hold all of their parent's.
  const siblings = regions.all.filter(({ parent, units }) => parent && parent.units > units);
  for (const region of siblings) counts.set(keyOf(region), (counts.get(keyOf(region)) ?? 0) + 1);
  for (const region of siblings) region.twins = counts.get(keyOf(region))!;
}

function inherit(region: Region, pageSize: number): void {
  const { parent } = region;
  region.isWholePage = region.size >= WHOLE_PAGE_SHARE * pageSize;
  if (!parent) return;
  const isOnlyChild = parent.units === region.units;
  const ownHints = region.isWholePage ? 0 : region.ownHints;
  region.hints = ownHints | parent.hints;
  region.nearHints = ownHints | (isOnlyChild ? parent.nearHints : 0);
  region.wrapper = isOnlyChild ? parent.wrapper : region;
  region.outer = isOnlyChild ? parent.outer : parent;
  region.repeats = Math.max(parent.repeats, region.units > 1 ? region.twins : 1);
}
