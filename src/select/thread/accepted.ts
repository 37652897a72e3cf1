// Whether a post is marked as the accepted answer.

import { type Element, walk } from "../../html/parse/element.ts";
import { templateNames } from "../../metadata/line.ts";
import type { Layout } from "../layout.ts";
import type { ParsedPost } from "./post.ts";

const ACCEPTED_NAME =
  /(?:^|\s)(?:[a-z]{1,12}--?)?(?<!has-|not-|un-)(?:accepted(?:[-_]?answer)?|solution|best[-_]?answer|solved[-_]?post)(?:\s|$)/i;
const ACCEPTED_LABEL =
  /^[^\p{L}]{0,3}(?:(?:accepted|best|chosen) (?:answer|solution)|accepted|solution|marked as (?:the )?(?:answer|solution))[^\p{L}]{0,3}$/iu;
const MAX_ELEMENTS_SEARCHED = 200;
const [COMPARED_CHARS, COMPARED_LETTERS] = [400, 25];

/** Templates put the icon in every answer, and hide it in all but one. A button only offers to accept. */
function showsLabelledIcon(post: Element, skipped: (element: Element) => boolean): boolean {
  let elementsLeft = MAX_ELEMENTS_SEARCHED;
  let found = false;
  walk(post, (element) => {
    if (elementsLeft-- <= 0 || skipped(element) || element.is("button") || element.is("a"))
      return false;
    const { attributes } = element;
    found ||= ACCEPTED_LABEL.test(attributes.get("aria-label") || attributes.get("title"));
    return !found;
  });
  return found;
}

const lettersOf = (text: string): string =>
  text.slice(0, COMPARED_CHARS).replace(/<[^<>]*>|&#?\w{1,8};|[^\p{L}<&]+|[<&]/gu, "");

function startsLike(shown: string, stated: string): boolean {
  const start = lettersOf(shown).slice(0, COMPARED_LETTERS);
  return start.length === COMPARED_LETTERS && lettersOf(stated).startsWith(start);
}

/** `next` is the next post, which may lie inside this one. */
export function isAccepted(
  post: ParsedPost,
  next: ParsedPost | undefined,
  layout: Layout,
): boolean {
  const { element } = post.region.box;
  const isSkipped = (inner: Element): boolean =>
    layout.page.hiddenElements.has(inner) || inner === next?.region.box.element;
  return (
    ACCEPTED_NAME.test(templateNames(element)) ||
    post.surroundings.some(({ unit }) =>
      unit.blocks.some(({ text }) => ACCEPTED_LABEL.test(text)),
    ) ||
    startsLike(post.text[0]!.sample, layout.stated.acceptedAnswer) ||
    showsLabelledIcon(element, isSkipped)
  );
}
