// Decides whether a page is a thread, and which of its series holds the posts.

import type { Item } from "../item.ts";
import type { Outline } from "../outline.ts";
import { regionsAround } from "../regions.ts";
import { hashOf } from "../words.ts";
import { type PageOfPosts, type ReadPost, readPost } from "./post.ts";
import { type Series, type Span, bodyShapeOf, seriesIn } from "./series.ts";

/** `shape` is that of the element around each post's text. */
type Choice = { spans: Span[]; shape: number; merit: number; firstPosts: ReadPost[] };

/** Forums often call their pages articles. */
const THREAD_KINDS = new Set(["thread", "article", undefined]);
const POST_HINTS = new Set(["post", "comment", "article"]);
const POSTS_MIN_SHARE = 0.25;
const PARTED_MAX_DENSITY = 0.8;
const SAMPLED_POSTS = 4;
const [AUTHOR_MERIT, DATE_MERIT, POST_COST] = [3, 2, 1];
const TOP_MERIT = AUTHOR_MERIT + DATE_MERIT - POST_COST;
const SERIES_MAX_TRIED = 6;
const WRAPPERS_MAX = 2;
const PROMISING_MIN_SHARE = 0.8;
/** A series with less than this share of the largest one's text is a part of its posts. */
const SERIES_MIN_SHARE = 0.6;
const MIN_SIGNED_SHARE = 0.6;
/** With more text than this before them, posts may be comments on it. */
const OPENING_MAX_SIZE = 400;
const LIKELY = 0.5;
const OPENING_WORDS = new Set(["question", "issue", "thread", "forum"].map(hashOf));
const ANSWER = hashOf("answer");
const OWN_TITLE_MAX_LIKENESS = 0.5;

function sizeOf(items: Item[]): number {
  return items.reduce((sum, { size }) => sum + size, 0);
}

function isNamedAsOpening({ lead }: Outline): boolean {
  if (!lead) return false;
  return regionsAround(lead).some(({ nameWords }) =>
    nameWords.slice(1, 4).some((word) => OPENING_WORDS.has(word)),
  );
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

export const isSigned = ({ credit, text }: ReadPost): boolean =>
  text.length > 0 && (credit.author !== "" || credit.date !== "");

/** A series that cuts each post in two has the author in every other member. */
function isHalved(posts: ReadPost[]): boolean {
  const named = posts.map(({ credit }) => credit.author !== "");
  return named.length > 2 && named.every((isNamed, at) => isNamed !== named[at - 1]);
}

function meanMerit(posts: ReadPost[]): number {
  let sum = 0;
  for (const { credit } of posts.filter(isSigned))
    sum += (credit.author ? AUTHOR_MERIT : 0) + (credit.date ? DATE_MERIT : 0);
  return sum / posts.length - POST_COST;
}

/** In a thread, the text's paragraphs are parted by lines with names and dates. */
function mayBeThread({ body, shares }: Outline): boolean {
  const isParted = body.units < PARTED_MAX_DENSITY * (body.lastUnit - body.firstUnit + 1);
  const isNamed = shares.some(({ hint, share }) => POST_HINTS.has(hint) && share > POSTS_MIN_SHARE);
  return isParted && isNamed;
}

/** A large series of one or two members is more often the wrapper of the posts, so it can wait. */
function inTrialOrder(series: Series[]): Series[] {
  const tried = series.slice(0, SERIES_MAX_TRIED);
  const isPromising = ({ spans, mass }: Series): boolean =>
    spans.length > WRAPPERS_MAX && mass >= PROMISING_MIN_SHARE * tried[0]!.mass;
  return [...tried.filter(isPromising), ...tried.filter((one) => !isPromising(one))];
}

/** Each series is judged by its first few posts. */
export function bestSeries(
  outline: Outline,
  chances: Float32Array,
  page: PageOfPosts,
): Choice | undefined {
  const isStated = outline.claims.kind === "thread";
  const isCalled = isStated || isNamedAsOpening(outline);
  if (!THREAD_KINDS.has(outline.claims.kind) || !(isCalled || mayBeThread(outline)))
    return undefined;
  let best: Choice | undefined;
  let minMass = 0;
  for (const series of inTrialOrder(seriesIn(outline, chances))) {
    const { spans, mass } = series;
    if (mass < minMass) continue;
    if (best && TOP_MERIT * spans.length <= best.merit) continue;
    const isSure = isCalled || spans[0]!.region.nameWords[1] === ANSWER;
    const shape =
      isSure || fillsPage(outline, series, chances) ? bodyShapeOf(spans, chances) : undefined;
    if (shape === undefined) continue;
    const posts = spans
      .slice(0, SAMPLED_POSTS)
      .map((span, at) => readPost(span, shape, page, spans[at + 1]?.region));
    const signed = posts.filter((post) => isSigned(post) && (isStated || !hasHeadline(post)));
    if (signed.length < MIN_SIGNED_SHARE * posts.length || !(isSure || isConversation(posts)))
      continue;
    if (isHalved(posts)) continue;
    const merit = meanMerit(posts) * spans.length;
    if (merit <= (best?.merit ?? 0)) continue;
    best = { spans, shape, merit, firstPosts: posts };
    if (spans.length > WRAPPERS_MAX && merit === TOP_MERIT * spans.length) break;
    if (spans.length > 1) minMass ||= SERIES_MIN_SHARE * mass;
  }
  return best;
}
