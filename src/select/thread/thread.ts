// A forum, a question or an issue gives every post. Comments under an article are left to the model.

import type { Post, Unit } from "../../html/units.ts";
import type { Item } from "../item.ts";
import type { Outline } from "../outline.ts";
import { type Region, contains } from "../regions.ts";
import { hashOf } from "../words.ts";
import { type ReadPost, readPost } from "./post.ts";
import { type Series, type Span, bodyShapeOf, seriesIn } from "./series.ts";

/** Forums often call their pages articles. */
const THREAD_KINDS = new Set(["thread", "article", undefined]);
const SERIES_MAX_TRIED = 6;
/** A series with less than this share of the largest one's text is a part of its posts. */
const SERIES_MIN_SHARE = 0.6;
const MIN_SIGNED_SHARE = 0.6;
/** With more text than this before them, posts may be comments on it. */
const OPENING_MAX_SIZE = 400;
const LIKELY = 0.5;
const OPENING_WORDS = new Set(["question", "issue", "thread", "forum"].map(hashOf));
const ANSWER = hashOf("answer");
const [COMPARED_CHARS, COMPARED_LETTERS] = [400, 25];
const OWN_TITLE_MAX_LIKENESS = 0.5;

function sizeOf(items: Item[]): number {
  return items.reduce((sum, { size }) => sum + size, 0);
}

function isNamedAsOpening({ lead }: Outline): boolean {
  for (let at = lead?.region; at; at = at.parent)
    if (at.nameWords.slice(1, 4).some((word) => OPENING_WORDS.has(word))) return true;
  return false;
}

/** A teaser has an author and a date too, but also a headline of its own. */
function hasHeadline({ frame, text, credit }: ReadPost): boolean {
  return [...frame, ...text.slice(0, 1)].some(
    ({ headingLevel, isTitleLink, inTitle, copies, sample, unit }) =>
      (headingLevel > 0 || isTitleLink) &&
      sample.words.length > 1 &&
      sample.dates === 0 &&
      copies === 1 &&
      inTitle < OWN_TITLE_MAX_LIKENESS &&
      unit.blocks[0]!.text !== credit.author,
  );
}

/** Whether the page says that it is a thread, in its data or in its names. */
function isCalledThread(outline: Outline, first: Region): boolean {
  const { kind } = outline.claims;
  return kind === "thread" || first.nameWords[1] === ANSWER || isNamedAsOpening(outline);
}

/** Whether the model takes these posts for the page, with no article before them. */
function fillsPage({ items }: Outline, { spans }: Series, chances: Float32Array): boolean {
  const isLikely = ({ index }: Item): boolean => chances[index]! > LIKELY;
  const before = items.slice(0, spans[0]!.region.firstUnit).filter(isLikely);
  const own = spans.flatMap((span) => span.items).filter(isLikely);
  return (
    spans.length > 1 &&
    sizeOf(before) < OPENING_MAX_SIZE &&
    sizeOf(own) > sizeOf(items.filter(isLikely)) / 2
  );
}

function isConversation(posts: ReadPost[]): boolean {
  const authors = new Set(posts.flatMap(({ credit }) => credit.author || []));
  const isDated = posts.every(({ credit }) => credit.date);
  return authors.size > (isDated ? 1 : 2);
}

/** A question is often laid out otherwise than its answers. */
function openingOf({ items, title, lead }: Outline, first: Region): Span | undefined {
  if (!lead || lead.index >= first.firstUnit) return undefined;
  let { region } = lead;
  while (region.parent && region.parent.lastUnit < first.firstUnit) region = region.parent;
  const from = title && contains(region, title) ? title.index + 1 : region.firstUnit;
  return { region, items: items.slice(from, region.lastUnit + 1) };
}

const isSigned = ({ credit, text }: ReadPost): boolean =>
  text.length > 0 && (credit.author !== "" || credit.date !== "");

function readSeries(
  outline: Outline,
  { spans }: Series,
  chances: Float32Array,
  kept: boolean[],
): ReadPost[] {
  const shape = bodyShapeOf(spans, chances);
  if (shape === undefined) return [];
  const posts = spans.map((span, at) => readPost(span, shape, kept, spans[at + 1]?.region));
  const signed = posts.filter(
    (post) => isSigned(post) && (outline.claims.kind === "thread" || !hasHeadline(post)),
  );
  if (signed.length < MIN_SIGNED_SHARE * posts.length) return [];
  const span = openingOf(outline, spans[0]!.region);
  const opening = span && readPost(span, shape, kept);
  return opening && isSigned(opening) ? [opening, ...posts] : posts;
}

/** A series that cuts each post in two has more members, and none of them is whole. */
function merit(posts: ReadPost[]): number {
  let sum = 0;
  for (const { credit, text } of posts)
    sum += text.length === 0 ? -1 : (credit.author ? 3 : 0) + (credit.date ? 2 : 0) - 1;
  return sum;
}

function postsIn(outline: Outline, chances: Float32Array, kept: boolean[]): ReadPost[] {
  if (!THREAD_KINDS.has(outline.claims.kind)) return [];
  let best: ReadPost[] = [];
  let minMass = 0;
  for (const series of seriesIn(outline, chances).slice(0, SERIES_MAX_TRIED)) {
    if (series.mass < minMass) break;
    const { spans } = series;
    const isCalled = isCalledThread(outline, spans[0]!.region);
    if (!isCalled && !fillsPage(outline, series, chances)) continue;
    const posts = readSeries(outline, series, chances, kept);
    if (merit(posts) <= merit(best) || !(isCalled || isConversation(posts))) continue;
    best = posts;
    if (spans.length > 1) minMass ||= SERIES_MIN_SHARE * series.mass;
  }
  return best;
}

const lettersOf = (text: string): string =>
  text.slice(0, COMPARED_CHARS).replace(/<[^<>]*>|&#?\w{1,8};|[^\p{L}<&]+|[<&]/gu, "");

function startsLike({ unit }: Item, stated: string): boolean {
  const start = stated && lettersOf(unit.blocks[0]!.text).slice(0, COMPARED_LETTERS);
  return start.length === COMPARED_LETTERS && lettersOf(stated).startsWith(start);
}

/** Keeps each post's text and nothing else of it. Gives the posts by their first units. */
export function keepThread(
  outline: Outline,
  chances: Float32Array,
  kept: boolean[],
): Map<Unit, Post> {
  const posts = new Map<Unit, Post>();
  for (const { region, items, text, credit } of postsIn(outline, chances, kept)) {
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
