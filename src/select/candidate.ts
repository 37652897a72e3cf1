import { type Block, isText } from "../html/blocks/box.ts";
import type { Post, Unit } from "../html/units.ts";
import { holdsAnyPrice } from "../stated/prices.ts";
import type { Region } from "./region.ts";
import { Range, Totals } from "./totals.ts";
import { type Ending, endingOf, isClutterLabel, lettersPerChar, wordFormsIn } from "./wording.ts";

/** The start of a text tells as much about its kind as all of it. */
const SAMPLE_CHARS = 200;
/** Prose is at least a sentence, and not mostly links. */
const PROSE_MIN_SIZE = 80;
const PROSE_MAX_LINK_SHARE = 0.4;
const TITLE_MIN_SIZE = 25;
const TITLE_MIN_LINK_SHARE = 0.9;
const YEAR_OR_TIME = /(?<!\d)(?:19|20)\d\d(?!\d)|\d:\d\d/;

function sampleOf(blocks: Block[]): string {
  let sample = blocks[0]!.text;
  for (let at = 1; at < blocks.length && sample.length < SAMPLE_CHARS; at++)
    sample += `\n${blocks[at]!.text}`;
  return sample.slice(0, SAMPLE_CHARS);
}

/** A unit with text, which selection may keep or drop. Its totals are its own. */
export class Candidate extends Totals {
  readonly unit: Unit;
  /** Its place among the page's candidates. */
  readonly index: number;
  /** The innermost element around it. */
  readonly region: Region;
  /** The start of its text, and the words in that. */
  readonly sample: string;
  readonly words: string[];
  readonly ending: Ending;
  readonly headingLevel: number;
  readonly isProse: boolean;
  readonly followsPicture: boolean;

  // The layout sets these, since they depend on the other candidates.
  /** The totals of all candidates before it. */
  before = new Totals();
  /** The nearest heading before it. */
  heading: Candidate | undefined;
  /** The candidates in elements of the same shape, such as the paragraphs of an article. */
  peers = new Range();
  /** How many candidates have the same text, itself included. */
  copies = 1;

  // The steps of selection set these.
  /** The model's probability that it is main content. */
  score = 1;
  isKept = true;
  /** The post of a thread that starts here. */
  post: Post | undefined;

  constructor(unit: Unit, index: number, region: Region, followsPicture: boolean) {
    super();
    const { blocks } = unit;
    this.unit = unit;
    this.index = index;
    this.region = region;
    this.followsPicture = followsPicture;
    this.sample = sampleOf(blocks);
    this.words = wordFormsIn(this.sample);
    this.ending = endingOf(blocks.at(-1)!.text);
    this.headingLevel = unit.kind === "heading" ? blocks[0]!.headingLevel : 0;
    this.#measureRuns();

    const { size, links, linkShare, sample } = this;
    this.isProse = size / blocks.length >= PROSE_MIN_SIZE && linkShare < PROSE_MAX_LINK_SHARE;
    const isShortWithNumber = !this.isProse && /\d/.test(sample);
    this.units = 1;
    this.proseSize = this.isProse ? size : 0;
    this.headings = Number(this.headingLevel > 0);
    this.titleLinks = Number(
      links === 1 && linkShare > TITLE_MIN_LINK_SHARE && size >= TITLE_MIN_SIZE,
    );
    this.prices = Number(isShortWithNumber && holdsAnyPrice(sample));
    this.dates = Number(isShortWithNumber && YEAR_OR_TIME.test(sample));
    this.clutterLabels = Number(links === 0 && isClutterLabel(sample));
  }

  #measureRuns(): void {
    const worth = lettersPerChar(this.sample);
    let lastLink;
    for (const { runs } of this.unit.blocks) {
      for (const { text, link } of runs.filter(isText)) {
        const size = Math.round(text.length * worth);
        this.size += size;
        if (link) this.linkSize += size;
        if (link && link !== lastLink) this.links++;
        lastLink = link;
      }
    }
  }

  /** The size of main content that the model expects in it. */
  get expectedSize(): number {
    return this.size * this.score;
  }

  /** How many steps up it takes to reach an element that also holds the other candidate. */
  stepsTo(other: Candidate): number {
    let steps = 0;
    for (let at = this.region; !at.contains(other); at = at.outer) steps++;
    return steps;
  }
}
