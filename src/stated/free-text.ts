// A shell is a page whose scripts would draw its content. Only there is free text taken from the data.

import { cutTo } from "../document/clean-text.ts";
import { type Block, textRun } from "../document/model.ts";
import { parsePage } from "../html/page.ts";
import { decodeText } from "../html/parse/entities.ts";
import { postLabel, toDocumentBlocks } from "../html/to-document.ts";
import { groupIntoUnits } from "../html/units.ts";
import { isoDate } from "./dates.ts";
import type { Facts } from "./facts.ts";
import type { KeptText } from "./kept-text.ts";
import { type StatedPost, postsOf } from "./posts.ts";
import { lineOf, textAt } from "./thing.ts";

/** All the free text that is taken for one page. */
const FREE_TEXT_MAX_CHARS = 200_000;
const MAX_LINES = 10_000;
const START_CHARS = 80;
const TAG = /<\/(?:p|div|h[1-6]|li|a|b|i|em|strong|span)>|<(?:p|br ?\/?)>/i;

/** Markup is read like any page, so that what it hides stays out. */
function blocksOf(stated: string): Block[] {
  const markup = TAG.test(stated) ? stated : decodeText(stated);
  if (TAG.test(markup)) return toDocumentBlocks(groupIntoUnits(parsePage(markup).blocks));
  const lines = markup.split("\n", MAX_LINES).filter((line) => line.trim() !== "");
  return lines.map((line) => ({ kind: "paragraph", runs: [textRun(line.trim())] }));
}

function threadOf(posts: StatedPost[]): Block[] {
  let charsLeft = FREE_TEXT_MAX_CHARS;
  return posts.flatMap(({ author, date, text, isAccepted }, index): Block[] => {
    const blocks = blocksOf(cutTo(text, charsLeft));
    charsLeft = Math.max(0, charsLeft - text.length);
    if (blocks.length === 0) return [];
    blocks.unshift(...postLabel({ author, date: isoDate(date)?.slice(0, 10) ?? "", isAccepted }));
    return index === 0 ? blocks : [{ kind: "rule" }, ...blocks];
  });
}

export function freeTextOf({ kind, subject, body }: Facts, kept: KeptText): Block[] {
  if (kind === "thread") return threadOf(postsOf(subject!));
  // An article's description would pass for the article.
  const text = kind === "article" ? body : textAt(subject, "description");
  // A page that shows the start of its text has chosen to hold the rest back.
  if (kept.holds(lineOf(text).slice(0, START_CHARS))) return [];
  return blocksOf(cutTo(text, FREE_TEXT_MAX_CHARS));
}
