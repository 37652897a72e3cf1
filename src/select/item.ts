import type { Unit } from "../html/units.ts";
import type { Region } from "./regions.ts";
import { TextSample, endingOf, startsWithNumber } from "./text-sample.ts";

/** Prose is at least a sentence, and not mostly links. */
const PROSE_MIN_SIZE = 80;
const PROSE_MAX_LINK_SHARE = 0.4;
const TITLE_MIN_SIZE = 25;

/** Units that stand in elements of the same shape, such as the paragraphs of an article. */
export class Family {
  readonly index: number;
  readonly firstUnit: number;
  lastUnit = 0;
  units = 0;
  size = 0;
  linkSize = 0;
  proseSize = 0;

  constructor(index: number, firstUnit: number) {
    this.index = index;
    this.firstUnit = firstUnit;
  }
}

const NO_FAMILY_YET = new Family(0, 0);

/** A unit with text, and its measures. */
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
  /** In a short text, and not in passing. */
  readonly hasPrice: boolean;
  readonly hasDate: boolean;
  readonly followsPicture: boolean;
  showsStatedPrice = false;
  size = 0;
  linkSize = 0;
  links = 0;
  /** Blocks that start with a number, as ingredients do. */
  counted = 0;
  family = NO_FAMILY_YET;
  /** Totals over the units before it. */
  sizeBefore = 0;
  proseBefore = 0;
  linksBefore = 0;
  pricesBefore = 0;
  headingsBefore = 0;
  /** Units with the same text, in all and before this one. */
  copies = 0;
  copiesBefore = 0;
  /** The nearest heading before it. */
  heading: Item | undefined = undefined;
  /** The shares of its words that the title, the description, the stated data and the page's prose also use. */
  inTitle = NaN;
  inDescription = NaN;
  inStatedText = NaN;
  onTopic = NaN;

  constructor(unit: Unit, index: number, region: Region, followsPicture: boolean) {
    this.unit = unit;
    this.index = index;
    this.region = region;
    this.followsPicture = followsPicture;
    this.headingLevel = unit.kind === "heading" ? unit.blocks[0]!.headingLevel : 0;
    this.ending = endingOf(unit.blocks.at(-1)!.text);
    for (const block of unit.blocks) this.sample.add(block.text);
    this.#measureRuns();
    this.isTitleLink =
      this.links === 1 && this.linkSize > 0.9 * this.size && this.size >= TITLE_MIN_SIZE;
    const blockSize = this.size / unit.blocks.length;
    this.isProse = blockSize >= PROSE_MIN_SIZE && this.linkSize < PROSE_MAX_LINK_SHARE * this.size;
    const { currencies, digits, dates } = this.sample;
    this.hasPrice = !this.isProse && currencies > 0 && digits > 0;
    this.hasDate = !this.isProse && dates > 0;
  }

  #measureRuns(): void {
    const worth = this.sample.charWorth;
    let lastLink;
    for (const block of this.unit.blocks) {
      if (startsWithNumber(block.text)) this.counted++;
      for (const { kind, text, link } of block.runs) {
        if (kind === "image" || kind === "embed") continue;
        // Whole numbers keep every object of this class in one shape, which spares the compiler much work.
        const size = Math.round(text.length * worth);
        this.size += size;
        if (link) this.linkSize += size;
        if (link && link !== lastLink) this.links++;
        lastLink = link;
      }
    }
  }
}
