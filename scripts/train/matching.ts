// Whether a text holds what a label names. Labelling and scoring share these.

const SPACELESS = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
/** A page may order or inflect a line's words otherwise than its label does. */
const LINE_MIN_SHARE = 0.8;

/** As WCXB counts them. */
export function spacedWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? [];
}

/** Chinese and Japanese have no spaces, so each of their characters counts as a word. */
export function wordsOf(text: string): string[] {
  return spacedWords(text.replace(SPACELESS, " $& "));
}

export function longWords(text: string): string[] {
  return text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
}

export function hasLine(present: Set<string>, line: string[]): boolean {
  return line.filter((word) => present.has(word)).length >= LINE_MIN_SHARE * line.length;
}

export const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Each amount that 1.299,00 or 1,299 or 1 299 can mean. */
function amountsOf(number: string): number[] {
  const whole = Number(number.replace(/\D/g, ""));
  const decimals = /\D(\d{1,3})$/.exec(number)?.[1]!.length ?? 0;
  return decimals === 3 ? [whole, whole / 1000] : [whole / 10 ** decimals];
}

export function hasPrice(text: string, prices: string[]): boolean {
  const wanted = prices.flatMap(amountsOf);
  return (text.match(/\d+(?:[.,'\u00a0\u202f ]\d+)*/g) ?? [])
    .flatMap((number) => [number, ...number.split(" ")])
    .flatMap(amountsOf)
    .some((found) => wanted.some((amount) => Math.abs(found - amount) < 1e-6));
}

export type WordScore = { f1: number; recall: number };

/** WCXB's measure: the overlap of two bags of words. */
export function wordScore(found: string[], wanted: string[]): WordScore {
  const left = new Map<string, number>();
  for (const word of wanted) left.set(word, (left.get(word) ?? 0) + 1);
  let shared = 0;
  for (const word of found) {
    const count = left.get(word) ?? 0;
    if (count === 0) continue;
    left.set(word, count - 1);
    shared++;
  }
  const total = found.length + wanted.length;
  return {
    f1: total ? (2 * shared) / total : 1,
    recall: wanted.length ? shared / wanted.length : 1,
  };
}
