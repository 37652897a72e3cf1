// A forum, a question or an issue gives every post. Comments under an article are left to the model.

import type { Post, Unit } from "../../html/units.ts";
import type { Item } from "../item.ts";
import type { Outline } from "../outline.ts";
import { type Region, contains } from "../regions.ts";
import { bestSeries, isSigned } from "./best-series.ts";
import { type PageOfPosts, type ReadPost, readPost } from "./post.ts";
import type { Span } from "./series.ts";

const SURROUNDINGS_MIN_CHANCE = 0.8;
const [COMPARED_CHARS, COMPARED_LETTERS] = [400, 25];

/** A question is often laid out otherwise than its answers. */
function openingOf({ items, title, lead }: Outline, first: Region): Span | undefined {
  if (!lead || lead.index >= first.firstUnit) return undefined;
  let { region } = lead;
  while (region.parent && region.parent.lastUnit < first.firstUnit) region = region.parent;
  const from = title && contains(region, title) ? title.index + 1 : region.firstUnit;
  return { region, items: items.slice(from, region.lastUnit + 1) };
}

function postsIn(outline: Outline, chances: Float32Array, kept: boolean[]): ReadPost[] {
  const page: PageOfPosts = { kept, meanings: new Map() };
  const best = bestSeries(outline, chances, page);
  if (!best) return [];
  const { spans, shape, firstPosts } = best;
  const posts = spans.map(
    (span, at) => firstPosts[at] ?? readPost(span, shape, page, spans[at + 1]?.region),
  );
  const span = openingOf(outline, spans[0]!.region);
  const opening = span && readPost(span, shape, page);
  // What stands before the first post may also be a notice, with some other name in it.
  const isPost = opening && isSigned(opening) && (opening.credit.date || !posts[0]!.credit.date);
  return isPost ? [opening, ...posts] : posts;
}

const lettersOf = (text: string): string =>
  text.slice(0, COMPARED_CHARS).replace(/<[^<>]*>|&#?\w{1,8};|[^\p{L}<&]+|[<&]/gu, "");

function startsLike({ unit }: Item, stated: string): boolean {
  const start = stated && lettersOf(unit.blocks[0]!.text).slice(0, COMPARED_LETTERS);
  return start.length === COMPARED_LETTERS && lettersOf(stated).startsWith(start);
}

/** Once the posts are known, what stands before the title or after the last of them is the forum's. */
function dropSurroundings(
  { items, title }: Outline,
  posts: ReadPost[],
  chances: Float32Array,
  kept: boolean[],
): void {
  const from = Math.min(title?.index ?? 0, posts[0]!.region.firstUnit);
  const to = posts.at(-1)!.region.lastUnit;
  for (const { index } of items)
    if ((index < from || index > to) && chances[index]! < SURROUNDINGS_MIN_CHANCE)
      kept[index] = false;
}

/** Keeps each post's text and nothing else of it. Gives the posts by their first units. */
export function keepThread(
  outline: Outline,
  chances: Float32Array,
  kept: boolean[],
): Map<Unit, Post> {
  const posts = new Map<Unit, Post>();
  const found = postsIn(outline, chances, kept);
  if (found.length > 1) dropSurroundings(outline, found, chances, kept);
  for (const { region, items, text, credit } of found) {
    const own = text.filter((item) => item !== outline.title);
    if (own.length === 0) continue;
    // Where the author was not found, the model's choice may hold the name.
    const left = credit.author ? items : items.filter(({ hasDate }) => hasDate);
    for (const item of left) kept[item.index] = item === outline.title;
    for (const { index } of own) kept[index] = true;
    const isAccepted =
      posts.size > 0 && (credit.isAccepted || startsLike(own[0]!, outline.claims.acceptedAnswer));
    const first = items.find((item) => kept[item.index] && item !== outline.title)!;
    posts.set(first.unit, { ...credit, isAccepted, box: region.box });
  }
  return posts;
}
