// A contents list repeats the titles of sections, so it matches a query as well as they do. It should
// lead to a section, and not take its place.

import { FUNCTION_WORDS } from "./stop-words.ts";
import { isFigure, withoutLinkTargets, wordsOf } from "./words.ts";
import { type Passage, isTitle } from "../units/passages.ts";

export type Contents = {
  /** The passages that are part of a contents list. */
  entries: Set<Passage>;
  /** The titles that those name. */
  titles: Set<Passage>;
};

type Entry = { passage: Passage; lineNumber: number; titles: Passage[] };

/** An entry and its title often differ at their ends, in a date or a name, so this many words will do. */
const KEY_WORDS = 3;
const TITLE_MAX_WORDS = 16;
/** A phrase that more titles have says nothing of any one. */
const MAX_TITLES_PER_KEY = 8;
const LINE_MAX_CHARS = 200;
/** Bounds the time for a text of very short lines. */
const MAX_LINES = 50_000;
const MIN_ENTRIES = 4;
const MIN_ENTRY_SHARE = 0.6;
/** Between two entries stand at most so many lines whose titles we did not find. */
const MAX_LINES_BETWEEN = 3;
/** A row with a page number has no other amount, and an entry is no sentence. */
const AMOUNT_OR_SENTENCE = /[$%€£]|\d,\d{3}|\| [\d.,()-]{1,12} \|.{0,80}\d|\p{Ll}[.!。]$/u;

function keyWordsOf(line: string): string[] {
  return wordsOf(withoutLinkTargets(line))
    .filter((word) => !FUNCTION_WORDS.has(word) && !isFigure(word))
    .slice(0, TITLE_MAX_WORDS);
}

/** Each title under every run of words by which an entry could name it. */
function titlesByKey(text: string, passages: Passage[]): Map<string, Passage[]> {
  const titles = new Map<string, Passage[]>();
  for (const title of passages.filter(isTitle)) {
    const words = keyWordsOf(text.slice(title.start, title.end));
    for (let at = 0; at === 0 || at + KEY_WORDS <= words.length; at++) {
      const key = words.slice(at, at + KEY_WORDS).join(" ");
      if (!titles.has(key)) titles.set(key, []);
      titles.get(key)!.push(title);
    }
  }
  titles.delete("");
  return titles;
}

function* linesOf(text: string, passages: Passage[]): Generator<[Passage, string]> {
  for (const passage of passages) {
    for (const line of text.slice(passage.start, passage.end).split("\n"))
      if (line !== "") yield [passage, line];
  }
}

/** The lines that name a title elsewhere in the text, grouped where they follow each other. */
function listsOf(text: string, passages: Passage[]): Entry[][] {
  const known = titlesByKey(text, passages);
  const lists: Entry[][] = [];
  let lineNumber = 0;
  for (const [passage, line] of linesOf(text, passages).take(MAX_LINES)) {
    lineNumber++;
    const isCode = passage.closing !== "";
    if (passage.kind === "heading" || isCode || line.length > LINE_MAX_CHARS) continue;
    if (AMOUNT_OR_SENTENCE.test(line)) continue;
    const named = known.get(keyWordsOf(line).slice(0, KEY_WORDS).join(" ")) ?? [];
    if (named.length > MAX_TITLES_PER_KEY) continue;
    const titles = named.filter((title) => title !== passage);
    if (titles.length === 0) continue;

    const last = lists.at(-1)?.at(-1);
    if (!last || lineNumber - last.lineNumber > MAX_LINES_BETWEEN + 1) lists.push([]);
    lists.at(-1)!.push({ passage, lineNumber, titles });
  }
  return lists;
}

/** Most of a contents list's lines are entries, which tells it from a run of short definitions. */
function isContentsList(list: Entry[]): boolean {
  const lines = list.at(-1)!.lineNumber - list[0]!.lineNumber + 1;
  return list.length >= MIN_ENTRIES && list.length > lines * MIN_ENTRY_SHARE;
}

export function contentsOf(text: string, passages: Passage[]): Contents {
  const found = listsOf(text, passages).filter(isContentsList).flat();
  return {
    entries: new Set(found.map(({ passage }) => passage)),
    titles: new Set(found.flatMap(({ titles }) => titles)),
  };
}
