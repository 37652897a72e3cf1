// TeX draws an accent as a sign of its own over a letter. This puts the two together again.

import type { TextItem, WordBox } from "../../../../engines/pdf.js";

/** Each accent as it stands alone, and as it combines with a letter. */
const MARKS: Record<string, string> = {
  "`": "\u0300",
  "´": "\u0301",
  ˆ: "\u0302",
  "˜": "\u0303",
  "¯": "\u0304",
  "˘": "\u0306",
  "˙": "\u0307",
  "¨": "\u0308",
  "˚": "\u030a",
  "˝": "\u030b",
  ˇ: "\u030c",
  "¸": "\u0327",
  "˛": "\u0328",
};
const ACCENT = /[´ˆ˜¯˘˙¨˚˝ˇ¸˛]|[a-z]`[aeiouı]/;
const ACCENTS = /[`´ˆ˜¯˘˙¨˚˝ˇ¸˛]/g;
const ACCENTED = /[À-ÖÙ-Ýà-öù-ý]/g;
/** People type ´ for an apostrophe. */
const CONTRACTION = /^´(?:s|t|m|d|ll|re|ve)\b/;
const QUOTED = /^`.*[`'´]\W{0,2}$/;
/** Each is compared with all text on its page. */
const MAX_LOOSE = 200;

/** Undefined if Unicode has no such letter. */
function combined(letter: string | undefined, accent: string): string | undefined {
  const both = ((letter === "ı" ? "i" : (letter ?? "")) + MARKS[accent]).normalize("NFC");
  return letter && both.length === 1 && /[À-ž]/.test(both) ? both : undefined;
}

/** Roughly, in any text font. */
function widthOfLetter(letter: string): number {
  if (/[ijlıtfr\P{L}]/u.test(letter)) return 0.6;
  if (/[mwMW]/.test(letter)) return 1.6;
  return /\p{Lu}/u.test(letter) ? 1.4 : 1;
}

/** Accents the letter that is nearest to a place, which is a share of the word's width. */
function accentedAt(word: string, accent: string, share: number): string | undefined {
  const letters = word.split("");
  const total = letters.reduce((sum, letter) => sum + widthOfLetter(letter), 0);
  let [x, best] = [0, { at: -1, distance: 2 }];
  for (const [at, letter] of letters.entries()) {
    const distance = Math.abs(x + widthOfLetter(letter) / 2 - share * total);
    if (distance < best.distance && combined(letter, accent)) best = { at, distance };
    x += widthOfLetter(letter);
  }
  if (best.at === -1) return undefined;
  return letters.with(best.at, combined(letters[best.at], accent)!).join("");
}

/** Within a word an accent comes before its letter, or after the word if that is near its end. */
function withInnerAccents(word: string): string {
  if (!ACCENT.test(word) || QUOTED.test(word)) return word;
  const inner = word
    .replace(/([cCsS])(¸)/g, (both, letter, accent) => combined(letter, accent) ?? both)
    .replace(/([`´ˆ˜¯˘˙¨˚˝ˇ¸˛])(\p{L})/gu, (both, accent, letter, at, all) =>
      CONTRACTION.test(all.slice(at)) ? both : (combined(letter, accent) ?? both),
    );
  const last = inner.at(-1)!;
  if (!(last in MARKS) || last === "`") return inner;
  // The last letter's accent would have come before it.
  const stem = inner.slice(0, -1);
  return accentedAt(stem, last, 1 - 1.5 / stem.length) ?? inner;
}

function isOver(accent: WordBox, word: WordBox): boolean {
  const x = accent.x + accent.width / 2;
  return x > word.x && x < word.x + word.width && Math.abs(accent.y - word.y) < word.height / 2;
}

/** The item with other texts for some of its words. An empty text takes the word away. */
function rewritten(item: TextItem, texts: Map<WordBox, string>): TextItem {
  if (!item.words?.some((box) => texts.has(box))) return item;
  let [text, end] = ["", 0];
  for (const box of item.words) {
    const start = Math.max(item.text.indexOf(box.text, end), end);
    text += item.text.slice(end, start) + (texts.get(box) ?? box.text);
    end = start + box.text.length;
  }
  const words = item.words.map((box) => ({ ...box, text: texts.get(box) ?? box.text }));
  return { ...item, text, words: words.filter((box) => box.text !== "") };
}

export function withAccentsPlaced(items: TextItem[], pageText: string): TextItem[] {
  if (!ACCENT.test(pageText)) return items;
  const boxes = items.flatMap(({ words = [] }) => words);
  const texts = new Map<WordBox, string>();
  // Where fonts have accented letters, an accent within a word is more likely an apostrophe.
  const isTeX = (pageText.match(ACCENTED)?.length ?? 0) < pageText.match(ACCENTS)!.length;
  for (const box of isTeX ? boxes : []) {
    const text = box.text.length > 1 ? withInnerAccents(box.text) : box.text;
    if (text !== box.text) texts.set(box, text);
  }
  for (const accent of boxes.filter(({ text }) => Object.hasOwn(MARKS, text)).slice(0, MAX_LOOSE)) {
    const word = boxes.find((box) => !Object.hasOwn(MARKS, box.text) && isOver(accent, box));
    if (!word) continue;
    const share = (accent.x + accent.width / 2 - word.x) / word.width;
    const text = accentedAt(texts.get(word) ?? word.text, accent.text, share);
    if (text) texts.set(word, text).set(accent, "");
  }
  return items.map((item) => rewritten(item, texts));
}
