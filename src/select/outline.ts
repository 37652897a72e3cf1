// Measures a page's units and the elements around them. Nothing here is learned.

import { BOLD, CODE, ITALIC } from "../document/model.ts";
import type { Head } from "../html/head.ts";
import type { Unit } from "../html/units.ts";
import { type Region, Regions } from "./regions.ts";
import { TextSample, combine, endingOf } from "./words.ts";

/** Prose is at least a sentence, and not mostly links. */
const PROSE_MIN_SIZE = 80;
const PROSE_MAX_LINK_SHARE = 0.4;
const TITLE_MIN_SIZE = 25;
const REPEATS_AS_CONTENT = 6;
const TITLE_MIN_LIKENESS = 0.6;
/** A later heading must be clearly more like the title than an earlier one. */
const TITLE_LEAD = 0.15;
const WORD_SLOTS = 4096;

/** Units that stand in elements of the same shape, such as the paragraphs of an article. */
export type Family = { index: number; units: number; size: number; linkSize: number };

export class Item {
  readonly unit: Unit;
  readonly index: number;
  readonly region: Region;
  readonly sample = new TextSample();
  readonly ending: number;
  readonly headingLevel: number;
  readonly isProse: boolean;
  /** One link with a title in it, as a teaser or a card has. */
  readonly isTitleLink: boolean;
  size = 0;
  linkSize = 0;
  boldSize = 0;
  italicSize = 0;
  codeSize = 0;
  links = 0;
  anchorLinks = 0;
  absoluteLinks = 0;
  family: Family = { index: 0, units: 0, size: 0, linkSize: 0 };
  /** Totals over the units before it. */
  sizeBefore = 0;
  proseBefore = 0;
  /** Units with the same text, in all and before this one. */
  copies = 0;
  copiesBefore = 0;
  /** The nearest heading before it. */
  heading: Item | undefined = undefined;
  /** The shares of its words that the title, the description and the page's prose also use. */
  inTitle = NaN;
  inDescription = NaN;
  onTopic = NaN;

  constructor(unit: Unit, index: number, region: Region) {
    this.unit = unit;
    this.index = index;
    this.region = region;
    this.headingLevel = unit.kind === "heading" ? unit.blocks[0]!.headingLevel : 0;
    this.ending = endingOf(unit.blocks.at(-1)!.text);
    for (const block of unit.blocks) this.sample.add(block.text);
    this.#measureRuns();
    this.isTitleLink =
      this.links === 1 && this.linkSize > 0.9 * this.size && this.size >= TITLE_MIN_SIZE;
    const blockSize = this.size / unit.blocks.length;
    this.isProse = blockSize >= PROSE_MIN_SIZE && this.linkSize < PROSE_MAX_LINK_SHARE * this.size;
  }

  #measureRuns(): void {
    const worth = this.sample.charWorth;
    let lastLink;
    for (const block of this.unit.blocks) {
      for (const { kind, text, style, link } of block.runs) {
        if (kind === "image" || kind === "embed") continue;
        // Whole numbers keep every object of this class in one shape, which spares the compiler much work.
        const size = Math.round(text.length * worth);
        this.size += size;
        if (style & BOLD) this.boldSize += size;
        if (style & ITALIC) this.italicSize += size;
        if (style & CODE) this.codeSize += size;
        if (link) this.linkSize += size;
        if (link && link !== lastLink) {
          this.links++;
          if (link.href.startsWith("#")) this.anchorLinks++;
          else if (link.href.startsWith("http")) this.absoluteLinks++;
        }
        lastLink = link;
      }
    }
  }
}

export type Outline = {
  items: Item[];
  regions: Region[];
  root: Region;
  familyCount: number;
  /** The element with the most prose directly in it. */
  core: Region;
  /** The heading that is most likely the page's title. */
  title: Item | undefined;
  /** What the page says that it is. */
  claims: { article: boolean; product: boolean; discussion: boolean };
};

function countInRegion(item: Item): void {
  const { region, size, linkSize, isProse, headingLevel, index } = item;
  if (item.isTitleLink) region.titleLinks++;
  if (item.sample.currencies > 0 && !isProse) region.prices++;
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

function groupFamilies(items: Item[]): number {
  const families = new Map<number, Family>();
  for (const item of items) {
    const { wrapper, outer } = item.region;
    const key = combine(combine(wrapper.shape, outer.shape), wrapper.box.depth);
    const family = families.get(key) ?? { index: families.size, units: 0, size: 0, linkSize: 0 };
    families.set(key, family);
    family.units++;
    family.size += item.size;
    family.linkSize += item.linkSize;
    item.family = family;
  }
  return families.size;
}

function countWords(
  words: number[],
  counts = new Uint16Array(WORD_SLOTS),
): Uint16Array<ArrayBuffer> {
  for (const word of words) counts[word % WORD_SLOTS]!++;
  return counts;
}

function shareCounted(words: number[], counts: Uint16Array, atLeast: number): number {
  let found = 0;
  for (const word of words) if (counts[word % WORD_SLOTS]! >= atLeast) found++;
  return found / (words.length || 1);
}

function sampleOf(text = ""): TextSample {
  const sample = new TextSample();
  sample.add(text);
  return sample;
}

function compareWords(items: Item[], head: Head): void {
  const title = countWords(sampleOf(head.metas.get("og:title") || head.title).words);
  const description = countWords(
    sampleOf(head.metas.get("description") || head.metas.get("og:description")).words,
  );
  const topic = new Uint16Array(WORD_SLOTS);
  for (const item of items) if (item.isProse) countWords(item.sample.longWords, topic);
  for (const item of items) {
    const { words, longWords } = item.sample;
    item.inTitle = shareCounted(words, title, 1);
    item.inDescription = shareCounted(words, description, 1);
    item.onTopic = shareCounted(longWords, topic, item.isProse ? 3 : 2);
  }
}

function findCore(items: Item[], regions: Region[]): Region {
  for (const { isProse, size, region } of items) {
    if (!isProse) continue;
    region.outer.directProse += size;
    if (region.outer.outer !== region.outer) region.outer.outer.directProse += size >> 1;
  }
  return regions.reduce((best, region) => (region.directProse > best.directProse ? region : best));
}

/** An h1 counts one, and so does repeating the page's title. A short heading repeats it by chance. */
function titleLikeness({ headingLevel, inTitle, sample, linkSize }: Item): number {
  const isLogo = linkSize > 0 && sample.words.length < 4;
  return Number(headingLevel === 1 && !isLogo) + inTitle * Math.min(1, sample.words.length / 5);
}

function findTitle(items: Item[]): Item | undefined {
  let best: Item | undefined;
  for (const item of items) {
    const toBeat = best ? titleLikeness(best) + TITLE_LEAD : TITLE_MIN_LIKENESS;
    if (item.headingLevel > 0 && titleLikeness(item) > toBeat) best = item;
  }
  return best;
}

function claimsOf(head: Head): Outline["claims"] {
  const types = head.dataScripts
    .filter(({ attributes }) => attributes.raw("type").includes("ld+"))
    .flatMap(({ rawText: json }) => json.match(/"@type"\s*:\s*(?:\[\s*)?"\w+/g) ?? []);
  const stated = `${head.metas.get("og:type")} ${head.metas.get("generator")} ${types.join(" ")}`;
  return {
    article: /article|BlogPosting/i.test(stated),
    product: /product/i.test(stated),
    discussion: /Discussion|QAPage|discourse|bulletin/i.test(stated),
  };
}

/** Takes the units that have text, of which there must be at least one. */
export function outlineOf(units: Unit[], head: Head): Outline {
  const regions = new Regions();
  const items = units.map((unit, index) => new Item(unit, index, regions.of(unit.box)));
  relateInOrder(items);
  items.forEach(countInRegion);
  regions.complete();
  compareWords(items, head);
  return {
    items,
    regions: regions.all,
    root: regions.all[0]!,
    familyCount: groupFamilies(items),
    core: findCore(items, regions.all),
    title: findTitle(items),
    claims: claimsOf(head),
  };
}
