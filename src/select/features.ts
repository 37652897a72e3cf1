// What the model sees of a unit. Any change here calls for training again.

import { HINTS, type Hint, hintBit } from "./hints.ts";
import type { WordScores } from "./lexicon.ts";
import type { Item, Outline } from "./outline.ts";
import type { Region } from "./regions.ts";

const KINDS = ["text", "heading", "list", "table", "code"];
/** Stands for a neighbour or a heading that is not there. */
export const ABSENT = -9;
const NEAR_HINTS = (
  ["body", "byline", "caption", "form", "title", "product", "hidden"] satisfies Hint[]
).map(hintBit);
const PAGE_HINTS = (["main", "article", "comment", "product", "post", "card"] satisfies Hint[]).map(
  hintBit,
);

export const ratio = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** One row of numbers for each unit, written in order. */
export class FeatureTable {
  readonly values: Float32Array;
  readonly width: number;
  #at = 0;

  constructor(rows: number, width: number) {
    this.values = new Float32Array(rows * width);
    this.width = width;
  }

  moveTo(row: number, column: number): void {
    this.#at = row * this.width + column;
  }

  add(value: number): void {
    this.values[this.#at++] = value;
  }

  flag(isSet: boolean): void {
    this.values[this.#at++] = isSet ? 1 : 0;
  }

  /** How many values have been written to this row. */
  filled(row: number): number {
    return this.#at - row * this.width;
  }
}

function addText(row: FeatureTable, item: Item): void {
  const { unit, sample, size } = item;
  row.add(KINDS.indexOf(unit.kind));
  row.add(item.headingLevel);
  row.add(size);
  row.add(unit.blocks.length);
  row.add(size / unit.blocks.length);
  row.add(ratio(item.linkSize, size));
  row.add(item.links);
  row.add(ratio(item.anchorLinks, item.links));
  row.add(ratio(item.absoluteLinks, item.links));
  row.add(ratio(item.boldSize, size));
  row.add(ratio(item.italicSize, size));
  row.add(ratio(item.codeSize, size));
  row.add(item.ending);
  const sampleSize = sample.chars * sample.charWorth;
  row.add(ratio(sample.digits, sampleSize));
  row.add(ratio(sample.capitals, sampleSize));
  row.add(ratio(sample.stops, sampleSize));
  row.add(ratio(sample.commas, sampleSize));
  row.add(ratio(sample.symbols, sampleSize));
  row.add(sample.currencies);
  row.add(item.copies);
  row.add(item.copiesBefore);
  row.add(item.inTitle);
  row.add(item.inDescription);
  row.add(item.onTopic);
}

function addElement(row: FeatureTable, { region, family, unit }: Item, { root }: Outline): void {
  const { box, wrapper } = region;
  row.flag(box.tag.name === "p" || wrapper.box.tag.name === "p");
  row.flag(box.tag.isBlock);
  row.flag(box.isAriaHidden || wrapper.box.isAriaHidden);
  row.flag(unit.blocks[0]!.holder !== undefined);
  row.add(box.depth);
  row.add(box.depth - wrapper.box.depth);
  row.add(wrapper.box.images);
  row.add(wrapper.twins);
  row.add(region.repeats);
  row.add(family.units);
  row.add(ratio(family.size, root.size));
  row.add(family.size / family.units);
  row.add(ratio(family.linkSize, family.size));
  for (let hint = 0; hint < HINTS.length; hint++) row.add((region.hints >> hint) & 1);
  for (const bit of NEAR_HINTS) row.flag((region.nearHints & bit) !== 0);
}

function addAncestor(
  row: FeatureTable,
  region: Region,
  item: Item,
  { root }: Outline,
  scores: WordScores,
): void {
  row.add(ratio(region.size, root.size));
  row.add(ratio(region.proseSize, root.proseSize));
  row.add(ratio(region.linkSize, region.size));
  row.add(region.size / region.units);
  row.add(region.units);
  row.add(region.headings / region.units);
  row.add(region.box.images / region.units);
  row.add(region.box.controls / region.units);
  row.add(region.titleLinks / region.units);
  row.add(region.prices / region.units);
  row.add(ratio(region.copiedSize, region.size));
  row.add(scores.text[region.firstUnit]!);
  row.add(
    (scores.textBefore[region.lastUnit + 1]! - scores.textBefore[region.firstUnit]!) / region.units,
  );
  row.add(region.wrapper.twins);
  row.add((item.index - region.firstUnit) / region.units);
  row.add(scores.path[region.index]! - scores.path[region.outer.index]!);
}

export function contains(region: Region, { index }: Item): boolean {
  return index >= region.firstUnit && index <= region.lastUnit;
}

/** Negative before the region, zero inside it, and positive after it. */
export function unitsOutside({ firstUnit, lastUnit }: Region, { index }: Item): number {
  return index < firstUnit ? index - firstUnit : Math.max(0, index - lastUnit);
}

/** How many steps up it takes to reach an element that also holds the other unit. */
export function stepsTo(item: Item, other: Item): number {
  let steps = 0;
  for (
    let region = item.region;
    !contains(region, other) && region.outer !== region;
    region = region.outer
  )
    steps++;
  return steps;
}

function addPlace(row: FeatureTable, item: Item, { items, root, core, title }: Outline): void {
  row.add(item.index / items.length);
  row.add(items.length - item.index);
  row.add(ratio(item.sizeBefore, root.size));
  row.add(ratio(item.proseBefore, root.proseSize));
  row.add(root.proseSize - item.proseBefore);
  row.add(unitsOutside(core, item));
  row.add(contains(core, item) ? item.region.wrapper.box.depth - core.box.depth : ABSENT);
  row.add(title ? item.index - title.index : ABSENT * 1000);
  row.add(title ? item.sizeBefore - title.sizeBefore : 0);
  row.add(title ? stepsTo(title, item) : ABSENT);
  row.add(title ? stepsTo(item, title) : ABSENT);
}

function addNeighbour(
  row: FeatureTable,
  item: Item,
  other: Item | undefined,
  scores: WordScores,
): void {
  row.add(other ? other.size : ABSENT);
  row.add(other ? ratio(other.linkSize, other.size) : ABSENT);
  row.add(other ? other.headingLevel : ABSENT);
  row.add(other ? scores.text[other.index]! : ABSENT);
  row.add(other ? stepsTo(item, other) : ABSENT);
}

function addWordScores(row: FeatureTable, { region, index }: Item, scores: WordScores): void {
  row.add(scores.path[region.index]!);
  row.add(scores.path[region.index]! - scores.path[region.outer.index]!);
  row.add(scores.lowest[region.index]!);
  row.add(scores.highest[region.index]!);
  row.add(scores.text[index]!);
}

function pageFeatures({ root, core, items, claims }: Outline): number[] {
  const shareWith = (bit: number): number =>
    items.reduce((sum, { region, size }) => (region.hints & bit ? sum + size : sum), 0) / root.size;
  return [
    root.size,
    items.length,
    root.proseSize,
    ratio(root.proseSize, root.size),
    ratio(core.proseSize, root.proseSize),
    core.directProse,
    root.prices,
    root.titleLinks,
    Number(claims.article),
    Number(claims.product),
    Number(claims.discussion),
    ...PAGE_HINTS.map(shareWith),
  ];
}

export const OWN_FEATURES = 166;

/** Fills the first `OWN_FEATURES` columns. */
export function writeOwnFeatures(row: FeatureTable, outline: Outline, scores: WordScores): void {
  const page = pageFeatures(outline);
  for (const item of outline.items) {
    row.moveTo(item.index, 0);
    addText(row, item);
    addElement(row, item, outline);
    addWordScores(row, item, scores);
    const { outer } = item.region;
    addAncestor(row, outer, item, outline, scores);
    addAncestor(row, outer.outer, item, outline, scores);
    addAncestor(row, outer.outer.outer, item, outline, scores);
    addPlace(row, item, outline);
    addNeighbour(row, item, outline.items[item.index - 1], scores);
    addNeighbour(row, item, outline.items[item.index + 1], scores);
    addNeighbour(row, item, item.heading, scores);
    row.add(item.heading ? item.index - item.heading.index : ABSENT);
    for (const value of page) row.add(value);
  }
}
