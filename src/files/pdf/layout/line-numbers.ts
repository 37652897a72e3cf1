// Finds the numbers that count the lines of a manuscript, a bill or a transcript.

import { clusters } from "./geometry.ts";
import type { Line, Word } from "./words.ts";

/** Lines are counted one by one, or at every fifth. For each step, how many numbers make a count. */
const FEWEST_BY_STEP = new Map([
  [1, 8],
  [5, 3],
]);
/** The share of counted lines that must start within a sentence. A list's items and a table's rows do not. */
const RUNNING_SHARE = 0.3;
const PROSE_WORDS = 5;
/** Each is compared with all text on its page. */
const MAX_LINES = 200;
/** A court's paper has its numbers printed down the whole page, beside empty lines too. */
const PRINTED = { fewest: 20, pageShare: 0.6 };
// Distances are in ems.
const NARROWEST_GAP = 0.5;
const BASELINE_SLACK = 0.7;

/** The numbers that stand apart at either end of a piece of text. */
function loneNumbers({ words }: Line): Word[] {
  const isApart = (left: Word | undefined, right: Word | undefined): boolean =>
    !left || !right || right.left - left.right > NARROWEST_GAP * right.font.size;
  return words.filter(
    (word, at) =>
      (at === 0 || at === words.length - 1) &&
      /^\d{1,4}$/.test(word.text) &&
      isApart(words[at - 1], word) &&
      isApart(word, words[at + 1]),
  );
}

/** The longest stretch in which each number is one step more than the one above. */
function countIn(column: Word[], step: number): Word[] {
  const stretches: Word[][] = [];
  for (const [at, word] of column.entries()) {
    if (Number(word.text) !== Number(column[at - 1]?.text) + step) stretches.push([]);
    stretches.at(-1)!.push(word);
  }
  const longest = stretches.reduce((a, b) => (b.length > a.length ? b : a));
  const isCount =
    longest.length >= FEWEST_BY_STEP.get(step)! && Number(longest[0]!.text) % step === 0;
  return isCount ? longest : [];
}

/** The words of the nearest text on the number's line. */
function textBeside(number: Word, phrases: Line[]): Word[] {
  const distanceOf = ({ left, right }: Line): number =>
    Math.max(left - number.right, number.left - right);
  const [nearest] = phrases
    .filter(({ bottom, font }) => Math.abs(bottom - number.bottom) < BASELINE_SLACK * font.size)
    .filter(({ words }) => words.length > 1 || words[0] !== number)
    .toSorted((a, b) => distanceOf(a) - distanceOf(b));
  return nearest?.words.filter((word) => word !== number) ?? [];
}

function countsLines(numbers: Word[], phrases: Line[], pageHeight: number): boolean {
  if (numbers.length === 0 || numbers.length > MAX_LINES) return false;
  const lines = numbers.map((number) => textBeside(number, phrases));
  const isEveryLine = Number(numbers[1]!.text) - Number(numbers[0]!.text) === 1;
  const startsInSentence = (words: Word[], at: number): boolean => {
    const above = lines[at - 1] ?? [];
    if (!isEveryLine) return words.length >= PROSE_WORDS && /^\p{Ll}/u.test(words[0]!.text);
    return (
      above.length >= PROSE_WORDS &&
      /[\p{L},-]$/u.test(above.at(-1)!.text) &&
      /^\p{Ll}/u.test(words[0]?.text ?? "")
    );
  };
  if (lines.filter(startsInSentence).length >= RUNNING_SHARE * lines.length) return true;
  const empty = lines.filter(({ length }) => length === 0).length;
  return (
    numbers[0]!.text === "1" &&
    numbers.length >= PRINTED.fewest &&
    numbers.at(-1)!.bottom - numbers[0]!.bottom > PRINTED.pageShare * pageHeight &&
    empty > 1 &&
    empty < lines.length
  );
}

export function lineNumbersOf(phrases: Line[], pageHeight: number): Set<Word> {
  const columns = clusters(phrases.flatMap(loneNumbers), ({ left, right }) => [left, right], 0);
  return new Set(
    columns.flatMap((column) => {
      const sorted = column.toSorted((a, b) => a.bottom - b.bottom);
      const counts = Array.from(FEWEST_BY_STEP.keys(), (step) => countIn(sorted, step));
      return counts.filter((numbers) => countsLines(numbers, phrases, pageHeight)).flat();
    }),
  );
}
