import { countBelow } from "../sorted.ts";

/** Like `indexOf` on one text. */
export type Search = (part: string, from: number) => number;

/** Real files stay below this, where an index would cost more than it saves. */
const PLAIN_SEARCH_CHARS = 1_000_000;
const BLOCK_PLACES = 128;
/** Sorts after every character of a URL. */
const HIGHEST = "\x7f";

/** Among the text's sorted suffixes, those that start with a part have one range of ranks. */
export function indexedSearch(text: string): Search {
  const suffixes = Array.from({ length: text.length + 1 }, (_, at) => text.slice(at)).toSorted();
  const rankAt = new Int32Array(suffixes.length);
  for (const [rank, suffix] of suffixes.entries()) rankAt[text.length - suffix.length] = rank;
  const blocks = Array.from({ length: Math.ceil(rankAt.length / BLOCK_PLACES) }, (_, block) =>
    rankAt.subarray(block * BLOCK_PLACES, (block + 1) * BLOCK_PLACES).toSorted(),
  );

  return (part, from) => {
    const first = countBelow(suffixes, part);
    const end = countBelow(suffixes, part + HIGHEST);
    if (first === end) return -1;
    for (let block = Math.floor(from / BLOCK_PLACES); block < blocks.length; block++) {
      const ranks = blocks[block]!;
      if ((ranks[countBelow(ranks, first)] ?? end) >= end) continue;
      const start = block * BLOCK_PLACES;
      for (let at = Math.max(from, start); at < start + ranks.length; at++) {
        if (rankAt[at]! >= first && rankAt[at]! < end) return at;
      }
    }
    return -1;
  };
}

/**
 * A site can redirect to a long URL that each of its many thousand rules nearly matches.
 * So a text that is searched very often gets an index.
 */
export function searchIn(text: string): Search {
  let searchedChars = 0;
  let indexed: Search | undefined;
  return (part, from) => {
    if (searchedChars > PLAIN_SEARCH_CHARS) return (indexed ??= indexedSearch(text))(part, from);
    const found = text.indexOf(part, from);
    searchedChars += (found === -1 ? text.length : found) - from;
    return found;
  };
}
