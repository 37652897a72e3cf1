// Turns lines of words into runs of text.

import { type Run, STRUCK, SUBSCRIPT, SUPERSCRIPT, textRun } from "../../../document/model.ts";
import { around, centreOf, widthOf } from "./geometry.ts";
import { LINE_END_HYPHEN } from "./spelling.ts";
import type { Line, Word } from "./words.ts";

// Distances are in ems.
const NARROWEST_SPACE = 0.085;
const SCRIPT_SIZE = 0.86;
const SCRIPT_SHIFT = 0.12;

const MAX_SPACES = 80;
/** These scripts put no space between words, nor at the end of a line. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}、。，]/u;
/** Spaced dots, which lead from an entry to its page number, would cost a token each. */
const SPACED_DOTS = /(?:\. ){4,}/g;

/** A line to write on. */
const BLANK = /_{4,}/g;

export const textOf = ({ words }: Line): string =>
  words.length === 1 ? words[0]!.text : words.map(({ text }) => text).join(" ");

function scriptOf({ font, bottom }: Word, line: Line): number {
  const shift = (line.bottom - bottom) / line.font.size;
  if (font.size > SCRIPT_SIZE * line.font.size || Math.abs(shift) < SCRIPT_SHIFT) return 0;
  return shift > 0 ? SUPERSCRIPT : SUBSCRIPT;
}

function isSpaced(before: Word, word: Word): boolean {
  const gap = Math.abs(centreOf(word) - centreOf(before)) - (widthOf(word) + widthOf(before)) / 2;
  const endsClause = /\p{L}[,;]$/u.test(before.text.slice(-3));
  return (
    word.item === before.item ||
    endsClause ||
    gap > NARROWEST_SPACE * Math.min(before.font.size, word.font.size)
  );
}

/** A stretch that runs against the page's direction is read from its other end. */
function inWritingOrder(words: Word[]): Word[] {
  const ordered = [...words];
  for (let start = 0; start < words.length; start++) {
    if (!words[start]!.isAgainst) continue;
    let end = start;
    for (let at = start; at < words.length && words[at]!.isAgainst !== false; at++)
      if (words[at]!.isAgainst) end = at;
    for (let at = start; at <= end; at++) ordered[at] = words[start + end - at]!;
    start = end;
  }
  return ordered;
}

/** Ends the text for a word that goes on after a hyphen. A soft one is never the word's own. */
export function breakAtHyphen(runs: Run[]): void {
  const last = runs.at(-1)!;
  last.text = last.text.slice(0, -1) + (last.text.endsWith("-") ? LINE_END_HYPHEN : "");
}

export const isBrokenWord = (before: string, after: string): boolean =>
  /\p{L}{2}[-\u00ad]$/u.test(before.slice(-3)) && /^\p{Ll}/u.test(after);

/** What stands between two lines of a paragraph. Undefined where a hyphen breaks a word. */
function lineJoint(before: string, after: string): string | undefined {
  // As in "short- and long-term".
  if (/^(?:and|or|und|oder|en|of)$/.test(after) && before.endsWith("-")) return " ";
  if (isBrokenWord(before, after)) return undefined;
  const isUnspaced = UNSPACED.test(before.slice(-1)) && UNSPACED.test(after.charAt(0));
  return isUnspaced || /[\p{L}\d][-/]$/u.test(before.slice(-2)) ? "" : " ";
}

function addWord(runs: Run[], joint: string, word: Word, style: number): void {
  const last = runs.at(-1);
  if (last?.style === style && last.link?.href === word.link?.href) last.text += joint + word.text;
  else {
    if (joint) runs.push(textRun(joint));
    runs.push(textRun(word.text, style, word.link && { href: word.link.href }));
  }
  if (word.raised) runs.push(textRun(word.raised, SUPERSCRIPT));
  if (word.after) runs.push(textRun(word.after));
}

/** `endsEarly` tells after which lines the break was meant. */
export function runsOf(lines: Line[], endsEarly: (line: Line, next: Line) => boolean): Run[] {
  const runs: Run[] = [];
  let above: { line: Line; lastWord: Word } | undefined;
  for (const line of lines) {
    const words = inWritingOrder(line.words);
    let joint = above ? lineJoint(above.lastWord.text, words[0]!.text) : "";
    if (joint === undefined) breakAtHyphen(runs);
    if (joint === " " && endsEarly(above!.line, line)) joint = "\n";
    for (const [at, word] of words.entries()) {
      if (at > 0) joint = isSpaced(words[at - 1]!, word) ? " " : "";
      addWord(runs, joint ?? "", word, scriptOf(word, line) + (word.isStruck ? STRUCK : 0));
    }
    above = { line, lastWord: words.at(-1)! };
  }
  for (const run of runs)
    run.text = run.text
      .replace(SPACED_DOTS, (dots) => dots.replaceAll(" ", ""))
      .replace(BLANK, "___");
  return runs;
}

/** Text of a fixed pitch, with its gaps as spaces. */
export function codeOf(lines: Line[]): string {
  const { left } = around(lines);
  const laidOut = (word: Word, before: Word | undefined): string => {
    const gap = (word.left - (before?.right ?? left)) / (widthOf(word) / word.text.length);
    const fewest = word.item === before?.item ? 1 : 0;
    const spaces = Math.min(Math.max(Math.round(gap) || 0, fewest), MAX_SPACES);
    return " ".repeat(spaces) + word.text + (word.raised ?? "") + (word.after ?? "");
  };
  return lines
    .map(({ words }) => words.map((word, at) => laidOut(word, words[at - 1])).join(""))
    .join("\n");
}
