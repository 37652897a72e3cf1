// The corpora's pages are mostly recent, long, and named in English. Much of the web is not, so the
// model also learns from copies with those helps taken away.

import type { Candidate } from "../../src/select/candidate.ts";
import type { Layout } from "../../src/select/layout.ts";
import { hashOf } from "./hash.ts";
import type { Labels } from "./labels.ts";

const SECTION_TAGS =
  /<(\/?)(?:article|main|nav|aside|header|footer|section|figure|figcaption)(?=[\s>])/gi;
const STATED_DATA = /ld\+json|\b(?:itemprop|itemscope|itemtype|role|property|data-testid)=/gi;
const NAMES = /\b(?:class|id)="[^"]*"/g;
/** The names that hide an element stay, so that the same text is visible. */
const HIDING = /hid|none|show|visib|sr|only|block|flex/i;
/** Of ten words in names, a page loses one of these numbers. */
const LOST_NAMES_IN_TEN = [0, 2, 5, 8];
const SHORT_ITEM_MIN_SIZE = 150;
const SHORT_ITEM_MAX_SIZE = 1500;
const ONE_IN_WITHOUT_BLOCKS = 4;

/** A number below `count` that is the same on every run. */
const draw = (seed: number, purpose: string, count: number): number =>
  hashOf(`${seed} ${purpose}`) % count;

/** Before CSS, a page's lines were parted by breaks, and its headings were bold text. */
function withoutBlocks(markup: string): string {
  return markup
    .replace(/<(?:p|ul|ol|li)(?:\s[^<>]*)?>|<\/(?:ul|ol)>/gi, "")
    .replace(/<\/p>/gi, "<br><br>")
    .replace(/<\/li>/gi, "<br>")
    .replace(/<h[1-6](?=[\s>])([^<>]*)>/gi, "<div$1><b>")
    .replace(/<\/h[1-6]>/gi, "</b></div>");
}

/** The markup without sectioning elements and stated data, and with some of its names made meaningless. */
export function plainMarkup(markup: string, seed: number): string {
  const lost = LOST_NAMES_IN_TEN[draw(seed, "names", LOST_NAMES_IN_TEN.length)]!;
  const blurred = new Map<string, string>();
  const blur = (word: string): string => {
    if (!blurred.has(word))
      blurred.set(word, draw(seed, word, 10) < lost && !HIDING.test(word) ? `${word}zq` : word);
    return blurred.get(word)!;
  };
  const plain = markup
    .replace(SECTION_TAGS, "<$1div")
    .replace(STATED_DATA, (name) => `${name[0]}-${name.slice(1)}`)
    .replace(NAMES, (names) => names.replace(/[A-Za-z][a-z]+(?![a-z]*=)/g, blur));
  return draw(seed, "blocks", ONE_IN_WITHOUT_BLOCKS) === 0 ? withoutBlocks(plain) : plain;
}

/** For half of the seeds, the units to take out so that the article becomes a short news item. */
export function articleTail({ candidates }: Layout, { labels }: Labels, seed: number): Candidate[] {
  if (draw(seed, "short", 2) === 0) return [];
  const wanted =
    SHORT_ITEM_MIN_SIZE + draw(seed, "size", SHORT_ITEM_MAX_SIZE - SHORT_ITEM_MIN_SIZE);
  const prose = candidates.filter(({ index, isProse }) => isProse && labels[index]! > 0.5);
  let size = 0;
  const last = prose.find((one) => (size += one.size) >= wanted);
  return last ? candidates.slice(last.index + 1, prose.at(-1)!.index + 1) : [];
}

const TEASER_TITLE_CHARS = 60;
const TEASER_TEXT_CHARS = 260;
const SEARCHED_CHARS = 25;

/** Where the markup of the main text's last paragraph starts, or -1. */
function lastParagraphIn(markup: string, mainText: string): number {
  const starts = mainText
    .split("\n")
    .filter((line) => line.length > 100)
    .slice(-3);
  return Math.max(
    -1,
    ...starts.map((line) => markup.indexOf(line.slice(0, SEARCHED_CHARS), markup.indexOf("<body"))),
  );
}

/**
 * For half of the seeds, the markup with teasers or comments close under its story. Their texts are
 * other pages' paragraphs, so only their place and form tell them from the story.
 */
export function withTeasers(
  markup: string,
  mainText: string,
  others: string[],
  seed: number,
): string {
  let at = lastParagraphIn(markup, mainText);
  if (at === -1 || others.length === 0 || draw(seed, "teasers", 2) === 0) return markup;
  for (let levels = 1 + draw(seed, "levels", 3); levels > 0 && at !== -1; levels--)
    at = markup.indexOf("</div>", at + 1);
  if (at === -1) return markup;

  const other = (purpose: string, chars: number): string =>
    others[draw(seed, purpose, others.length)]!.slice(0, chars).replace(/[<&]/g, " ");
  const areComments = draw(seed, "kind", 3) === 0;
  const entries = Array.from({ length: 3 + draw(seed, "count", 10) }, (_, entry) => {
    const time =
      areComments || draw(seed, "dated", 2)
        ? `<div>0${entry % 9}.03.2011 1${entry % 9}:20</div>`
        : "";
    const head = areComments
      ? `<b>${other(`name${entry}`, 9)}</b>`
      : `<a href="/${entry}">${other(`title${entry}`, TEASER_TITLE_CHARS)}</a>`;
    return `<div><div>${head}</div>${time}<div>${other(`text${entry}`, TEASER_TEXT_CHARS)}</div></div>`;
  });
  const title = areComments ? "Comments" : "Read also";
  const label = draw(seed, "label", 3) === 0 ? "" : `<div>${title}</div>`;
  return `${markup.slice(0, at)}</div><div>${label}${entries.join("")}${markup.slice(at)}`;
}
