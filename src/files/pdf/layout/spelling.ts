// Mends words by how the file spells them elsewhere. A hyphen at a line's end may belong to its word
// ("long-term") or not ("col-lected"), and only the rest of the file can tell.

import type { Block, Run } from "../../../document/model.ts";

/** Stands for a hyphen at a line's end, until that is decided. */
export const LINE_END_HYPHEN = "\u00ad";

const WORD = /[\p{L}\u00ad]+(?:-[\p{L}\u00ad]+)*/gu;
const BROKEN = /\u00ad(?<=(\p{L}{1,40})\u00ad)(?=(\p{L}{0,40}))/gu;
/** A link's target inside a title makes the engine see a space before the title's last letter. */
const LOOSE_LETTER = /(\p{L}{3,40}) ([b-z])\b(?![.)-])/gu;
/** With this many breaks at a word's own hyphen for each elsewhere, the file breaks no others. */
const OWN_HYPHENS_PER_BREAK = 3;
const SHORTEST_HALF = 4;
/** A long book has a third of this. */
const MAX_WORDS = 60_000;

class Spelling {
  /** How often each word comes, in small letters. Also each two that a hyphen joins. */
  readonly #counts = new Map<string, number>();
  readonly #breaksWords: boolean;

  constructor(paragraphs: Run[][]) {
    const broken: RegExpExecArray[] = [];
    for (const runs of paragraphs) {
      const text = runs
        .map((run) => run.text)
        .join("")
        .toLowerCase();
      for (const word of text.match(WORD) ?? []) this.#countParts(word);
      if (text.includes(LINE_END_HYPHEN))
        for (const match of text.matchAll(BROKEN)) broken.push(match);
    }
    const leads = broken.map(([, start, end]) => this.#leadOfHyphen(start!, end!));
    const [own, added] = [leads.filter((lead) => lead > 0), leads.filter((lead) => lead < 0)];
    this.#breaksWords = own.length < OWN_HYPHENS_PER_BREAK * Math.max(added.length, 1);
  }

  #countParts(word: string): void {
    if (!word.includes("-")) return this.#count(word);
    const parts = word.split("-");
    for (const [at, part] of parts.entries()) {
      this.#count(part);
      if (at > 0) this.#count(`${parts[at - 1]}-${part}`);
    }
  }

  #count(word: string): void {
    const count = this.#countOf(word);
    if (count > 0 || this.#counts.size < MAX_WORDS) this.#counts.set(word, count + 1);
  }

  #countOf(word: string): number {
    return this.#counts.get(word) ?? 0;
  }

  /** How much more often the word has a hyphen than not. */
  #leadOfHyphen(start: string, end: string): number {
    return this.#countOf(`${start}-${end}`) - this.#countOf(start + end);
  }

  #keepsHyphen(start: string, end: string): boolean {
    const lead = this.#leadOfHyphen(start, end);
    if (lead !== 0) return lead > 0;
    const isWord = (half: string): boolean =>
      half.length >= SHORTEST_HALF && this.#countOf(half) > 0;
    return !this.#breaksWords || (isWord(start) && isWord(end));
  }

  decideHyphens(runs: Run[]): void {
    for (const [at, run] of runs.entries()) {
      if (!run.text.includes(LINE_END_HYPHEN)) continue;
      run.text = run.text.replace(BROKEN, (_, start: string, end: string) => {
        // The word may go on in the next run, such as a link.
        const rest = end || (/^\p{L}*/u.exec(runs[at + 1]?.text ?? "")?.[0] ?? "");
        const followsAcronym = start === start.toUpperCase();
        return followsAcronym || this.#keepsHyphen(start.toLowerCase(), rest.toLowerCase())
          ? "-"
          : "";
      });
    }
  }

  joinLooseLetters(runs: Run[]): void {
    for (const run of runs)
      run.text = run.text.replace(LOOSE_LETTER, (both, start: string, letter: string) => {
        const stem = start.toLowerCase();
        return this.#countOf(stem + letter) > this.#countOf(stem) ? start + letter : both;
      });
  }
}

function allRuns(blocks: Block[]): Run[][] {
  return blocks.flatMap((block) => {
    if (block.kind === "list") return allRuns(block.items.flatMap((item) => item.blocks));
    if (block.kind === "table") return allRuns(block.rows.flat().flatMap((cell) => cell.blocks));
    return "runs" in block ? [block.runs] : [];
  });
}

export function mendSpelling(blocks: Block[]): void {
  const all = allRuns(blocks);
  const spelling = new Spelling(all);
  for (const runs of all) spelling.decideHyphens(runs);
  for (const block of blocks) if (block.kind === "heading") spelling.joinLooseLetters(block.runs);
}
