import type { Block } from "../blocks/box.ts";
import type { Head } from "../head.ts";
import { wordsIn } from "./words.ts";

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

/** The index of the heading that the page's title repeats best, or else of its first `<h1>`, or -1. */
export function headlineIn(blocks: Block[], head: Head): number {
  const title = `${head.metas.get("og:title") ?? ""} ${head.title ?? ""}`.slice(0, TITLE_MAX_CHARS);
  const titleWords = new Set(wordsIn(title));
  let [best, highest, candidates] = [-1, 0, 0];
  for (let index = 0; index < blocks.length && candidates < MAX_CANDIDATES; index++) {
    const block = blocks[index]!;
    const { text, headingLevel } = block;
    if (text.length > HEADLINE_MAX_CHARS) continue;
    const standsInTitle = text.length > PLAIN_HEADLINE_MIN_CHARS && title.includes(text);
    if ((headingLevel === 0 && !standsInTitle) || namesSite(block, head)) continue;
    if (headingLevel === 1 && standsInTitle && title.trimStart().startsWith(text)) return index;
    candidates++;
    const words = wordsIn(text);
    const shared = words.filter((word) => titleWords.has(word)).length;
    const likeness = shared > words.length / 2 ? shared ** 2 / words.length : 0;
    const score =
      headingLevel === 1
        ? 2 * likeness + Math.min(words.length, LONG_WORDS)
        : likeness * (headingLevel ? 1 : 0.6);
    if (score > highest) [best, highest] = [index, score];
  }
  return best;
}
