// Fills the window with the best passages, each with what a reader needs to understand it.

import { highest } from "./search/rank.ts";
import { Selection } from "./selection.ts";
import type { Passage, Table } from "./units/passages.ts";

/** A passage that scores less than this part of its query's best one is not worth its tokens. */
const WEAKEST_MATCH = 0.05;

export type Choice = {
  passages: Passage[];
  /** For each query, a score for each passage. */
  scores: number[][];
  /** A CSV file's header row, which every other passage needs. */
  headerRow: Passage[];
  maxLength: number;
};

/** A passage and what it needs around it, with the most needed first. */
function withContext(passage: Passage, headerRow: Passage[]): Passage[] {
  const { table, labels, headings, wholeRow = [passage] } = passage;
  // Any other row brings a copy of the header.
  const header = table && table.rows[0] === wholeRow[0] ? [table.header] : [];
  const titles = [...headings, ...labels].toReversed();
  return [...headerRow, ...wholeRow, ...header, ...(table?.caption ?? []), ...titles];
}

/** The passages that match, with the best first. Each query's best one counts the same. */
function ranked({ passages, scores }: Choice): Passage[] {
  const shares = passages.map(() => 0);
  for (const ofQuery of scores) {
    const best = highest(ofQuery);
    for (const [index, score] of ofQuery.entries())
      if (score > 0) shares[index] = Math.max(shares[index]!, score / best);
  }
  return passages
    .filter(({ index }) => shares[index]! > WEAKEST_MATCH)
    .toSorted((one, other) => shares[other.index]! - shares[one.index]!);
}

/** Each query's best passage matters more than any heading or header, so those come only if they fit. */
function addBestOfEach(selection: Selection, choice: Choice): void {
  const { passages, scores, headerRow, maxLength } = choice;
  const bests = scores.flatMap((ofQuery) => {
    const best = highest(ofQuery);
    return best > 0 ? passages[ofQuery.indexOf(best)]! : [];
  });
  const rows = bests.filter(({ table }) => table);
  for (const row of rows.toSorted((one, other) => other.opening.length - one.opening.length)) {
    const fitTogether = new Selection(passages, maxLength).tryAdd(bests);
    if (!fitTogether) row.opening = "";
  }
  const added = bests.filter((best) => selection.tryAdd([best]));
  for (const best of added)
    for (const needed of withContext(best, headerRow)) selection.tryAdd([needed]);
}

/** The chosen passages, joined where they follow each other. */
export function pick(choice: Choice): Passage[] {
  const selection = new Selection(choice.passages, choice.maxLength);
  addBestOfEach(selection, choice);
  const triedTables = new Set<Table>();
  for (const passage of ranked(choice)) {
    const { table } = passage;
    const wanted = withContext(passage, choice.headerRow);
    if (table && !triedTables.has(table)) {
      triedTables.add(table);
      selection.tryAdd([...wanted, table.header, ...table.rows]);
    }
    selection.tryAdd(wanted);
  }
  return selection.runs();
}
