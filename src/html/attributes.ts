import { decodeHTMLAttribute } from "entities/decode";

/** Far above any real tag. It bounds the cost of a look-up. */
const MAX_ATTRIBUTES = 256;
const LOWERCASE_BIT = 0x20;

/** Thirty bits stay a small integer, which V8 stores in place. */
const bitFor = (firstLetter: number, length: number): number =>
  1 << (((firstLetter | LOWERCASE_BIT) + 7 * length) % 30);

/**
 * The attributes of the tag that is being read, as places in the source.
 * Most are never asked for, so no string is made until one is.
 */
export class Attributes {
  count = 0;
  /** One bit for each name, so that asking for one that is not there is quick. */
  #present = 0;
  readonly #source: string;
  /** For each: the start and end of its name, and of its value. */
  readonly #places: number[] = [];

  constructor(source: string) {
    this.#source = source;
  }

  clear(): void {
    this.count = this.#present = 0;
  }

  add(nameStart: number, nameEnd: number, valueStart: number, valueEnd: number): void {
    if (this.count === MAX_ATTRIBUTES) return;
    this.#present |= bitFor(this.#source.charCodeAt(nameStart), nameEnd - nameStart);
    const at = 4 * this.count++;
    this.#places[at] = nameStart;
    this.#places[at + 1] = nameEnd;
    this.#places[at + 2] = valueStart;
    this.#places[at + 3] = valueEnd;
  }

  has(name: string): boolean {
    return this.#find(name) !== -1;
  }

  /** The value as written, or "" if there is none. */
  raw(name: string): string {
    const at = this.#find(name);
    return at === -1 ? "" : this.#source.slice(this.#places[at + 2], this.#places[at + 3]);
  }

  get(name: string): string {
    const value = this.raw(name);
    return value.includes("&") ? decodeHTMLAttribute(value) : value;
  }

  #find(name: string): number {
    if (!(this.#present & bitFor(name.charCodeAt(0), name.length))) return -1;
    const places = this.#places;
    const source = this.#source;
    for (let at = 0; at < 4 * this.count; at += 4) {
      const start = places[at]!;
      if (places[at + 1]! - start !== name.length) continue;
      let same = 0;
      while (
        same < name.length &&
        (source.charCodeAt(start + same) | LOWERCASE_BIT) === name.charCodeAt(same)
      )
        same++;
      if (same === name.length) return at;
    }
    return -1;
  }
}
