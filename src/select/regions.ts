import type { Box } from "../html/blocks/box.ts";
import type { Unit } from "../html/units.ts";
import { hintsIn } from "./hints.ts";
import { addNameWords, combine, hashOf } from "./words.ts";

/** A box with this share of the page's text is the page, and its names say nothing about a part. */
const WHOLE_PAGE_SHARE = 0.97;
/** Utility classes can run into the dozens. */
const MAX_NAME_WORDS = 24;

/** Where classes are generated, these still say what an element is. */
const NAMING_ATTRIBUTES = ["data-testid", "data-component"];
const NAME_MAX_CHARS = 100;

const NO_UNIT_YET = 1e9;

/** An element that holds text, with totals over the units inside it. Sizes are in Latin letters. */
export class Region {
  readonly index: number;
  readonly box: Box;
  readonly parent: Region | undefined;
  readonly nameWords: number[];
  /** Alike for elements that a template repeats. */
  readonly shape: number;
  ownHints: number;

  size = 0;
  linkSize = 0;
  proseSize = 0;
  /** Prose in its children, and half of that in its grandchildren. */
  directProse = 0;
  units = 0;
  headings = 0;
  titleLinks = 0;
  prices = 0;
  dates = 0;
  /** The size of the text that the page's stated data has too. */
  statedSize = 0;
  /** The size of the text that the page has shown before. */
  copiedSize = 0;
  firstUnit = NO_UNIT_YET;
  lastUnit = -1;

  /** Its own hints and those of its ancestors. */
  hints = 0;
  /** The outermost element with the same units, and the nearest one with more. */
  wrapper: Region = this;
  outer: Region = this;
  /** The hints of the elements from here to `wrapper`. */
  nearHints = 0;
  /** How many children of its parent have its shape. */
  twins = 1;
  /** The most twins that it or an ancestor has, counting only those with several units. */
  repeats = 1;
  isWholePage = false;

  constructor(index: number, box: Box, parent: Region | undefined) {
    this.index = index;
    this.box = box;
    this.parent = parent;
    const tagWord = hashOf(box.tag.name);
    const words = [tagWord];
    if (box.tag.name.includes("-")) addNameWords(box.tag.name, words);
    addNameWords(box.role, words);
    const firstClass = words.length;
    addNameWords(box.className, words);
    this.shape = combine(combine(tagWord, words[firstClass] ?? 0), words[firstClass + 1] ?? 0);
    addNameWords(box.id, words);
    for (const name of NAMING_ATTRIBUTES)
      addNameWords(box.element.attributes.raw(name).slice(0, NAME_MAX_CHARS), words);
    if (words.length > MAX_NAME_WORDS) words.length = MAX_NAME_WORDS;
    // Two words together can say more than each, as in "entry-content".
    if (words.length > firstClass + 1)
      words.push(combine(words[firstClass]!, words[firstClass + 1]!));
    this.nameWords = words;
    this.ownHints = hintsIn(words);
  }

  addNames({ className, role }: Box): void {
    const words = this.nameWords;
    addNameWords(role, words);
    addNameWords(className, words);
    if (words.length > MAX_NAME_WORDS) words.length = MAX_NAME_WORDS;
    this.ownHints = hintsIn(words);
  }
}

type Placed = { index: number; region: Region };

export function contains(region: Region, { index }: Placed): boolean {
  return index >= region.firstUnit && index <= region.lastUnit;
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
export class Regions {
  readonly all: Region[] = [];
  readonly #byBox = new Map<Box, Region>();

  /** A list is one unit, so the names of its items count as its own. */
  around({ kind, box, blocks }: Unit): Region {
    const region = this.#of(box);
    const item = blocks[0]!.holder;
    if (kind === "list" && item && item.depth > box.depth) region.addNames(item);
    return region;
  }

  #of(box: Box): Region {
    let region = this.#byBox.get(box);
    if (!region) {
      const parent = box.parent && this.#of(box.parent);
      region = new Region(this.all.length, box, parent);
      this.all.push(region);
      this.#byBox.set(box, region);
    }
    return region;
  }

  /** Call once, after each unit has been counted in its own region. */
  complete(): void {
    this.#sumUpwards();
    this.#countTwins();
    this.#inheritDownwards();
  }

  #sumUpwards(): void {
    for (const region of this.all.toReversed()) {
      const { parent } = region;
      if (!parent) continue;
      parent.size += region.size;
      parent.linkSize += region.linkSize;
      parent.proseSize += region.proseSize;
      parent.units += region.units;
      parent.headings += region.headings;
      parent.titleLinks += region.titleLinks;
      parent.prices += region.prices;
      parent.dates += region.dates;
      parent.statedSize += region.statedSize;
      parent.copiedSize += region.copiedSize;
      parent.firstUnit = Math.min(parent.firstUnit, region.firstUnit);
      parent.lastUnit = Math.max(parent.lastUnit, region.lastUnit);
    }
  }

  #countTwins(): void {
    const counts = new Map<number, number>();
    const keys = this.all.map(({ parent, shape }) => combine(parent?.index ?? -1, shape));
    for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
    for (const region of this.all) region.twins = counts.get(keys[region.index]!)!;
  }

  #inheritDownwards(): void {
    const pageSize = this.all[0]!.size;
    for (const region of this.all) {
      const { parent } = region;
      region.isWholePage = region.size >= WHOLE_PAGE_SHARE * pageSize;
      if (!parent) continue;
      const isOnlyChild = parent.units === region.units;
      const ownHints = region.isWholePage ? 0 : region.ownHints;
      region.hints = ownHints | parent.hints;
      region.nearHints = ownHints | (isOnlyChild ? parent.nearHints : 0);
      region.wrapper = isOnlyChild ? parent.wrapper : region;
      region.outer = isOnlyChild ? parent.outer : parent;
      region.repeats = Math.max(parent.repeats, region.units > 1 ? region.twins : 1);
    }
  }
}
