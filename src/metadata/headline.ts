import type { Block } from "../html/blocks/box.ts";
import type { Head } from "../html/head.ts";
import { wordsIn } from "../stated/words.ts";

const HEADLINE_MAX_CHARS = 250;
/** A shorter text that is no heading stands in the title by chance. */
const PLAIN_HEADLINE_MIN_CHARS = 15;
const TITLE_MAX_CHARS = 500;
const MAX_CANDIDATES = 60;
/** An `<h1>` with this many words is a headline, even if the title words it otherwise. */
const LONG_WORDS = 8;
const HOME = /^(?:https?:\/\/[^/]{1,200})?\/?$/;

function namesSite({ text, runs, box }: Block, head: Head): boolean {
  if (text === head.metas.get("og:site_name") || /site-?(?:title|name)|logo/.test(box.className))
    return true;
  return runs.some(({ link }) => link?.href && HOME.test(link.href));
}

/** How many of a text's words the title has, the more the better if it has most of them. */
function likenessOf(words: string[], titleWords: Set<string>): number {
  let shared = 0;
  for (const word of words) if (titleWords.has(word)) shared++;
  return shared > words.length / 2 ? shared ** 2 / words.length : 0;
}

/** A heading, or a line that the title has whole. */
function mayBeHeadline({ text, headingLevel }: Block, title: string): boolean {
  if (text === "" || text.length > HEADLINE_MAX_CHARS) return false;
  return headingLevel > 0 || (text.length > PLAIN_HEADLINE_MIN_CHARS && title.includes(text));
}

function scoreOf({ text, headingLevel }: Block, titleWords: Set<string>): number {
  const words = wordsIn(text);
  const likeness = likenessOf(words, titleWords);
  if (headingLevel === 1) return 2 * likeness + Math.min(words.length, LONG_WORDS);
  return likeness * (headingLevel ? 1 : 0.6);
}

/** The index of the heading that the page's title repeats best, or else of its first `<h1>`, or -1. */
export function headlineIn(blocks: Block[], head: Head): number {
  const title = `${head.metas.get("og:title") ?? ""} ${head.title ?? ""}`.slice(0, TITLE_MAX_CHARS);
  const candidates: number[] = [];
  for (let index = 0; index < blocks.length && candidates.length < MAX_CANDIDATES; index++) {
    const block = blocks[index]!;
    if (!mayBeHeadline(block, title)) continue;
    const { text, headingLevel } = block;
    const isSure =
      headingLevel === 1 &&
      text.length > PLAIN_HEADLINE_MIN_CHARS &&
      title.trimStart().startsWith(text);
    if (isSure && !namesSite(block, head)) return index;
    candidates.push(index);
  }
  const titleWords = new Set(wordsIn(title));
  let [best, highest] = [-1, 0];
  for (const index of candidates) {
    const block = blocks[index]!;
    // No lesser heading beats an `<h1>` that is long or like the title.
    if (highest > LONG_WORDS && blocks[best]!.headingLevel === 1 && block.headingLevel !== 1)
      continue;
    const score = scoreOf(block, titleWords);
    if (score > highest && !namesSite(block, head)) [best, highest] = [index, score];
  }
  return best;
}
