// Decides whether a page is a thread, and which of its series holds the posts.

import type { Candidate } from "../candidate.ts";
import type { Layout } from "../layout.ts";
import { HINT } from "../names.ts";
import type { Region } from "../region.ts";
import { sumOf } from "../totals.ts";
import { type ParsedPost, isSigned, parsePost } from "./post.ts";
import { type Member, bodyShapeOf, seriesIn } from "./series.ts";

/** Forums often call their pages articles. */
const THREAD_KINDS = new Set(["thread", "article", undefined]);
const OPENING_WORDS = new Set(["question", "issue", "thread", "forum"]);
const POSTS_MIN_SHARE = 0.25;
const PARTED_MAX_DENSITY = 0.8;
const MAX_SERIES_TRIED = 6;
/** A series is judged by its first few posts. */
const SAMPLED_POSTS = 4;
/** A series with less than this share of a larger one's text is a part of that one's posts. */
const SERIES_MIN_SHARE = 0.6;
const SIGNED_MIN_SHARE = 0.6;
/** With more text than this before them, posts may be comments on it. */
const OPENING_MAX_SIZE = 400;
const LIKELY_SCORE = 0.5;
const OWN_HEADLINE_MAX_SHARE_IN_TITLE = 0.5;
/** Of two series, the one with more posts that have an author and a date is the thread's. */
const [AUTHOR_POINTS, DATE_POINTS, POST_COST] = [3, 2, 1];

/** Whether the page's data, or the names around its first text, call it a thread. */
function isCalledThread({ lead, stated }: Layout): boolean {
  const isOpening = ({ words }: Region): boolean =>
    words.slice(1, 4).some((word) => OPENING_WORDS.has(word));
  return stated.kind === "thread" || (lead?.region.path.some(isOpening) ?? false);
}

/** In a thread, the text's paragraphs are parted by lines with names and dates. */
function looksLikeThread(layout: Layout): boolean {
  const { body } = layout;
  const isParted = body.units < PARTED_MAX_DENSITY * (body.last - body.first + 1);
  return (
    isParted && layout.shareWithHint(HINT.post | HINT.comment | HINT.article) > POSTS_MIN_SHARE
  );
}

/** Whether the model takes these posts for the page, with no article before them. */
function fillsPage({ candidates }: Layout, members: Member[]): boolean {
  const likelySize = (some: Candidate[]): number =>
    sumOf(some, ({ score, size }) => (score > LIKELY_SCORE ? size : 0));
  return (
    members.length > 1 &&
    likelySize(candidates.slice(0, members[0]!.region.first)) < OPENING_MAX_SIZE &&
    sumOf(members, (member) => likelySize(member.candidates)) > likelySize(candidates) / 2
  );
}

/** A teaser has an author and a date too, but also a headline of its own. */
function isTeaser({ surroundings, text, author }: ParsedPost, { stated }: Layout): boolean {
  return [...surroundings, ...text.slice(0, 1)].some(
    (line) =>
      line.headings + line.titleLinks > 0 &&
      line.words.length > 1 &&
      line.dates === 0 &&
      line.copies === 1 &&
      line.sample !== author &&
      stated.shareInTitle(line) < OWN_HEADLINE_MAX_SHARE_IN_TITLE,
  );
}

function isConversation(posts: ParsedPost[]): boolean {
  const authors = new Set(posts.flatMap(({ author }) => author || []));
  return authors.size > (posts.every(({ date }) => date) ? 1 : 2);
}

/** A series that cuts each post in two has the author in every other member. */
function isHalved(posts: ParsedPost[]): boolean {
  const named = posts.map(({ author }) => author !== "");
  return named.length > 2 && named.every((isNamed, at) => isNamed !== named[at - 1]);
}

type Rating = { members: Member[]; bodyShape: string; points: number };

/** Undefined for a series whose members are no posts. */
function rate(members: Member[], layout: Layout, isCalled: boolean): Rating | undefined {
  const isSure = isCalled || members[0]!.region.shape.includes(".answer");
  const bodyShape = isSure || fillsPage(layout, members) ? bodyShapeOf(members) : undefined;
  if (bodyShape === undefined) return undefined;
  const posts = members.slice(0, SAMPLED_POSTS).map((member) => parsePost(member, bodyShape));
  const isStated = layout.stated.kind === "thread";
  const signed = posts.filter((post) => isSigned(post) && (isStated || !isTeaser(post, layout)));
  if (signed.length < SIGNED_MIN_SHARE * posts.length || isHalved(posts)) return undefined;
  if (!isSure && !isConversation(posts)) return undefined;
  const points = sumOf(
    signed,
    ({ author, date }) => (author ? AUTHOR_POINTS : 0) + (date ? DATE_POINTS : 0),
  );
  return { members, bodyShape, points: (points / posts.length - POST_COST) * members.length };
}

function bestSeries(layout: Layout): Rating | undefined {
  const isCalled = isCalledThread(layout);
  if (!THREAD_KINDS.has(layout.stated.kind) || !(isCalled || looksLikeThread(layout)))
    return undefined;
  let best: Rating | undefined;
  let minTextSize = 0;
  for (const { members, textSize } of seriesIn(layout).slice(0, MAX_SERIES_TRIED)) {
    if (textSize < minTextSize) break;
    const maxPoints = (AUTHOR_POINTS + DATE_POINTS - POST_COST) * members.length;
    if (best && best.points >= maxPoints) continue;
    const rating = rate(members, layout, isCalled);
    if (!rating || rating.points <= (best?.points ?? 0)) continue;
    best = rating;
    if (members.length > 1) minTextSize ||= SERIES_MIN_SHARE * textSize;
  }
  return best;
}

/** A question is often laid out otherwise than its answers. */
function openingBefore(first: Region, { candidates, headline, lead }: Layout): Member | undefined {
  const region = lead?.region.path.findLast(({ last }) => last < first.first);
  if (!region) return undefined;
  const from = headline && region.contains(headline) ? headline.index + 1 : region.first;
  return { region, candidates: candidates.slice(from, region.last + 1) };
}

/** The posts of a thread, or none for any other page. */
export function findPosts(layout: Layout): ParsedPost[] {
  const best = bestSeries(layout);
  if (!best) return [];
  const posts = best.members.map((member) => parsePost(member, best.bodyShape));
  const member = openingBefore(posts[0]!.region, layout);
  const opening = member && parsePost(member, best.bodyShape);
  // What stands before the first post may also be a notice, with some other name in it.
  const isPost = opening && isSigned(opening) && (opening.date || !posts[0]!.date);
  return isPost ? [opening, ...posts] : posts;
}
