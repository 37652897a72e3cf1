// Finds the block that is the page's headline. Selection and the byline both start from it.

import type { Block } from "../html/blocks/box.ts";
import type { ParsedPage } from "../html/page.ts";
import { wordsIn } from "../stated/words.ts";

const HEADLINE_MAX_CHARS = 250;
/** A shorter text that is no heading stands in the title by chance. */
const PLAIN_MIN_CHARS = 15;
const PLAIN_MIN_WORDS = 5;
const TITLE_MAX_CHARS = 500;
const MAX_CANDIDATES = 60;
/** Sharing this many words with the title, or half of a short title, is a full match. */
const FULL_MATCH_WORDS = 8;

// A block's score is how well it matches the title, from 0 to 1, changed by these.
const H1_BONUS = 0.3;
/** A long `<h1>` is a headline, even if the title words it otherwise. */
const LONG_H1_BONUS = 0.7;
const LONG_H1_WORDS = 8;
const PLAIN_TEXT_FACTOR = 0.75;
const MIN_SCORE = 0.3;
/** A later block must be clearly better than an earlier one. */
const MIN_IMPROVEMENT = 0.1;

const HOME_ADDRESS = /^(?:https?:\/\/[^/]{1,200})?\/?$/;

function isSiteName({ text, runs, box }: Block, { head }: ParsedPage): boolean {
  return (
    text === head.metas.get("og:site_name") ||
    /site-?(?:title|name)|logo/.test(box.className) ||
    runs.some(({ link }) => link?.href && HOME_ADDRESS.test(link.href))
  );
}

/** Older pages have no headings, so a line that the title holds whole is a candidate too. */
function mayBeHeadline({ text, headingLevel }: Block, title: string): boolean {
  if (text === "" || text.length > HEADLINE_MAX_CHARS) return false;
  if (headingLevel > 0) return true;
  return (
    title.includes(text) &&
    (text.length > PLAIN_MIN_CHARS || wordsIn(text).length >= PLAIN_MIN_WORDS)
  );
}

function scoreOf({ text, headingLevel }: Block, titleWords: Set<string>): number {
  const words = new Set(wordsIn(text));
  const shared = words.intersection(titleWords).size;
  const fullMatch = Math.min(FULL_MATCH_WORDS, titleWords.size / 2);
  const match =
    shared > words.size / 2 ? (shared / words.size) * Math.min(1, shared / fullMatch) : 0;
  if (headingLevel === 0) return match * PLAIN_TEXT_FACTOR;
  if (headingLevel > 1) return match;
  return match + H1_BONUS + LONG_H1_BONUS * Math.min(1, words.size / LONG_H1_WORDS) ** 2;
}

/** The heading that the page's title repeats best, or else its first `<h1>`. */
export function findHeadline(page: ParsedPage): Block | undefined {
  const { head, blocks } = page;
  const title = `${head.metas.get("og:title") ?? ""} ${head.title ?? ""}`.slice(0, TITLE_MAX_CHARS);
  const titleWords = new Set(wordsIn(title));
  const candidates = blocks.filter((block) => mayBeHeadline(block, title));
  let headline: Block | undefined;
  let scoreToBeat = MIN_SCORE;
  for (const block of candidates.slice(0, MAX_CANDIDATES)) {
    const score = scoreOf(block, titleWords);
    if (score <= scoreToBeat || isSiteName(block, page)) continue;
    headline = block;
    scoreToBeat = score + MIN_IMPROVEMENT;
  }
  return headline;
}
