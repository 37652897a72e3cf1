import { decodeHTMLAttribute } from "entities/decode";

/** Far above any real tag. It bounds the cost of a look-up. */
const MAX_ATTRIBUTES = 256;
const LOWERCASE_BIT = 0x20;
/** The start and end of a name, and of its value. */
const PLACES_PER_ATTRIBUTE = 4;

/** Thirty bits stay a small integer, which V8 stores in place. */
const bitFor = (firstLetter: number, length: number): number =>
  1 << (((firstLetter | LOWERCASE_BIT) + 7 * length) % 30);

/** Where a page's attributes stand in its source. Most are never asked for, so no string is made until one is. */
export class AttributePlaces {
  readonly source: string;
  places = new Int32Array(1024);
  length = 0;

  constructor(source: string) {
    this.source = source;
  }

  get count(): number {
    return this.length / PLACES_PER_ATTRIBUTE;
  }

  push(nameStart: number, nameEnd: number, valueStart: number, valueEnd: number): void {
    if (this.length === this.places.length)
      this.places = new Int32Array(this.places.buffer.transfer(2 * this.places.byteLength));
    const { places } = this;
    places[this.length++] = nameStart;
    places[this.length++] = nameEnd;
    places[this.length++] = valueStart;
    places[this.length++] = valueEnd;
  }
}

/** One tag's attributes. Names are asked for in lowercase. */
export class Attributes {
  count = 0;
  /** One bit for each name, so that asking for one that is not there is quick. */
  #present = 0;
  readonly #all: AttributePlaces;
  readonly #first: number;

  constructor(all: AttributePlaces) {
    this.#all = all;
    this.#first = all.length;
  }

  add(nameStart: number, nameEnd: number, valueStart: number, valueEnd: number): void {
    if (this.count === MAX_ATTRIBUTES) return;
    this.count++;
    this.#present |= bitFor(this.#all.source.charCodeAt(nameStart), nameEnd - nameStart);
    this.#all.push(nameStart, nameEnd, valueStart, valueEnd);
  }

  has(name: string): boolean {
    return this.#find(name) !== -1;
  }

  /** The value as written, or "" if there is none. */
  raw(name: string): string {
    const at = this.#find(name);
    if (at === -1) return "";
    const { source, places } = this.#all;
    return source.slice(places[at + 2], places[at + 3]);
  }

  get(name: string): string {
    const value = this.raw(name);
    return value.includes("&") ? decodeHTMLAttribute(value) : value;
  }

  /** All of them as written, to tell two tags apart. */
  get written(): string {
    const { source, places } = this.#all;
    const last = this.#first + PLACES_PER_ATTRIBUTE * this.count - 1;
    return this.count === 0 ? "" : source.slice(places[this.#first], places[last]);
  }

  /** Gives the room of the latest tag's attributes back. */
  release(): void {
    if (this.count === 0) return;
    this.#all.length = this.#first;
    this.count = this.#present = 0;
  }

  #find(name: string): number {
    if (!(this.#present & bitFor(name.charCodeAt(0), name.length))) return -1;
    const { source, places } = this.#all;
    const end = this.#first + PLACES_PER_ATTRIBUTE * this.count;
    for (let at = this.#first; at < end; at += PLACES_PER_ATTRIBUTE) {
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

export const NO_ATTRIBUTES = new Attributes(new AttributePlaces(""));
