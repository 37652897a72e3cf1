// Where a visitor reads who wrote a page, and when: around its headline, or under its text.

import { type Block, type Box, commonAncestor } from "../blocks/box.ts";
import type { Page } from "../page.ts";
import { type Element, walk } from "../parse/element.ts";
import { headlineIn } from "./headline.ts";

/** A block that may be a byline. An "opening" is a first paragraph, which can start with one. */
export type Line = {
  block: Block;
  place: "above" | "below" | "opening" | "end";
  /** The lowercase names of the elements closely around it. */
  names: string;
  /** The text of the block before it, which may be its label. */
  before: string;
  /** The element around it, and the first ones inside it. */
  elements: Element[];
};

const LINE_MAX_CHARS = 250;
const SENTENCES_MIN_CHARS = 130;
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
const MAX_ELEMENTS_IN_LINE = 40;
const NAMED_LEVELS = 3;
/** Real pages differ by fewer levels between a headline and its byline. */
const MAX_LEVELS = 20;

/** Parts of a page that speak of other pages, or hold other people's words. */
const FOREIGN =
  /(?:^| )(?:comments?|sidebar|reviews?|widget_\w{1,30}|menu)(?: |$)|comment-?(?:list|s-area|body)|related|recommended|breadcrumb/i;

const BYLINE =
  /byline|dateline|published|(?:post|entry|article|news)[-_]{0,2}(?:date|meta|author)|author[-_]{0,2}name/i;
const MAX_NAMED_LINES = 4;

const namesOf = ({ className, id, role }: Box): string => `${className} ${id} ${role}`;

const isParagraph = ({ text }: Block): boolean =>
  text.length > LINE_MAX_CHARS || (text.length > SENTENCES_MIN_CHARS && /[.。]/.test(text.at(-1)!));

/** A heading that links elsewhere starts another page's teaser. */
const startsTeaser = ({ headingLevel, runs, text }: Block): boolean =>
  headingLevel > 0 &&
  text.length > 30 &&
  runs.every(({ link }) => link && !link.href.includes("#"));

/** The elements around a block that are not also around the headline, from the inside out. */
function ownBoxes({ box }: Block, headline: Block): Box[] {
  const shared = commonAncestor(box, headline.box);
  const boxes: Box[] = [];
  for (let at = box; at !== shared && boxes.length < MAX_LEVELS; at = at.parent!) boxes.push(at);
  return boxes;
}

const isForeign = (box: Box): boolean =>
  box.tag.name === "nav" || box.tag.name === "figcaption" || FOREIGN.test(namesOf(box));

/** The index of the last paragraph in the element that holds the first ones. */
function endOfBody(blocks: Block[], headline: number): number {
  const isOwn = (block: Block): boolean => !ownBoxes(block, blocks[headline]!).some(isForeign);
  const paragraphs = blocks.slice(headline).filter(isParagraph);
  const first = paragraphs.slice(0, 2).findLast(isOwn);
  if (!first) return headline;
  const body = commonAncestor(blocks[headline]!.box, first.box);
  let last = first;
  for (const block of paragraphs.slice(paragraphs.indexOf(first))) {
    if (commonAncestor(body, block.box) !== body) break;
    if (block.box.parent !== last.box.parent && !isOwn(block)) break;
    last = block;
  }
  return blocks.indexOf(last);
}

function elementsIn({ element }: Box): Element[] {
  const elements = [element];
  if (element.children.length > MAX_ELEMENTS_IN_LINE) return elements;
  walk(element, (inner) => !inner.tag.isBlock && elements.push(inner) < MAX_ELEMENTS_IN_LINE);
  return elements.slice(0, MAX_ELEMENTS_IN_LINE);
}

type Spot = [index: number, place: Line["place"]];

/** Where to look, the likeliest first. */
function* spotsAround(blocks: Block[], headline: number): Generator<Spot> {
  const { box } = blocks[headline]!;
  const above: Spot[] = [];
  for (let index = headline - 1; index >= Math.max(0, headline - LINES_ABOVE); index--) {
    const block = blocks[index]!;
    if (box.depth - commonAncestor(box, block.box).depth > HEADER_LEVELS) break;
    if (isParagraph(block) || startsTeaser(block)) break;
    above.push([index, "above"]);
  }
  let index = headline + 1;
  for (let paragraphs = 0; index < blocks.length && index <= headline + LINES_BELOW; index++) {
    const block = blocks[index]!;
    if (startsTeaser(block) || (isParagraph(block) && ++paragraphs === PARAGRAPHS_BEFORE_BODY))
      break;
    yield [index, isParagraph(block) ? "opening" : "below"];
    if ((index - headline) % BELOW_TO_ABOVE === 0) yield* above.splice(0, 1);
  }
  yield* above;

  const end = Math.max(index, endOfBody(blocks, headline));
  for (index = end; index < Math.min(blocks.length, end + LINES_AT_END); index++) {
    if (startsTeaser(blocks[index]!)) break;
    if (!isParagraph(blocks[index]!)) yield [index, "end"];
  }
}

/** Wherever they stand, if there are too few of them to be a list's. */
function namedSpots(blocks: Block[]): Spot[] {
  const spots: Spot[] = [];
  const isByline = (box: Box | undefined): boolean =>
    !!box?.className && BYLINE.test(box.className);
  for (let index = 0; index < blocks.length && spots.length <= MAX_NAMED_LINES; index++) {
    const { text, box } = blocks[index]!;
    // Most short blocks are the items of menus.
    if (text.length > SENTENCES_MIN_CHARS || (box.holder && box.link)) continue;
    if (isByline(box) || isByline(box.parent)) spots.push([index, "end"]);
  }
  return spots.length <= MAX_NAMED_LINES ? spots : [];
}

/** For a page whose title names none of its headings. */
function headingOverText(blocks: Block[]): number {
  const first = blocks.findIndex(isParagraph);
  return blocks.findLastIndex(
    ({ headingLevel }, index) => headingLevel > 0 && index < first && index >= first - LINES_ABOVE,
  );
}

function* spotsIn(blocks: Block[], headline: number): Generator<Spot> {
  if (headline !== -1) yield* spotsAround(blocks, headline);
  yield* namedSpots(blocks);
}

function* linesOf({ blocks: all, head }: Page): Generator<Line> {
  const blocks = all.slice(0, MAX_BLOCKS).filter(({ text }) => text !== "");
  const titled = headlineIn(blocks, head);
  const headline = titled === -1 ? headingOverText(blocks) : titled;
  for (const [index, place] of spotsIn(blocks, headline)) {
    const block = blocks[index]!;
    const boxes = ownBoxes(block, blocks[Math.max(0, headline)]!);
    if (block.pre || boxes.some(isForeign)) continue;
    const names = boxes.slice(0, NAMED_LEVELS).map(namesOf).join(" ").toLowerCase();
    const elements = place === "opening" ? [] : elementsIn(block.box);
    yield { block, place, names, before: blocks[index - 1]?.text ?? "", elements };
  }
}

function* replayed(found: Line[], source: Iterator<Line>): Generator<Line> {
  yield* found;
  for (let next = source.next(); !next.done; next = source.next()) {
    found.push(next.value);
    yield next.value;
  }
}

/** Most pages state all that is needed, so each line is found when it is first asked for. */
export function bylinesOf(page: Page): Iterable<Line> {
  const source = linesOf(page);
  const found: Line[] = [];
  return { [Symbol.iterator]: () => replayed(found, source) };
}
