// Parts one post into what its author wrote and the frame around that.

import type { Item } from "../item.ts";
import type { Region } from "../regions.ts";
import { type Credit, type Meaning, creditOf } from "./credit.ts";
import { type Span, partsAround } from "./series.ts";

export type ReadPost = Span & { credit: Credit; text: Item[]; frame: Item[] };
/** What the reading of every post on a page draws on. */
export type PageOfPosts = { kept: boolean[]; meanings: Map<string, Meaning> };

const FRAME_MAX_LINES = 60;
const FRAME_LINE_MAX_CHARS = 200;
const SIGNATURE_NAME = /signatur/i;

function isQuoted(item: Item | undefined, post: Region): boolean {
  const holder = item?.unit.blocks[0]!.holder;
  return holder?.tag.name === "blockquote" && holder.depth > post.box.depth;
}

/** The start of a quote shows what a post answers. The rest stands earlier on the page. */
function isRepeated(item: Item, before: Item | undefined, post: Region): boolean {
  if (!isQuoted(item, post) || !isQuoted(before, post)) return false;
  const isControl = item.copies > 1 && item.linkSize === item.size;
  return isControl || (item.copiesBefore > 0 && before!.ending !== 1);
}

/** The outermost element of this shape that a unit lies in, unless that is in a signature. */
function placeOf(item: Item, post: Region, shape: number): { body?: Region; isSignature: boolean } {
  const parts = partsAround(item, post);
  const isSignature = parts.some(({ box }) => SIGNATURE_NAME.test(box.className));
  return {
    body: isSignature ? undefined : parts.findLast((part) => part.shape === shape),
    isSignature,
  };
}

/** `shape` is that of the element around a post's text. `next` is the next post, which may lie in this one. */
export function readPost(span: Span, shape: number, page: PageOfPosts, next?: Region): ReadPost {
  const { kept, meanings } = page;
  const { region, items } = span;
  const places = items.map((item) => placeOf(item, region, shape));
  const bodies = places.map(({ body }) => body);
  const [from, to] = [bodies.findIndex(Boolean), bodies.findLastIndex(Boolean)];
  const isInText = (item: Item, at: number): boolean => {
    if (at >= from && at <= to) return true;
    const isWritten = item.isProse || item.unit.kind === "code";
    return kept[item.index]! && isWritten && item.copies === 1 && !places[at]!.isSignature;
  };
  const frame = items.filter((item, at) => !isInText(item, at));
  const text = items.filter(
    (item, at) => isInText(item, at) && !isRepeated(item, items[at - 1], region),
  );
  const lines = frame
    .flatMap(({ unit }) => unit.blocks.map((block) => block.text))
    .filter((line) => line.length <= FRAME_LINE_MAX_CHARS)
    .slice(0, FRAME_MAX_LINES);
  const skipped = new Set([...bodies, next].flatMap((part) => part?.box.element ?? []));
  return {
    ...span,
    text,
    frame,
    credit: creditOf({ element: region.box.element, skipped, lines, meanings }),
  };
}
