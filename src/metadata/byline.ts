// Where a visitor reads who wrote a page, and when: around its headline, or under its text.

import { type Block, type Box, commonAncestor } from "../html/blocks/box.ts";
import type { ParsedPage } from "../html/page.ts";
import { firstOf } from "./first.ts";
import { headlineIn } from "./headline.ts";
import { Line, type Place, belongsTo } from "./line.ts";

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

const isNamedByline = (box: Box | undefined): boolean =>
  box !== undefined && box.className !== "" && BYLINE.test(box.className);

/** The blocks that are named as a byline, wherever they stand, if there are too few to be a list's. */
function namedBlocks(blocks: Block[]): number[] {
  const indexes: number[] = [];
  let parent: Box | undefined;
  let isParentNamed = false;
  for (let index = 0; index < blocks.length; index++) {
    const { text, box } = blocks[index]!;
    // Most short blocks are the items of menus.
    if (text === "" || text.length > SENTENCES_MIN_CHARS || (box.holder && box.link)) continue;
    if (box.parent !== parent) isParentNamed = isNamedByline((parent = box.parent));
    if ((isParentNamed || isNamedByline(box)) && indexes.push(index) > MAX_NAMED_LINES) return [];
  }
  return indexes;
}

/** Most pages state all that is needed, so each group of lines is found when it is first asked for. */
export class Bylines {
  readonly #page: Pick<ParsedPage, "head" | "blocks">;
  #blocks: Block[] = [];
  #headline = -1;
  /** Where the lines below the headline stop. */
  #bodyStart = 0;
  #near: Line[] | undefined;
  #underText: Line[] | undefined;
  #named: Line[] | undefined;

  constructor(page: Pick<ParsedPage, "head" | "blocks">) {
    this.#page = page;
  }

  /** Those around the headline, the likeliest first. */
  get near(): Line[] {
    return (this.#near ??= this.#findNear());
  }

  /** What the likeliest line gives that gives anything. */
  first<T>(read: (line: Line) => T | undefined): T | undefined {
    return (
      firstOf(this.near, read) ??
      firstOf((this.#underText ??= this.#findUnderText()), read) ??
      firstOf((this.#named ??= namedBlocks(this.#blocks).map((at) => this.#line(at, "end"))), read)
    );
  }

  #line(index: number, place: Place): Line {
    return new Line(this.#blocks, index, place, this.#blocks[Math.max(0, this.#headline)]!);
  }

  #findNear(): Line[] {
    const blocks = (this.#blocks = this.#page.blocks.slice(0, MAX_BLOCKS));
    const titled = headlineIn(blocks, this.#page.head);
    const headline = (this.#headline = titled === -1 ? headingOverText(blocks) : titled);
    if (headline === -1) return [];
    const above = this.#findAbove();
    const lines: Line[] = [];
    let [paragraphs, below] = [0, 0];
    this.#bodyStart = headline + 1;
    for (const index of textFrom(blocks, headline + 1, 1, LINES_BELOW)) {
      const isOpening = isParagraph(blocks[index]!);
      if (isOpening && ++paragraphs === PARAGRAPHS_BEFORE_BODY) break;
      lines.push(this.#line(index, isOpening ? "opening" : "below"));
      if (++below % BELOW_TO_ABOVE === 0 && above.length > 0) lines.push(above.shift()!);
      this.#bodyStart = index + 1;
    }
    return lines.concat(above);
  }

  #findAbove(): Line[] {
    const { box } = this.#blocks[this.#headline]!;
    const lines: Line[] = [];
    for (const index of textFrom(this.#blocks, this.#headline - 1, -1, LINES_ABOVE)) {
      const block = this.#blocks[index]!;
      if (isParagraph(block) || box.depth - commonAncestor(box, block.box).depth > HEADER_LEVELS)
        break;
      lines.push(this.#line(index, "above"));
    }
    return lines;
  }

  #findUnderText(): Line[] {
    if (this.#headline === -1) return [];
    const end = Math.max(this.#bodyStart, endOfBody(this.#blocks, this.#headline));
    return textFrom(this.#blocks, end, 1, LINES_AT_END)
      .filter((index) => !isParagraph(this.#blocks[index]!))
      .map((index) => this.#line(index, "end"));
  }
}
