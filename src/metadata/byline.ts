// Where a visitor reads who wrote a page, and when: around its headline, or under its text.

import { type Block, type Box, commonAncestor } from "../html/blocks/box.ts";
import { type Line, type Place, boxesOutside, readLine } from "./line.ts";

const LINE_MAX_CHARS = 250;
const SENTENCES_MIN_CHARS = 130;
/** Chinese and Japanese say as much in fewer characters. */
const DENSE_SENTENCES_MIN_CHARS = 50;
const LINES_ABOVE = 5;
const LINES_BELOW = 25;
/** A byline is this many times more likely to stand a line below the headline than a line above. */
const BELOW_TO_ABOVE = 4;
/** Above the headline, what shares no close ancestor with it is the site's, such as today's date. */
const HEADER_LEVELS = 4;
/** A summary and a caption can stand between the headline and its byline. */
const PARAGRAPHS_BEFORE_BODY = 3;
const LINES_AT_END = 12;
/** Only the start of a huge page is looked at. */
const MAX_BLOCKS = 2500;

const BYLINE =
  /byline|dateline|published|(?:post|entry|article|news)[-_]{0,2}(?:date|meta|author)|author[-_]{0,2}name/i;
const MAX_NAMED_LINES = 4;

/** Parts of a page that speak of other pages, or hold other people's words. */
const FOREIGN =
  /(?:^| )(?:comments?|sidebar|reviews?|widget_\w{1,30}|menu)(?: |$)|comment-?(?:list|s-area|body)|related|recommended|breadcrumb/i;

const isForeign = ({ tag, className, id, role }: Box): boolean =>
  tag.name === "nav" || tag.name === "figcaption" || FOREIGN.test(`${className} ${id} ${role}`);

/** Whether a block speaks of the same thing as the headline. */
const belongsTo = (block: Block, headline: Block): boolean =>
  !boxesOutside(block, headline.box).some(isForeign);

function isParagraph({ text }: Block): boolean {
  if (text.length <= DENSE_SENTENCES_MIN_CHARS) return false;
  if (text.length > LINE_MAX_CHARS || text.endsWith("。")) return true;
  return text.length > SENTENCES_MIN_CHARS && text.endsWith(".");
}

/** A heading that links elsewhere starts another page's teaser. */
const startsTeaser = ({ headingLevel, runs, text }: Block): boolean =>
  headingLevel > 0 &&
  text.length > 30 &&
  runs.every(({ link }) => link && !link.href.includes("#"));

/** The indexes of the next blocks that have text, up to a teaser. */
function textFrom(blocks: Block[], start: number, step: 1 | -1, count: number): number[] {
  const indexes: number[] = [];
  for (let at = start; at >= 0 && at < blocks.length && indexes.length < count; at += step) {
    if (startsTeaser(blocks[at]!)) break;
    if (blocks[at]!.text !== "") indexes.push(at);
  }
  return indexes;
}

/** For a page whose title names none of its headings. */
function headingOverText(blocks: Block[]): number {
  const before = textFrom(blocks, blocks.findIndex(isParagraph) - 1, -1, LINES_ABOVE);
  return before.find((index) => blocks[index]!.headingLevel > 0) ?? -1;
}

/** The index of the last paragraph in the element that holds the first ones. */
function endOfBody(blocks: Block[], start: number): number {
  const headline = blocks[start]!;
  const paragraphs: number[] = [];
  for (let at = start; at < blocks.length; at++) if (isParagraph(blocks[at]!)) paragraphs.push(at);
  let last = paragraphs.slice(0, 2).findLast((index) => belongsTo(blocks[index]!, headline));
  if (last === undefined) return start;
  const body = commonAncestor(headline.box, blocks[last]!.box);
  for (const index of paragraphs.slice(paragraphs.indexOf(last))) {
    const block = blocks[index]!;
    if (commonAncestor(body, block.box) !== body) break;
    if (block.box.parent !== blocks[last]!.box.parent && !belongsTo(block, headline)) break;
    last = index;
  }
  return last;
}

/** The blocks that are named as a byline, wherever they stand, if there are too few to be a list's. */
function namedAsByline(blocks: Block[]): number[] {
  const indexes = [...blocks.keys()].filter((index) => {
    const { text, box } = blocks[index]!;
    const isMenuItem = box.holder && box.link;
    if (text === "" || text.length > SENTENCES_MIN_CHARS || isMenuItem) return false;
    return BYLINE.test(box.className) || BYLINE.test(box.parent?.className ?? "");
  });
  return indexes.length <= MAX_NAMED_LINES ? indexes : [];
}

type Position = { index: number; place: Place };

function aboveHeadline(blocks: Block[], headline: number): Position[] {
  const { box } = blocks[headline]!;
  const positions: Position[] = [];
  for (const index of textFrom(blocks, headline - 1, -1, LINES_ABOVE)) {
    const block = blocks[index]!;
    const levels = box.depth - commonAncestor(box, block.box).depth;
    if (isParagraph(block) || levels > HEADER_LEVELS) break;
    positions.push({ index, place: "above" });
  }
  return positions;
}

/** The likeliest first. */
function aroundHeadline(blocks: Block[], headline: number): Position[] {
  const above = aboveHeadline(blocks, headline);
  const positions: Position[] = [];
  let paragraphs = 0;
  for (const [rank, index] of textFrom(blocks, headline + 1, 1, LINES_BELOW).entries()) {
    const isOpening = isParagraph(blocks[index]!);
    if (isOpening && ++paragraphs === PARAGRAPHS_BEFORE_BODY) break;
    positions.push({ index, place: isOpening ? "opening" : "below" });
    if ((rank + 1) % BELOW_TO_ABOVE === 0) positions.push(...above.splice(0, 1));
  }
  return [...positions, ...above];
}

/** The lines that may be a page's byline, the likeliest first. Each is read when it is asked for. */
export class Bylines {
  readonly #blocks: Block[];
  /** An index in the blocks, or -1. */
  readonly #headline: number;
  readonly #near: Position[];

  constructor(blocks: Block[], headline: Block | undefined) {
    this.#blocks = blocks.slice(0, MAX_BLOCKS);
    this.#headline = headline ? this.#blocks.indexOf(headline) : headingOverText(this.#blocks);
    this.#near = this.#headline === -1 ? [] : aroundHeadline(this.#blocks, this.#headline);
  }

  /** Those around the headline. */
  *near(count = Infinity): Generator<Line> {
    yield* this.#linesAt(this.#near.slice(0, count));
  }

  /** Those around the headline, then those under the text, then any that is named as a byline. */
  *all(): Generator<Line> {
    yield* this.near();
    yield* this.#linesAt(this.#underText().map((index) => ({ index, place: "end" })));
    yield* this.#linesAt(namedAsByline(this.#blocks).map((index) => ({ index, place: "end" })));
  }

  *#linesAt(positions: Position[]): Generator<Line> {
    const blocks = this.#blocks;
    const headline = blocks[Math.max(0, this.#headline)]!;
    for (const { index, place } of positions)
      if (!blocks[index]!.pre && belongsTo(blocks[index]!, headline))
        yield readLine(blocks, index, place, headline.box);
  }

  #underText(): number[] {
    if (this.#headline === -1) return [];
    const blocks = this.#blocks;
    const afterNear = Math.max(this.#headline, ...this.#near.map(({ index }) => index)) + 1;
    const start = Math.max(afterNear, endOfBody(blocks, this.#headline));
    return textFrom(blocks, start, 1, LINES_AT_END).filter((index) => !isParagraph(blocks[index]!));
  }
}
