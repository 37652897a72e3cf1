// A forum, a question or an issue gives every post. Comments under an article are left to the model.

import type { Layout } from "../layout.ts";
import { isAccepted } from "./accepted.ts";
import { findPosts } from "./find-posts.ts";
import type { ParsedPost } from "./post.ts";

const OUTSIDE_MIN_SCORE = 0.8;

/** Once the posts are known, what stands before the headline or after the last of them is the forum's. */
function dropOutsideThread({ candidates, headline }: Layout, posts: ParsedPost[]): void {
  const from = Math.min(headline?.index ?? 0, posts[0]!.region.first);
  const to = posts.at(-1)!.region.last;
  for (const candidate of [...candidates.slice(0, from), ...candidates.slice(to + 1)])
    candidate.isKept &&= candidate.score >= OUTSIDE_MIN_SCORE;
}

/** Keeps each post's text, and puts its author and date in place of the rest of it. */
export function separatePosts(layout: Layout): void {
  const { headline } = layout;
  const posts = findPosts(layout).filter(({ text }) => text.some((one) => one !== headline));
  if (posts.length > 1) dropOutsideThread(layout, posts);
  for (const [at, post] of posts.entries()) {
    const { region, candidates, text, author, date } = post;
    // Where the author was not found, what the model kept may hold the name.
    const dropped = author ? candidates : candidates.filter(({ dates }) => dates > 0);
    for (const candidate of dropped) candidate.isKept = candidate === headline;
    for (const candidate of text) candidate.isKept = true;
    candidates.find((one) => one.isKept && one !== headline)!.post = {
      author,
      date,
      isAccepted: at > 0 && isAccepted(post, posts[at + 1], layout),
      box: region.box,
    };
  }
}
