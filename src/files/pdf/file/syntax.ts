// PDF's syntax for values: ISO 32000-2, section 7.3.

import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { PastBound } from "../../engine.ts";

export class Reference {
  readonly number: number;

  constructor(number: number) {
    this.number = number;
  }
}

export type Dictionary = Map<string, Value>;
/** A name (with its slash) or a keyword is a string, and a PDF string is bytes. */
export type Value = number | string | Uint8Array | Reference | Value[] | Dictionary | undefined;

/** What the parsers of one file may still read, together. */
export type Allowance = { bytes: number; values: number };

const MAX_DEPTH = 64;
const codes = (characters: string): Set<number | undefined> =>
  new Set(latin1fromString(characters));
const SPACE = codes("\0\t\n\f\r ");
const LINE_END = codes("\n\r");
const DELIMITER = codes("()<>[]{}/%");
const [PERCENT, OPEN, CLOSE, BACKSLASH, SLASH, LESS, GREATER] = latin1fromString("%()\\/<>");
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };

export function fromHex(digits: string): Uint8Array {
  const clean = digits.replace(/[^\da-f]/gi, "");
  return Uint8Array.fromHex(clean.length % 2 === 0 ? clean : `${clean}0`);
}

function unescape(_escape: string, octal?: string, other = ""): string {
  return octal ? String.fromCharCode(parseInt(octal, 8) & 0xff) : (ESCAPES[other] ?? other);
}

export class Parser {
  at: number;
  readonly #bytes: Uint8Array;
  readonly #allowance: Allowance;

  constructor(bytes: Uint8Array, at: number, allowance: Allowance) {
    this.#bytes = bytes;
    this.at = at;
    this.#allowance = allowance;
  }

  /** A number or a keyword, or one delimiter. Empty at the end. */
  token(): string {
    this.#skipSpace();
    const start = this.at;
    const first = this.#bytes[this.at++];
    if (first === LESS || first === GREATER) {
      if (this.#bytes[this.at] === first) this.at++;
    } else if (first === SLASH || !DELIMITER.has(first)) {
      this.#take((byte) => !SPACE.has(byte) && !DELIMITER.has(byte));
    }
    return latin1toString(this.#bytes.subarray(start, this.at));
  }

  /** Takes the next token only if it is this one. */
  accept(token: string): boolean {
    const start = this.at;
    if (this.token() === token) return true;
    this.at = start;
    return false;
  }

  value(depth = 0): Value {
    if (--this.#allowance.values < 0 || depth > MAX_DEPTH) throw new PastBound("memory");
    const token = this.token();
    if (token === "") throw new SyntaxError("The file ends inside a value.");
    if (token === "(") return this.#literalString();
    if (token === "<") return this.#hexString();
    if (token === "[") return this.#valuesUntil("]", depth);
    if (token === "<<") return this.#dictionary(depth);
    if (token === "null") return undefined;
    if (/^[-+.\d]/.test(token)) return this.#numberOrReference(Number(token));
    return token.replace(/#([\da-f]{2})/gi, (_, hex: string) => latin1toString(fromHex(hex)));
  }

  #take(belongs: (byte: number) => boolean): Uint8Array {
    const start = this.at;
    while (this.at < this.#bytes.length && belongs(this.#bytes[this.at]!)) this.at++;
    this.#allowance.bytes -= this.at - start + 1;
    if (this.#allowance.bytes < 0) throw new PastBound("computing");
    return this.#bytes.subarray(start, this.at);
  }

  #skipSpace(): void {
    this.#take((byte) => SPACE.has(byte));
    while (this.#bytes[this.at] === PERCENT) {
      this.#take((byte) => !LINE_END.has(byte));
      this.#take((byte) => SPACE.has(byte));
    }
  }

  #valuesUntil(end: string, depth: number): Value[] {
    const values: Value[] = [];
    while (!this.accept(end)) values.push(this.value(depth + 1));
    return values;
  }

  #dictionary(depth: number): Dictionary {
    const values = this.#valuesUntil(">>", depth);
    const dictionary: Dictionary = new Map();
    for (let at = 0; at < values.length; at++) {
      const key = values[at];
      if (typeof key === "string" && key.startsWith("/"))
        dictionary.set(key.slice(1), values[++at]);
    }
    return dictionary;
  }

  #numberOrReference(number: number): number | Reference {
    const start = this.at;
    if (/^\d+$/.test(this.token()) && this.token() === "R") return new Reference(number);
    this.at = start;
    return number;
  }

  #hexString(): Uint8Array {
    const digits = latin1toString(this.#take((byte) => byte !== GREATER));
    this.at++;
    return fromHex(digits);
  }

  #literalString(): Uint8Array {
    let open = 1;
    let isEscaped = false;
    const raw = this.#take((byte) => {
      if (!isEscaped && byte === OPEN) open++;
      if (!isEscaped && byte === CLOSE) open--;
      isEscaped = !isEscaped && byte === BACKSLASH;
      return open > 0;
    });
    this.at++;
    return latin1fromString(
      latin1toString(raw).replace(/\\(?:([0-7]{1,3})|\r\n?|\n|(.))/g, unescape),
    );
  }
}
