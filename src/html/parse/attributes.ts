import { decodeHTMLAttribute } from "entities/decode";
import { NameCache, interned } from "./names.ts";

/** Far above any real tag. It bounds the cost of a look-up. */
const MAX_ATTRIBUTES = 256;
/** The longest class list that still says something. It bounds every search in one. */
const CLASS_MAX_CHARS = 1000;

const NAMES = new NameCache((written) =>
  /[A-Z]/.test(written) ? interned(written.toLowerCase()) : written,
);

export function attributeNameAt(html: string, start: number, end: number): string {
  return NAMES.at(html, start, end);
}

/** A page's attributes. Most values are never asked for, so no string is made until one is. */
export class AttributeStore {
  readonly source: string;
  readonly names: string[] = [];
  /** For each name, where its value starts and ends. */
  places = new Int32Array(2048);

  constructor(source: string) {
    this.source = source;
  }

  push(name: string, valueStart: number, valueEnd: number): void {
    const at = 2 * this.names.length;
    if (at === this.places.length)
      this.places = new Int32Array(this.places.buffer.transfer(2 * this.places.byteLength));
    this.names.push(name);
    this.places[at] = valueStart;
    this.places[at + 1] = valueEnd;
  }

  valueAt(index: number): string {
    return this.source.slice(this.places[2 * index], this.places[2 * index + 1]);
  }
}

/** One tag's attributes. Names are asked for in lowercase. */
export class Attributes {
  declare count: number;
  // These are asked of every element, so they are at hand, as written.
  declare className: string;
  declare id: string;
  declare role: string;
  declare style: string;
  /** Whether it has none but a class, an id, a style and an address, as most tags do. */
  declare isOrdinary: boolean;
  declare private readonly store: AttributeStore;
  declare private readonly first: number;

  constructor(store: AttributeStore) {
    this.store = store;
    this.first = store.names.length;
    this.count = 0;
    this.className = this.id = this.role = this.style = "";
    this.isOrdinary = true;
  }

  add(name: string, valueStart: number, valueEnd: number): void {
    if (this.count === MAX_ATTRIBUTES) return;
    this.store.push(name, valueStart, valueEnd);
    this.count++;
    const isAtHand = name === "class" || name === "id" || name === "role" || name === "style";
    this.isOrdinary &&= name === "href" || (isAtHand && name !== "role");
    if (!isAtHand) return;
    // Of two with the same name, the first counts.
    const value = this.raw(name);
    if (name === "class") this.className = value.slice(0, CLASS_MAX_CHARS);
    else if (name === "id") this.id = value;
    else if (name === "role") this.role = value;
    else this.style = value;
  }

  has(name: string): boolean {
    return this.find(name) !== -1;
  }

  /** The value as written, or "" if there is none. */
  raw(name: string): string {
    const index = this.find(name);
    return index === -1 ? "" : this.store.valueAt(index);
  }

  get(name: string): string {
    return decodeValue(this.raw(name));
  }

  /** Whether two tags have the same attributes in the same order. */
  equals(other: Attributes): boolean {
    if (this.count !== other.count) return false;
    const { store } = this;
    for (let at = 0; at < this.count; at++) {
      const [own, others] = [this.first + at, other.first + at];
      if (store.names[own] !== store.names[others] || store.valueAt(own) !== store.valueAt(others))
        return false;
    }
    return true;
  }

  /** Gives the room of the latest tag's attributes back. */
  release(): void {
    if (this.count === 0) return;
    this.store.names.length = this.first;
    this.count = 0;
  }

  private find(name: string): number {
    const { names } = this.store;
    for (let at = this.first, end = at + this.count; at < end; at++)
      if (names[at] === name) return at;
    return -1;
  }
}

export function decodeValue(written: string): string {
  return written.includes("&") ? decodeHTMLAttribute(written) : written;
}

export const NO_ATTRIBUTES = new Attributes(new AttributeStore(""));
