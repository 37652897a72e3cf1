// Whether the text that the caller gets already says something.

import type { Block } from "../html/blocks/box.ts";
import { datesIn } from "./dates.ts";
import { tellsAvailability } from "./offers.ts";
import { holdsPrice } from "./prices.ts";
import { wordsIn } from "./words.ts";

/** Only the start of a huge text is searched. */
const SEARCHED_MAX_CHARS = 100_000;
/** A page may word a line a little otherwise than its data does. */
const SHARED_WORDS = 0.7;
const MEASURE_MAX_CHARS = 150;
const DATED_MAX_BLOCKS = 200;

/** Words that start alike count as the same, whatever their ending. */
const STEM_CHARS = 5;
/** Before the name, as in "2 tbsp butter", or after it, as in "Butter 2 tablespoons". */
const AMOUNT_AND_UNIT =
  /[\d¼-¾⅓-⅞] ?[^\s\d,(]{1,12} (?=[^,(])|(?<=[^\s\d]{3} )[\d.,/]{1,6} ?[^\s\d]{1,12}$/g;

export const hasAmount = (line: string): boolean => /[\d¼-¾⅓-⅞٠-٩۰-۹０-９]/.test(line);

const stemsIn = (text: string): string[] =>
  wordsIn(text.replace(/\d(?=\D)/g, "$& ")).map((word) => word.slice(0, STEM_CHARS));

/** Amounts, units and short words are spelled in too many ways: "½ tbsp" is "0.5 tablespoons". */
function keyStems(line: string): string[] {
  const stems = stemsIn(line.replace(AMOUNT_AND_UNIT, " "));
  const long = stems.filter((stem) => /^(?:\D{3}|[\u3040-\ud7af])/.test(stem));
  return long.length > 0 ? long : stems.slice(-1);
}

export class KeptText {
  readonly #lines: string[] = [];
  /** In lowercase. */
  readonly #text: string;
  readonly #stems: Set<string>;

  constructor(blocks: Block[]) {
    let charsLeft = SEARCHED_MAX_CHARS;
    for (const { text } of blocks) {
      if (charsLeft <= 0) break;
      this.#lines.push(text.slice(0, charsLeft));
      charsLeft -= text.length + 1;
    }
    this.#text = this.#lines.join(" ").toLowerCase();
    this.#stems = new Set(stemsIn(this.#text));
  }

  holds(line: string): boolean {
    if (this.#text.includes(line.toLowerCase())) return true;
    const stems = keyStems(line);
    return stems.filter((stem) => this.#stems.has(stem)).length >= SHARED_WORDS * stems.length;
  }

  /** The share of these ingredients that stand in or beside a short line with a number. */
  shareWithAmounts(ingredients: string[]): number {
    const lines = this.#lines
      .flatMap((line) => line.split("\n"))
      .filter((line) => line.length <= MEASURE_MAX_CHARS);
    const hasNumber = lines.map(hasAmount);
    const measures = lines
      .filter((_line, index) => hasNumber[index - 1] || hasNumber[index] || hasNumber[index + 1])
      .join(" ")
      .toLowerCase();
    const found = ingredients.filter((line) => measures.includes(keyStems(line)[0] ?? ""));
    return found.length / ingredients.length;
  }

  holdsPrice(prices: number[]): boolean {
    return this.#lines.some((line) => holdsPrice(line, prices));
  }

  holdsDay(date: string, language: string): boolean {
    const dated = this.#lines.filter((line) => line.includes(date.slice(2, 4)));
    return dated
      .slice(0, DATED_MAX_BLOCKS)
      .some((line) => datesIn(line, language).some(({ day }) => date.startsWith(day)));
  }

  get tellsAvailability(): boolean {
    return tellsAvailability(this.#text);
  }
}
