import { FNV_OFFSET, HASH_MASK, combine, hashOf, mix } from "./words.ts";

/** The start of a text tells as much about its kind as all of it. */
const SAMPLED_CHARS = 200;
/** From here on, one character says about as much as a short word. */
const FIRST_IDEOGRAPH = 0x2e80;
const LAST_IDEOGRAPH = 0xd7af;
const LETTERS_PER_IDEOGRAPH = 2.6;
const CURRENCY_MAX_LETTERS = 3;
const [SPACE, ZERO, COLON] = [0x20, 0x30, 0x3a];

const [SYMBOL, BLANK, LETTER, CAPITAL, DIGIT, IDEOGRAPH, COMMA, CURRENCY] = [
  0, 1, 2, 3, 4, 5, 6, 7,
];
/** By character code: its kind, and the small letter of a capital. */
const KINDS = new Uint8Array(0x10000)
  .fill(BLANK, 0, SPACE + 1)
  .fill(DIGIT, ZERO, ZERO + 10)
  .fill(LETTER, 0x41, 0x5b)
  .fill(LETTER, 0x61, 0x7b)
  .fill(LETTER, 0xc0, 0x2000)
  .fill(IDEOGRAPH, FIRST_IDEOGRAPH, LAST_IDEOGRAPH + 1)
  .fill(SYMBOL, 0x3000, 0x3040);
const SMALL_LETTERS = Uint16Array.from({ length: 0x530 }, (_, code) =>
  String.fromCharCode(code).toLowerCase().charCodeAt(0),
);
for (const [code, small] of SMALL_LETTERS.entries()) if (small !== code) KINDS[code] = CAPITAL;
for (const [kind, characters] of [
  [DIGIT, "¼½¾"],
  // Like a space, the end of a sentence only ends a word.
  [BLANK, ".!?。！？।؟۔"],
  [COMMA, ",;，、；،"],
  [CURRENCY, "$€£¥￥₹₩₽₺₴₪₫₱₦฿円元"],
] as const) {
  for (const character of characters) KINDS[character.charCodeAt(0)] = kind;
}

const CURRENCY_WORDS = new Set(
  "usd eur gbp chf cad aud inr pln sek nok dkk czk huf ron aed sar rub uah byn kr zł kč ft lei rs rp rm tl kn руб грн лв"
    .split(" ")
    .map(hashOf),
);
const YEAR = hashOf("0000");

/** Counts over the start of a text. */
export type TextSample = {
  /** Numbers of one length count as one word, and so does each pair of ideographs. */
  words: number[];
  chars: number;
  ideographs: number;
  digits: number;
  capitals: number;
  commas: number;
  symbols: number;
  currencies: number;
  /** Years and times of day. */
  dates: number;
  /** The same for two texts that start the same. */
  fingerprint: number;
};

export function newSample(): TextSample {
  return {
    words: [],
    chars: 0,
    ideographs: 0,
    digits: 0,
    capitals: 0,
    commas: 0,
    symbols: 0,
    currencies: 0,
    dates: 0,
    fingerprint: 0,
  };
}

/** How many Latin letters one of this text's characters is worth. */
export function charWorth(sample: TextSample): number {
  return 1 + (sample.chars && ((LETTERS_PER_IDEOGRAPH - 1) * sample.ideographs) / sample.chars);
}

export function addToSample(
  sample: TextSample,
  text: string,
  maxChars = SAMPLED_CHARS,
): TextSample {
  const end = Math.min(text.length, maxChars - sample.chars);
  if (end <= 0) return sample;
  sample.chars += end;
  let hash = FNV_OFFSET;
  let length = 0;
  let before = SPACE;
  let { fingerprint } = sample;
  for (let at = 0; at <= end; at++) {
    const code = at < end ? text.charCodeAt(at) : SPACE;
    fingerprint = mix(fingerprint, code);
    const letter = KINDS[code] === LETTER ? code : countOther(sample, code, before);
    before = code;
    if (letter) {
      hash = mix(hash, letter);
      length++;
    } else if (length > 0) {
      addWord(sample, hash & HASH_MASK, length);
      hash = FNV_OFFSET;
      length = 0;
    }
  }
  sample.fingerprint = fingerprint & HASH_MASK;
  return sample;
}

function addWord(sample: TextSample, word: number, letters: number): void {
  sample.words.push(word);
  if (word === YEAR) sample.dates++;
  else if (letters <= CURRENCY_MAX_LETTERS) sample.currencies += Number(CURRENCY_WORDS.has(word));
}

/** Counts a character that is not a small letter. Gives what it adds to a word, or 0. */
function countOther(sample: TextSample, code: number, before: number): number {
  const kind = KINDS[code];
  if (kind === BLANK) return 0;
  if (kind === CAPITAL) {
    sample.capitals++;
    return SMALL_LETTERS[code]!;
  }
  if (kind === DIGIT) {
    sample.digits++;
    if (before === COLON) sample.dates++;
    return ZERO;
  }
  if (kind === COMMA) sample.commas++;
  else if (kind === CURRENCY) sample.currencies++;
  else if (kind === SYMBOL) sample.symbols++;
  else {
    sample.ideographs++;
    if (KINDS[before] === IDEOGRAPH) sample.words.push(combine(before, code));
  }
  return 0;
}

export const startsWithNumber = (text: string): boolean => KINDS[text.charCodeAt(0)] === DIGIT;

/** 2 for the end of a sentence, 1 for a colon, -1 for an ellipsis, else 0. */
export function endingOf(text: string): number {
  const last = KINDS[text.charCodeAt(text.length - 1)];
  if (last === LETTER || last === DIGIT) return 0;
  const tail = text.slice(-6);
  if (/(?:\.\.\.|…)\]?$/.test(tail)) return -1;
  if (/[.!?。！？।؟۔]["'”’»)」]?$/.test(tail)) return 2;
  return /[:：]$/.test(tail) ? 1 : 0;
}
