// The corpora's pages are mostly recent, long, and named in English. Much of the web is not, so the
// model also learns from copies with those helps taken away.

import type { Unit } from "../../src/html/units.ts";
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
const LOST_NAMES_IN_TEN = [0, 3, 6, 9];
const SHORT_ITEM_MIN_SIZE = 300;
const SHORT_ITEM_MAX_SIZE = 1500;

/** The markup without sectioning elements and stated data, and with some of its names made meaningless. */
export function plainMarkup(markup: string, seed: number): string {
  const lost = LOST_NAMES_IN_TEN[combine(seed, 1) % LOST_NAMES_IN_TEN.length]!;
  const blur = (word: string): string =>
    combine(seed, hashOf(word)) % 10 < lost && !HIDING.test(word) ? `${word}zq` : word;
  return markup
    .replace(SECTION_TAGS, "<$1div")
    .replace(STATED_DATA, (name) => `${name[0]}-${name.slice(1)}`)
    .replace(NAMES, (names) => names.replace(/[A-Za-z][a-z]+(?![a-z]*=)/g, blur));
}

/** For half of the seeds, the page with its article cut down to a short news item. */
export function shortened(
  units: Unit[],
  { outline, labels }: Labels & { outline: Outline },
  seed: number,
): Unit[] {
  const random = combine(seed, 2) >> 4;
  if (random % 2 === 0) return units;
  const wanted = SHORT_ITEM_MIN_SIZE + (random % (SHORT_ITEM_MAX_SIZE - SHORT_ITEM_MIN_SIZE));
  const main = outline.items.filter(({ index }) => labels[index]! > 0.5);
  let size = 0;
  const last = main.find((item) => (size += item.size) >= wanted);
  if (!last) return units;
  const from = units.indexOf(last.unit) + 1;
  return units.toSpliced(from, units.indexOf(main.at(-1)!.unit) + 1 - from);
}
