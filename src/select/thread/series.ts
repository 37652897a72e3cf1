// Finds the elements that a template repeats for each post, and the part of each that is its text.

import type { Item } from "../item.ts";
import type { Outline } from "../outline.ts";
import { type Region, contains } from "../regions.ts";

/** A post's units. Replies may be nested in its element, and are not among them. */
export type Span = { region: Region; items: Item[] };
export type Series = { spans: Span[]; mass: number };

const POST_NAME = /post|comment|message|msg|answer|repl[yi]/i;
/** So that the replies which the model takes for mere comments still count. */
const CHANCE_FLOOR = 0.1;
/** In finding the posts' text: what a unit's letters must be worth, and what each unit costs. */
const BODY_MIN_WORTH = 0.3;
const BODY_UNIT_COST = 6;
/** A short line with a date mostly belongs to the frame. */
const BODY_DATE_COST = 40;
/** Some posts are only a picture, or were deleted. */
const BODY_MIN_SHARE = 0.6;

const massOf = ({ size, linkSize, index }: Item, chances: Float32Array): number =>
  (size - linkSize) * (chances[index]! + CHANCE_FLOOR);

/** Posts differ in their later classes, such as "odd" or "accepted", and in their numbers. */
function kindOf({ box }: Region): string {
  const [name = ""] = (box.className.trim() || box.id).split(/[\s\d]/, 1);
  return `${box.tag.name}.${name}`;
}

const isPostName = (name: string): boolean => name !== "" && POST_NAME.test(name);

function isNamedAsPost({ box, isWholePage }: Region): boolean {
  if (isWholePage || !box.isBlock) return false;
  const { tag, className, id, role } = box;
  return tag.name === "article" || isPostName(className) || isPostName(id) || isPostName(role);
}

/** From a member up, the elements that hold no other member. */
function ownAncestors(members: Region[], at: number): Region[] {
  const after = at > 0 ? members[at - 1]!.firstUnit : -1;
  const before = members[at + 1]?.firstUnit ?? Infinity;
  const chain = [members[at]!];
  for (
    let up = chain[0]!.parent;
    up && up.firstUnit > after && up.lastUnit < before;
    up = up.parent
  )
    chain.push(up);
  return chain;
}

/** The name may be on a post's text alone, with its author in an element around that. */
function widened(members: Region[]): Region[] {
  if (members.length === 1) return members;
  const chains = members.map((_member, at) => ownAncestors(members, at));
  const lengths = chains.map(({ length }) => length).toSorted((one, other) => one - other);
  const usual = lengths[(lengths.length - 1) >> 1]!;
  return chains.map((chain) => chain[Math.min(usual, chain.length) - 1]!);
}

function spansOf(regions: Region[], items: Item[]): Span[] {
  return regions.map((region, at) => {
    const end = Math.min(region.lastUnit + 1, regions[at + 1]?.firstUnit ?? Infinity);
    return { region, items: items.slice(region.firstUnit, end) };
  });
}

/** The sets of like elements that are named as posts, those with the most text first. */
export function seriesIn(
  { regions, items, title, lead }: Outline,
  chances: Float32Array,
): Series[] {
  const series = new Map<string, Series>();
  for (const like of Map.groupBy(regions.filter(isNamedAsPost), kindOf).values()) {
    // A wrapper is often named like what it holds.
    const members = widened(
      like.filter(({ firstUnit }, at) => like[at + 1]?.firstUnit !== firstUnit),
    );
    const first = members[0]!;
    const key = `${first.firstUnit} ${first.lastUnit} ${members.length}`;
    const isOpening =
      members.length === 1 && [title, lead].some((item) => item && contains(first, item));
    if (isOpening || series.has(key) || members.every(({ units }) => units === 1)) continue;
    const spans = spansOf(members, items);
    let mass = 0;
    for (const span of spans) for (const item of span.items) mass += massOf(item, chances);
    series.set(key, { spans, mass });
  }
  return [...series.values()].toSorted((one, other) => other.mass - one.mass);
}

/** The elements from a unit's own up, as long as they hold only a part of the post. */
export function partsAround(item: Item, post: Region): Region[] {
  const parts: Region[] = [];
  for (let at = item.region; at.index > post.index && at.units < post.units; at = at.parent!)
    parts.push(at);
  return parts;
}

/** The shape of the element that holds much of each post's text and little else. */
export function bodyShapeOf(spans: Span[], chances: Float32Array): number | undefined {
  let topChance = 0;
  for (const { items } of spans)
    for (const { index } of items) topChance = Math.max(topChance, chances[index]!);
  const parts = new Map<number, { gain: number; posts: number; last?: Item }>();
  for (const { region, items } of spans) {
    for (const item of items) {
      const worth = massOf(item, chances) / (topChance + CHANCE_FLOOR);
      const gain = item.hasDate
        ? -BODY_DATE_COST
        : worth - BODY_MIN_WORTH * item.size - BODY_UNIT_COST;
      for (const { shape } of partsAround(item, region)) {
        let part = parts.get(shape);
        if (!part) parts.set(shape, (part = { gain: 0, posts: 0, last: undefined }));
        if (part.last !== item) part.gain += gain;
        if (!part.last || part.last.index < region.firstUnit) part.posts++;
        part.last = item;
      }
    }
  }
  const common = [...parts].filter(([, { posts }]) => posts >= BODY_MIN_SHARE * spans.length);
  const [shape, part] = common.toSorted(([, one], [, other]) => other.gain - one.gain)[0] ?? [];
  // A lone element has no others to show that it is a post.
  return spans.length > 1 || (part && part.gain > 0) ? shape : undefined;
}
