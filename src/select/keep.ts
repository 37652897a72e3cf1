// Rules that add units, so that what the model keeps reads as a whole.

import { type Box, closest, isMain } from "../html/blocks/box.ts";
import { type Hint, hintBit } from "./hints.ts";
import type { Item } from "./item.ts";
import type { Outline } from "./outline.ts";
import { contains, regionsAround, stepsTo } from "./regions.ts";

const LEAD_MIN_CHANCE = 0.2;
const GAP_MIN_CHANCE = 0.2;
const SMALL_MAIN_MIN_CHANCE = 0.08;
const HEADING_MIN_CHANCE = 0.1;
const ANSWER_MIN_CHANCE = 0.3;
const QUESTION_MAX_SIZE = 150;
const PANEL_NAME = /accordion|faq/i;
const SAYS_ONLY_OPEN = /\b(?:more|expand)\b/i;
const SMALL_MAIN_SIZE = 2200;
const CLUTTER = (
  [
    "navigation",
    "breadcrumb",
    "related",
    "share",
    "promotion",
    "overlay",
    "hidden",
    "form",
  ] satisfies Hint[]
).reduce((bits, hint) => bits | hintBit(hint), 0);
const ASIDES = CLUTTER | hintBit("caption");
const CARD_MAX_UNITS = 15;
/** What may stand between a heading and its text. */
const BYLINE_MAX_UNITS = 2;
const BYLINE_MAX_SIZE = 80;

/** Prose between the title and the first kept prose is the lead, or the question that the rest answers. */
export function keepLead(items: Item[], title: Item, chances: Float32Array, kept: boolean[]): void {
  for (const { index, isProse } of items.slice(title.index + 1)) {
    if (isProse && kept[index]) return;
    if (isProse && chances[index]! >= LEAD_MIN_CHANCE) kept[index] = true;
  }
}

/** Like a small page, a small main element stays whole, but for what is named as clutter. */
export function keepSmallMain(
  { items, title, claims }: Outline,
  chances: Float32Array,
  kept: boolean[],
): void {
  if (!title || claims.kind === "article") return;
  const around = regionsAround(title);
  const main =
    around.find(({ box }) => isMain(box)) ?? around.find(({ box }) => box.tag.name === "article");
  if (!main) return;
  for (const { index, region, unit, linkSize, size } of items.slice(
    main.firstUnit,
    main.lastUnit + 1,
  )) {
    if (region.hints & ~main.hints & CLUTTER || chances[index]! < SMALL_MAIN_MIN_CHANCE) continue;
    const isData = unit.kind === "table" && linkSize < size / 2;
    if (main.size <= SMALL_MAIN_SIZE || (isData && stepsTo(items[index]!, title) <= 1))
      kept[index] = true;
  }
}

/** A lone unit between two kept ones in the same element is part of their text. */
export function fillGaps(items: Item[], chances: Float32Array, kept: boolean[]): void {
  for (const { index, region, followsPicture, linkSize, size } of items) {
    if (kept[index] || !kept[index - 1] || !kept[index + 1]) continue;
    if (followsPicture || linkSize > size / 2 || region.nearHints & ASIDES) continue;
    const isSibling =
      contains(region.outer, items[index - 1]!) && contains(region.outer, items[index + 1]!);
    kept[index] = isSibling && chances[index]! >= GAP_MIN_CHANCE;
  }
}

const isQuestion = ({ unit }: Item): boolean => /[?？]/.test(unit.blocks.at(-1)!.text.slice(-1));

/** A short question and the prose after it are a FAQ's, and a reader may have come with that question. */
export function keepAnswers(items: Item[], chances: Float32Array, kept: boolean[]): void {
  for (const { index, isProse, copiesBefore } of items) {
    if (kept[index] || !isProse || copiesBefore > 0 || chances[index]! < ANSWER_MIN_CHANCE)
      continue;
    const question = items[index - 1];
    if (!question || question.size > QUESTION_MAX_SIZE || question.links > 0) continue;
    if (isQuestion(question)) kept.fill(true, index - 1, index + 1);
  }
}

function opensPanel({ tag, className, element: { attributes } }: Box): boolean {
  return tag.name === "summary" || attributes.has("aria-expanded") || PANEL_NAME.test(className);
}

/** A panel's text means little without the line that opens it, such as "Ingredients" or a question. */
export function keepOpeners({ items, title }: Outline, kept: boolean[]): void {
  for (const item of items) {
    const { index, region, unit, size, sample } = item;
    const { outer } = region;
    if (kept[index] || !kept[index + 1] || outer.firstUnit !== index) continue;
    const isLine = size <= QUESTION_MAX_SIZE && unit.blocks.length === 1;
    const hasWords = sample.words.length > 0 && 2 * sample.digits < size;
    if (!isLine || !hasWords || (title && contains(outer, title))) continue;
    const isOpener = closest(unit.box, unit.box.depth - outer.box.depth, opensPanel) !== undefined;
    kept[index] = isQuestion(item) || (isOpener && !SAYS_ONLY_OPEN.test(unit.blocks[0]!.text));
  }
}

/** Code and tables among kept text are what that text is about, and so is a list that it announces. */
export function keepExamples(items: Item[], kept: boolean[]): void {
  const [first, last] = [kept.indexOf(true), kept.lastIndexOf(true)];
  for (const item of items.slice(first + 1)) {
    const { index, unit, heading } = item;
    const before = items[index - 1];
    const continuesText = before !== undefined && kept[index - 1] && stepsTo(before, item) <= 1;
    const isAnnounced = continuesText && before.ending === 1 && before.isProse;
    const isAmongKept =
      index < last && (kept[index - 1] || kept[index + 1] || (heading && kept[heading.index]));
    if (unit.kind === "code") kept[index] ||= Boolean(isAmongKept || continuesText);
    else if (unit.kind === "table")
      kept[index] ||= Boolean((kept[index - 1] && kept[index + 1]) || isAnnounced);
    else if (unit.kind === "list") kept[index] ||= Boolean(isAnnounced);
  }
}

/** A price or a value means nothing without the name on its card, or the label before it. */
export function keepNames(items: Item[], kept: boolean[]): void {
  for (const item of items) {
    if (!kept[item.index] || item.isProse || item.headingLevel > 0) continue;
    const label = items[item.index - 1];
    if (label?.ending === 1 && !label.isProse && stepsTo(item, label) <= 1)
      kept[label.index] = true;
    if (!item.hasPrice) continue;

    let card = item.region.outer;
    while (card.titleLinks + card.headings === 0 && card.outer !== card) card = card.outer;
    if (card.titleLinks > 1 || card.headings > 1 || card.units > CARD_MAX_UNITS) continue;
    const name = items
      .slice(card.firstUnit, card.lastUnit + 1)
      .find(({ isTitleLink, headingLevel }) => isTitleLink || headingLevel > 0);
    if (name) kept[name.index] = true;
  }
}

/** A heading stays when its section starts with kept text, a byline aside. */
export function keepHeadings(items: Item[], chances: Float32Array, kept: boolean[]): void {
  for (const item of items.toReversed()) {
    if (item.headingLevel === 0 || kept[item.index] || chances[item.index]! < HEADING_MIN_CHANCE)
      continue;
    for (const next of items.slice(item.index + 1, item.index + 2 + BYLINE_MAX_UNITS)) {
      if (next.headingLevel > 0 && next.headingLevel <= item.headingLevel) break;
      if (kept[next.index]) kept[item.index] = stepsTo(item, next) <= 2;
      if (kept[next.index] || next.size > BYLINE_MAX_SIZE) break;
    }
  }
}

/** A definition without its term would seem to belong to the term before. */
export function keepTerms(items: Item[], kept: boolean[]): void {
  let isDefinitionKept = false;
  for (const { index, unit } of items.toReversed()) {
    if (unit.box.isInTerm) kept[index] ||= isDefinitionKept;
    else isDefinitionKept = kept[index]!;
  }
}
