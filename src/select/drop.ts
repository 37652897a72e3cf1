// Rules that take away units which the model would keep.

import { hintBit } from "./hints.ts";
import type { Item } from "./item.ts";
import type { Outline } from "./outline.ts";
import { contains, regionsAround } from "./regions.ts";

const COMMENT = hintBit("comment");
const OVERLAY = hintBit("overlay");
const CONSENT_NAME =
  /(?:cookie|consent|gdpr)[a-z_-]{0,8}(?:notice|banner|bar\b|consent|panel|popup|modal|dialog|overlay|wall|settings|preferences|sdk)/i;
const CONSENT_SUBJECT = /cookie (?:policy|notice|settings)|privacy|datenschutz/i;
const STORY_MIN_SIZE = 500;
const MENU_MIN_LINK_SHARE = 0.9;
const BARE_HEADING_MIN_CHANCE = 0.8;
const ARTICLE_MIN_SIZE = 1500;
const COMMENT_MIN_CHANCE = 0.9;
/** Sites repeat a passage for each screen size. Shorter text, or more copies, is repeated on purpose. */
const COPY_MIN_SIZE = 60;
const LONE_COPY_MIN_SIZE = 200;
const COPY_MAX_COUNT = 6;

/** Under an article, a comment needs more than a fair chance. On a forum the comments are the page. */
export function dropComments(
  { items, core, claims }: Outline,
  chances: Float32Array,
  kept: boolean[],
): void {
  const hasArticle =
    core.directProse >= ARTICLE_MIN_SIZE && !(core.hints & COMMENT) && core.repeats === 1;
  if (!hasArticle || claims.kind === "thread") return;
  for (const { index, region } of items.slice(core.lastUnit + 1)) {
    if (region.hints & COMMENT && chances[index]! < COMMENT_MIN_CHANCE) kept[index] = false;
  }
}

/** A consent panel can be longer than the page's own text, unless the page is about that. */
export function ruleOutConsent({ regions, title, claims }: Outline, chances: Float32Array): void {
  if (!title || CONSENT_SUBJECT.test(claims.title)) return;
  for (const region of regions.filter(({ hints }) => hints & OVERLAY)) {
    const { box, firstUnit, lastUnit } = region;
    if (contains(region, title)) continue;
    if (CONSENT_NAME.test(`${box.className} ${box.id}`)) chances.fill(0, firstUnit, lastUnit + 1);
  }
}

/** Where a table lays out the page, a cell of links beside the cell with the story is a menu. */
export function ruleOutLinkColumns({ regions, title }: Outline, chances: Float32Array): void {
  const story = title && regionsAround(title).findLast(({ box }) => box.cell);
  if (!story || story.proseSize < STORY_MIN_SIZE) return;
  for (const { box, parent, linkSize, size, firstUnit, lastUnit } of regions) {
    if (box.cell && parent === story.parent && linkSize > MENU_MIN_LINK_SHARE * size)
      chances.fill(0, firstUnit, lastUnit + 1);
  }
}

/** Where a page marks both its story and its menus, it is taken at its word. */
export function ruleOutNavigation({ regions }: Outline, chances: Float32Array): void {
  const main = regions.find(({ box, size }) => box.tag.name === "main" && size >= STORY_MIN_SIZE);
  if (!main) return;
  const menus = regions.filter(({ box }) => box.tag.name === "nav");
  for (const { linkSize, size, firstUnit, lastUnit } of menus) {
    const isOutside = lastUnit < main.firstUnit || firstUnit > main.lastUnit;
    if (isOutside && linkSize > MENU_MIN_LINK_SHARE * size)
      chances.fill(0, firstUnit, lastUnit + 1);
  }
}

/** A heading whose whole section went would promise what is not there. */
export function dropBareHeadings(
  { items, title }: Outline,
  chances: Float32Array,
  kept: boolean[],
): void {
  let next: Item | undefined;
  for (const item of items.toReversed()) {
    const { index, headingLevel } = item;
    if (!kept[index]) continue;
    const isBare =
      headingLevel > 0 && (!next || (next.headingLevel > 0 && next.headingLevel <= headingLevel));
    const isName = item.linkSize > 0 || item.region.repeats > 1;
    if (isBare && !isName && item !== title && chances[index]! < BARE_HEADING_MIN_CHANCE)
      kept[index] = false;
    else next = item;
  }
}

/** The same text under another heading says something new, so only that under the same one goes. */
export function dropCopies(items: Item[], kept: boolean[]): void {
  const seen = new Set<string>();
  for (const { index, unit, size, copies, heading } of items) {
    if (
      !kept[index] ||
      copies < 2 ||
      copies > COPY_MAX_COUNT ||
      size < COPY_MIN_SIZE ||
      unit.kind === "code"
    )
      continue;
    const blocks =
      unit.kind === "heading" ? unit.blocks : [...(heading?.unit.blocks ?? []), ...unit.blocks];
    const key = blocks.map(({ text }) => text).join("\n");
    // A lone sentence is repeated on purpose too, as in two sets of instructions.
    const isInCopiedRun =
      (items[index - 1]?.copies ?? 1) > 1 || (items[index + 1]?.copies ?? 1) > 1;
    kept[index] = !seen.has(key) || !(isInCopiedRun || size > LONE_COPY_MIN_SIZE);
    seen.add(key);
  }
}

/** Of the same heading twice in a row, the higher one stays. */
export function dropEchoedHeadings(items: Item[], kept: boolean[]): void {
  let before: Item | undefined;
  for (const item of items.filter(({ index }) => kept[index])) {
    const isEcho =
      item.headingLevel > 0 &&
      before?.headingLevel &&
      before.unit.blocks[0]!.text === item.unit.blocks[0]!.text;
    if (isEcho) kept[item.headingLevel < before!.headingLevel ? before!.index : item.index] = false;
    if (kept[item.index]) before = item;
  }
}
