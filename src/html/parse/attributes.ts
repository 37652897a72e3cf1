import { decodeHTMLAttribute } from "entities/decode";
import { NameCache, interned } from "./names.ts";

/** Far above any real tag. It bounds the cost of a look-up. */
const MAX_ATTRIBUTES = 256;
/** The longest class list that still says something. It bounds every search in one. */
const CLASS_MAX_CHARS = 1000;

/** The usual attributes. None of them hides an element, opens another, or says what it is for. */
const ORDINARY = new Set(
  `class id style href target rel title aria-label src srcset sizes alt width height loading decoding
  type name value content tabindex dir lang xmlns viewbox fill d`.split(/\s+/),
);

/** Those that are asked of every element are kept at hand. */
const AT_HAND = new Set(["class", "id", "role", "style"]);

export type AttributeName = { name: string; isOrdinary: boolean; isAtHand: boolean };

function attributeNamed(written: string): AttributeName {
  const name = /[A-Z]/.test(written) ? interned(written.toLowerCase()) : written;
  return { name, isOrdinary: ORDINARY.has(name), isAtHand: AT_HAND.has(name) };
}

const NAMES = new NameCache(attributeNamed);

export function attributeNameAt(html: string, start: number, end: number): AttributeName {
  return NAMES.at(html, start, end);
}

type Attribute = { name: string; value: string; next: Attribute | undefined };

/** One tag's attributes. Names are asked for in lowercase. */
export class Attributes {
  declare count: number;
  // These are asked of every element, so they are at hand, as written.
  declare className: string;
  declare id: string;
  declare role: string;
  declare style: string;
  /** Whether it has only the usual ones, as most tags do. */
  declare isOrdinary: boolean;
  declare private first: Attribute | undefined;
  declare private last: Attribute | undefined;

  constructor() {
    this.first = this.last = undefined;
    this.count = 0;
    this.className = this.id = this.role = this.style = "";
    this.isOrdinary = true;
  }

  add({ name, isOrdinary, isAtHand }: AttributeName, value: string): void {
    if (this.count === MAX_ATTRIBUTES) return;
    const attribute: Attribute = { name, value, next: undefined };
    if (this.last) this.last.next = attribute;
    else this.first = attribute;
    this.last = attribute;
    this.count++;
    this.isOrdinary &&= isOrdinary;
    // Of two with the same name, the first counts.
    if (!isAtHand || this.find(name) !== attribute) return;
    if (name === "class") this.className = value.slice(0, CLASS_MAX_CHARS);
    else if (name === "id") this.id = value;
    else if (name === "role") this.role = value;
    else this.style = value;
  }

  has(name: string): boolean {
    return this.find(name) !== undefined;
  }

  /** The value as written, or "" if there is none. */
  raw(name: string): string {
    return this.find(name)?.value ?? "";
  }

  get(name: string): string {
    return decodeValue(this.raw(name));
  }

  /** Whether two tags have the same attributes in the same order. */
  equals(other: Attributes): boolean {
    if (this.count !== other.count) return false;
    for (let own = this.first, its = other.first; own && its; own = own.next, its = its.next) {
      if (own.name !== its.name || own.value !== its.value) return false;
    }
    return true;
  }

  private find(name: string): Attribute | undefined {
    let attribute = this.first;
    while (attribute && attribute.name !== name) attribute = attribute.next;
    return attribute;
  }
}

export function decodeValue(written: string): string {
  return written.includes("&") ? decodeHTMLAttribute(written) : written;
}

export const NO_ATTRIBUTES = new Attributes();
