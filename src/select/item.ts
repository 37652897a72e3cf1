import { type Block, isText } from "../html/blocks/box.ts";
import type { Unit } from "../html/units.ts";
import type { Region } from "./regions.ts";
import {
  type TextSample,
  addToSample,
  charWorth,
  endingOf,
  newSample,
  startsWithNumber,
} from "./text-sample.ts";

/** Prose is at least a sentence, and not mostly links. */
const PROSE_MIN_SIZE = 80;
const PROSE_MAX_LINK_SHARE = 0.4;
const TITLE_MIN_SIZE = 25;

/** Units that stand in elements of the same shape, such as the paragraphs of an article. */
export type Family = {
  readonly index: number;
  readonly firstUnit: number;
  lastUnit: number;
  units: number;
  size: number;
  linkSize: number;
  proseSize: number;
};

export function newFamily(index: number, firstUnit: number): Family {
  return { index, firstUnit, lastUnit: 0, units: 0, size: 0, linkSize: 0, proseSize: 0 };
}

const NO_FAMILY_YET = newFamily(0, 0);

/** A unit with text, and its measures. */
export type Item = {
  readonly unit: Unit;
  readonly index: number;
  readonly region: Region;
  readonly sample: TextSample;
  readonly ending: number;
  readonly headingLevel: number;
  readonly isProse: boolean;
  /** One link with a title in it, as a teaser or a card has. */
  readonly isTitleLink: boolean;
  /** In a short text, and not in passing. */
  readonly hasPrice: boolean;
  readonly hasDate: boolean;
  readonly followsPicture: boolean;
  readonly size: number;
  readonly linkSize: number;
  readonly links: number;
  /** Blocks that start with a number, as ingredients do. */
  readonly counted: number;
  showsStatedPrice: boolean;
  family: Family;
  /** Totals over the units before it. */
  sizeBefore: number;
  proseBefore: number;
  linksBefore: number;
  pricesBefore: number;
  headingsBefore: number;
  /** Units with the same text, in all and before this one. */
  copies: number;
  copiesBefore: number;
  /** The nearest heading before it. */
  heading: Item | undefined;
  /** The shares of its words that the title, the description and the stated data also use. */
  inTitle: number;
  inDescription: number;
  inStatedText: number;
};

function measureRuns(blocks: Block[], worth: number): Pick<Item, "size" | "linkSize" | "links"> {
  const measures = { size: 0, linkSize: 0, links: 0 };
  let lastLink;
  for (let index = 0; index < blocks.length; index++) {
    const { runs } = blocks[index]!;
    for (let at = 0; at < runs.length; at++) {
      const run = runs[at]!;
      if (!isText(run)) continue;
      const { text, link } = run;
      const size = Math.round(text.length * worth);
      measures.size += size;
      if (link) measures.linkSize += size;
      if (link && link !== lastLink) measures.links++;
      lastLink = link;
    }
  }
  return measures;
}

export function newItem(unit: Unit, index: number, region: Region, followsPicture: boolean): Item {
  const { blocks } = unit;
  const sample = newSample();
  let counted = 0;
  for (const { text } of blocks) {
    addToSample(sample, text);
    if (startsWithNumber(text)) counted++;
  }
  const { size, linkSize, links } = measureRuns(blocks, charWorth(sample));
  const isProse = size / blocks.length >= PROSE_MIN_SIZE && linkSize < PROSE_MAX_LINK_SHARE * size;
  return {
    unit,
    index,
    region,
    sample,
    ending: endingOf(blocks.at(-1)!.text),
    headingLevel: unit.kind === "heading" ? blocks[0]!.headingLevel : 0,
    isProse,
    isTitleLink: links === 1 && linkSize > 0.9 * size && size >= TITLE_MIN_SIZE,
    hasPrice: !isProse && sample.currencies > 0 && sample.digits > 0,
    hasDate: !isProse && sample.dates > 0,
    followsPicture,
    size,
    linkSize,
    links,
    counted,
    showsStatedPrice: false,
    family: NO_FAMILY_YET,
    sizeBefore: 0,
    proseBefore: 0,
    linksBefore: 0,
    pricesBefore: 0,
    headingsBefore: 0,
    copies: 0,
    copiesBefore: 0,
    heading: undefined,
    inTitle: NaN,
    inDescription: NaN,
    inStatedText: NaN,
  };
}
