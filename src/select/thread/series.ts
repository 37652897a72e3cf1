// Finds the elements that a template repeats for each post, and the part of each that is its text.

import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import type { Region } from "../region.ts";
import { maxBy, sumOf } from "../totals.ts";

/** An element that may be a post. Replies may be nested in it, and are not among its candidates. */
export type Member = { region: Region; candidates: Candidate[] };
/** Like elements, and the size of the text that they are likely to hold. */
export type Series = { members: Member[]; textSize: number };

const POST_NAME = /post|comment|message|msg|answer|repl[yi]/i;
/** So that the replies which the model takes for mere comments still count. */
const SCORE_FLOOR = 0.1;
/** In finding the posts' text: what each letter costs, and each unit. */
const LETTER_COST = 0.3;
const UNIT_COST = 6;
/** A short line with a date mostly stands beside the text. */
const DATE_COST = 40;
/** The share of the posts that must have the text's element. Some are only a picture, or were deleted. */
const BODY_MIN_SHARE = 0.6;

const textSizeOf = ({ size, linkSize, score }: Candidate): number =>
  (size - linkSize) * (score + SCORE_FLOOR);

/** Posts differ in their later classes, such as "odd" or "accepted", and in their numbers. */
function templateOf({ box }: Region): string {
  const [name = ""] = (box.className.trim() || box.id).split(/[\s\d]/, 1);
  return `${box.tag.name}.${name}`;
}

function isNamedAsPost({ box, isWholePage }: Region): boolean {
  if (isWholePage || !box.isBlock) return false;
  return box.tag.name === "article" || POST_NAME.test(`${box.className} ${box.id} ${box.role}`);
}

/** The name may be on a post's text alone, with its author in an element around that. */
function widened(regions: Region[]): Region[] {
  if (regions.length === 1) return regions;
  // From each region up, the elements that hold no other of them.
  const paths = regions.map((region, at) => {
    const [after, before] = [regions[at - 1]?.first ?? -1, regions[at + 1]?.first ?? Infinity];
    return region.path.filter((up) => up === region || (up.first > after && up.last < before));
  });
  const lengths = paths.map(({ length }) => length).toSorted((one, other) => one - other);
  const median = lengths[Math.floor((lengths.length - 1) / 2)]!;
  return paths.map((path) => path[Math.min(median, path.length) - 1]!);
}

/** The sets of like elements that are named as posts, those with the most text first. */
export function seriesIn({ regions, candidates, headline, lead }: Layout): Series[] {
  const series = new Map<string, Series>();
  for (const like of Map.groupBy(regions.filter(isNamedAsPost), templateOf).values()) {
    // A wrapper is often named like what it holds.
    const posts = widened(like.filter(({ first }, at) => like[at + 1]?.first !== first));
    const first = posts[0]!;
    const key = `${first.first} ${first.last} ${posts.length}`;
    const isOpening =
      posts.length === 1 && [headline, lead].some((one) => one && first.contains(one));
    if (isOpening || series.has(key) || posts.every(({ units }) => units === 1)) continue;
    const members = posts.map((region, at) => {
      const end = Math.min(region.last + 1, posts[at + 1]?.first ?? Infinity);
      return { region, candidates: candidates.slice(region.first, end) };
    });
    series.set(key, {
      members,
      textSize: sumOf(members, (one) => sumOf(one.candidates, textSizeOf)),
    });
  }
  return [...series.values()].toSorted((one, other) => other.textSize - one.textSize);
}

/** The elements from a candidate's own up, as long as they hold only a part of the post. */
export function partsAround({ region }: Candidate, post: Region): Region[] {
  const parts: Region[] = [];
  for (let at = region; at.index > post.index && at.units < post.units; at = at.parent!)
    parts.push(at);
  return parts;
}

/** The shape of the element that holds much of each post's text and little else. */
export function bodyShapeOf(members: Member[]): string | undefined {
  const topScore =
    maxBy(
      members.flatMap((one) => one.candidates),
      ({ score }) => score,
    )?.score ?? 0;
  const parts = new Map<string, { gain: number; posts: Set<Region> }>();
  for (const { region, candidates } of members) {
    for (const candidate of candidates) {
      const worth = textSizeOf(candidate) / (topScore + SCORE_FLOOR);
      const gain = candidate.dates ? -DATE_COST : worth - LETTER_COST * candidate.size - UNIT_COST;
      for (const shape of new Set(partsAround(candidate, region).map((part) => part.shape))) {
        const part = parts.get(shape) ?? { gain: 0, posts: new Set() };
        parts.set(shape, { gain: part.gain + gain, posts: part.posts.add(region) });
      }
    }
  }
  const common = [...parts].filter(
    ([, { posts }]) => posts.size >= BODY_MIN_SHARE * members.length,
  );
  const [shape, best] = maxBy(common, ([, { gain }]) => gain) ?? [];
  // A lone element has no others to show that it is a post.
  return members.length > 1 || (best && best.gain > 0) ? shape : undefined;
}
