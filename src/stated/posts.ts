import { MAX_VALUES, type Thing, nameOf, textAt, thingsAt } from "./thing.ts";

/** `text` may hold markup, and `date` is as the page wrote it. */
export type StatedPost = { author: string; date: string; text: string; isAccepted: boolean };

function postOf(post: Thing, isAccepted: boolean): StatedPost {
  return {
    author: nameOf(post.values("author")[0]),
    date: textAt(post, "datePublished", "dateCreated"),
    text: textAt(post, "text", "articleBody"),
    isAccepted,
  };
}

/** The opening post, the accepted answer, and then the other replies. */
export function postsOf(thread: Thing): StatedPost[] {
  const replies = (property: string, isAccepted: boolean): StatedPost[] =>
    thingsAt(thread, property).map((reply) => postOf(reply, isAccepted));
  const accepted = replies("acceptedAnswer", true);
  const others = [...replies("suggestedAnswer", false), ...replies("comment", false)].filter(
    ({ text }) => text !== accepted[0]?.text,
  );
  return [postOf(thread, false), ...accepted, ...others].slice(0, MAX_VALUES);
}
