// The corpora's pages are mostly recent, long, and named in English. Much of the web is not, so the
// model also learns from copies with those helps taken away.

import type { Item } from "../../src/select/item.ts";
import type { Outline } from "../../src/select/outline.ts";
import { combine, hashOf } from "../../src/select/words.ts";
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

/** A number below `count` that is the same on every run. A hash's lowest bits are its weakest. */
const draw = (seed: number, purpose: string, count: number): number =>
  (combine(seed, hashOf(purpose)) >> 8) % count;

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
  const blur = (word: string): string =>
    draw(seed, word, 10) < lost && !HIDING.test(word) ? `${word}zq` : word;
  const plain = markup
    .replace(SECTION_TAGS, "<$1div")
    .replace(STATED_DATA, (name) => `${name[0]}-${name.slice(1)}`)
    .replace(NAMES, (names) => names.replace(/[A-Za-z][a-z]+(?![a-z]*=)/g, blur));
  return draw(seed, "blocks", ONE_IN_WITHOUT_BLOCKS) === 0 ? withoutBlocks(plain) : plain;
}

/** For half of the seeds, the units to take out so that the article becomes a short news item. */
export function articleTail({ items }: Outline, { labels }: Labels, seed: number): Item[] {
  if (draw(seed, "short", 2) === 0) return [];
  const wanted =
    SHORT_ITEM_MIN_SIZE + draw(seed, "size", SHORT_ITEM_MAX_SIZE - SHORT_ITEM_MIN_SIZE);
  const prose = items.filter(({ index, isProse }) => isProse && labels[index]! > 0.5);
  let size = 0;
  const last = prose.find((item) => (size += item.size) >= wanted);
  return last ? items.slice(last.index + 1, prose.at(-1)!.index + 1) : [];
}
