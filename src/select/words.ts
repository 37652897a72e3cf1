// Words are handled as hashes, so that reading a page makes no string for each of them.

const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** Small enough for V8 to keep without allocating. */
const HASH_MASK = 0x3fffffff;
const LOWERCASE_BIT = 0x20;
const ZERO = 0x30;
/** From here on, one character says about as much as a short word. */
const FIRST_IDEOGRAPH = 0x2e80;
const LAST_IDEOGRAPH = 0xd7af;
const LETTERS_PER_IDEOGRAPH = 2.6;
/** The start of a text tells as much about its kind as all of it. */
const SAMPLED_CHARS = 400;

const isUppercase = (code: number): boolean => code >= 0x41 && code <= 0x5a;
const isLowercase = (code: number): boolean => code >= 0x61 && code <= 0x7a;
const isDigit = (code: number): boolean => code >= ZERO && code <= 0x39;
const mix = (hash: number, code: number): number => Math.imul(hash ^ code, FNV_PRIME);

const codesOf = (characters: string): Set<number> =>
  new Set(Array.from(characters, (character) => character.charCodeAt(0)));
const STOPS = codesOf(".!?。！？।؟۔");
const CURRENCIES = codesOf("$€£¥₹₩₽円元");
const COMMAS = codesOf(",;，、；،");

export function combine(one: number, other: number): number {
  return mix(mix(FNV_OFFSET, one), other) & HASH_MASK;
}

/** Adds the words of a class list or an id: `postBody-2 x` gives `post` and `body`. */
export function addNameWords(name: string, hashes: number[]): void {
  let hash = FNV_OFFSET;
  let length = 0;
  let wasLowercase = false;
  for (let at = 0; at <= name.length; at++) {
    const code = at < name.length ? name.charCodeAt(at) : 0;
    const isUpper = isUppercase(code);
    const isLower = isLowercase(code);
    if (!isLower && (!isUpper || wasLowercase)) {
      if (length > 1) hashes.push(hash & HASH_MASK);
      hash = FNV_OFFSET;
      length = 0;
    }
    if (isUpper || isLower) {
      hash = mix(hash, code | LOWERCASE_BIT);
      length++;
    }
    wasLowercase = isLower;
  }
}

export function hashOf(text: string): number {
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash & HASH_MASK;
}

/** Counts over the start of a text. */
export class TextSample {
  /** Numbers of one length count as one word. */
  readonly words: number[] = [];
  /** The words that are long enough to be about the subject. */
  readonly longWords: number[] = [];
  chars = 0;
  ideographs = 0;
  digits = 0;
  capitals = 0;
  stops = 0;
  commas = 0;
  symbols = 0;
  currencies = 0;
  /** The same for two texts that start the same. */
  fingerprint = 0;

  /** How many Latin letters one of this text's characters is worth. */
  get charWorth(): number {
    return 1 + (this.chars && ((LETTERS_PER_IDEOGRAPH - 1) * this.ideographs) / this.chars);
  }

  add(text: string): void {
    const end = Math.min(text.length, SAMPLED_CHARS - this.chars);
    if (end <= 0) return;
    this.chars += end;
    let hash = FNV_OFFSET;
    let length = 0;
    let { fingerprint } = this;
    for (let at = 0; at <= end; at++) {
      const code = at < end ? text.charCodeAt(at) : 0x20;
      fingerprint = mix(fingerprint, code);
      const letter = isLowercase(code) ? code : this.#countOther(code);
      if (letter) {
        hash = mix(hash, letter);
        length += letter >= FIRST_IDEOGRAPH ? 3 : 1;
      }
      // Without spaces, a pair of ideographs stands in for a word.
      if (length > 0 && (!letter || (letter >= FIRST_IDEOGRAPH && length >= 6))) {
        this.words.push(hash & HASH_MASK);
        if (length >= 5) this.longWords.push(hash & HASH_MASK);
        hash = FNV_OFFSET;
        length = 0;
      }
    }
    this.fingerprint = fingerprint & HASH_MASK;
  }

  /** Counts a character that is not a lowercase letter. Gives what it adds to a word, or 0. */
  #countOther(code: number): number {
    if (code <= 0x20) return 0;
    if (isUppercase(code)) {
      this.capitals++;
      return code | LOWERCASE_BIT;
    }
    if (isDigit(code)) {
      this.digits++;
      return ZERO;
    }
    if (STOPS.has(code)) this.stops++;
    else if (COMMAS.has(code)) this.commas++;
    else if (CURRENCIES.has(code)) this.currencies++;
    else if (code >= 0xc0 && code < 0x2000) return code;
    else if (code < FIRST_IDEOGRAPH || code > LAST_IDEOGRAPH) this.symbols++;
    else {
      this.ideographs++;
      return code;
    }
    return 0;
  }
}

/** 2 for the end of a sentence, 1 for a colon, -1 for an ellipsis, else 0. */
export function endingOf(text: string): number {
  const tail = text.slice(-6);
  if (/(?:\.\.\.|…)\]?$/.test(tail)) return -1;
  if (/[.!?。！？।؟۔]["'”’»)」]?$/.test(tail)) return 2;
  return /[:：]$/.test(tail) ? 1 : 0;
}
