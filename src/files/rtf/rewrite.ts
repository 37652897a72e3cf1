// Writes an RTF file again for the engine, which would give hidden text, 10³ as 103 and "5 µg" as
// "5 mg", and would fill its memory with pictures.

import { latin1toString } from "@exodus/bytes/single-byte.js";
import { KIB } from "../../policy/limits.ts";
import type { Packed } from "../office/convert.ts";
import { isSymbolFont } from "../office/symbols.ts";
import { type TextFormat, shownText } from "../office/text-styles.ts";

/** A control word with its number, a byte in hex, a control symbol or a brace, or text. */
const TOKEN =
  /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|(\\[^]|[{}])|[^\\{}\r\n]{1,4096}/g;
const MAX_DEPTH = 200;
const OVERSHOOT_BYTES = 128 * KIB;
const INSTRUCTION_MAX_CHARS = 200;
const SYMBOL_FIELD = /^\s*SYMBOL (\d{1,5})[^"]*"([^"]+)"/;
const BOX_TYPE = 1;
/** A check box with this result is in its default state. */
const DEFAULT_RESULT = 25;

/** What a group's text is. A group that holds data is left out. */
type Destination = "text" | "fonts" | "definitions" | "instruction" | "data";
const DESTINATIONS = new Map<string, Destination>([
  ["fonttbl", "fonts"],
  ["stylesheet", "definitions"],
  ["listtable", "definitions"],
  ["fldinst", "instruction"],
  ...["pict", "objdata", "themedata", "datastore", "fontemb"].map(
    (word) => [word, "data"] as const,
  ),
]);

type Group = {
  destination: Destination;
  font: number | undefined;
  isHidden: boolean;
  isDeleted: boolean;
  isRaised: boolean;
  /** How many characters follow a Unicode one, for readers that do not know it. */
  fallbackChars: number;
};

const NEW_FIELD = { instruction: "", isBox: false, result: DEFAULT_RESULT, defaultResult: 0 };
const PLAIN = { font: undefined, isHidden: false, isDeleted: false, isRaised: false };

const asUnicode = (text: string): string =>
  text.replace(/[^]/g, (unit) => `\\u${(unit.charCodeAt(0) << 16) >> 16} `);

class Rewriter {
  /** With room for the token that passes the limit, and for the braces that are then open. */
  readonly bytes: Uint8Array;
  length = 0;
  readonly #outer: Group[] = [];
  #group: Group = { destination: "text", fallbackChars: 1, ...PLAIN };
  readonly #fonts = new Map<number | undefined, string>();
  #fallbackLeft = 0;
  #field = { ...NEW_FIELD };

  constructor(maxBytes: number) {
    this.bytes = new Uint8Array(maxBytes + OVERSHOOT_BYTES);
  }

  get depth(): number {
    return this.#outer.length;
  }

  open(): void {
    this.#write("{");
    this.#outer.push({ ...this.#group });
    this.#fallbackLeft = 0;
  }

  close(): void {
    this.#group = this.#outer.pop() ?? this.#group;
    this.#write("}");
    this.#fallbackLeft = 0;
  }

  /** `spelled` is how the file has it. Only text that changes is spelled anew. */
  text(text: string, spelled = text): void {
    const skipped = Math.min(this.#fallbackLeft, text.length);
    this.#fallbackLeft -= skipped;
    if (skipped === 0) this.#addText(text, spelled);
    else if (skipped < text.length) this.#addText(text.slice(skipped), text.slice(skipped));
  }

  /** Such as `\~`, a space that does not break. Only `\*` is no character. */
  symbol(spelled: string): void {
    if (spelled === "\\*") this.#write(spelled);
    else this.text(" ", spelled);
  }

  word(word: string, number: number | undefined): void {
    if (word === "u") {
      const character = String.fromCharCode(number ?? 0);
      this.#addText(character, asUnicode(character));
      this.#fallbackLeft = this.#group.fallbackChars;
    } else if (word === "uc") {
      this.#group.fallbackChars = number ?? 1;
    } else {
      this.#write(`\\${word}${number ?? ""} `);
      this.#obey(word, number);
    }
  }

  #obey(word: string, number = 1): void {
    const group = this.#group;
    if (group.destination === "data") return;
    group.destination = DESTINATIONS.get(word) ?? group.destination;
    // No fallback is passed on, so the engine must not skip one.
    if (word === "rtf") this.#write("\\uc0 ");
    else if (word === "plain") Object.assign(group, PLAIN);
    else if (word === "f") group.font = number;
    else if (word === "v") group.isHidden = number !== 0;
    else if (word === "deleted") group.isDeleted = number !== 0;
    else if (word === "super" || word === "up") group.isRaised = number !== 0;
    else if (word === "nosupersub" || word === "sub") group.isRaised = false;
    else this.#obeyInField(word, number);
  }

  #obeyInField(word: string, number: number): void {
    if (word === "field") this.#field = { ...NEW_FIELD };
    else if (word === "fftype") this.#field.isBox = number === BOX_TYPE;
    else if (word === "ffres") this.#field.result = number;
    else if (word === "ffdefres") this.#field.defaultResult = number;
    else if (word === "fldrslt") this.#addSignOfField();
  }

  /** Word leaves the result of these fields empty, and draws it from the instruction. */
  #addSignOfField(): void {
    const { instruction, isBox, result, defaultResult } = this.#field;
    const [, code, font] = SYMBOL_FIELD.exec(instruction) ?? [];
    let sign = code && shownText(String.fromCharCode(Number(code)), { font });
    if (isBox) sign = (result === DEFAULT_RESULT ? defaultResult : result) === 0 ? "☐" : "☒";
    if (!sign || this.#group.isHidden || this.#group.isDeleted) return;
    this.#write(asUnicode(sign));
    this.#group.destination = "data";
  }

  #addText(text: string, spelled: string): void {
    const { destination, font, isHidden, isDeleted, isRaised } = this.#group;
    const fontName = destination === "fonts" ? text.replace(";", "").trim() : undefined;
    if (isSymbolFont(fontName)) this.#fonts.set(font, fontName);
    if (destination === "instruction" && this.#field.instruction.length < INSTRUCTION_MAX_CHARS)
      this.#field.instruction += text;
    if (destination !== "text") return this.#write(spelled);
    if (isHidden || isDeleted) return;
    const format: TextFormat = { isRaised, font: this.#fonts.get(font) };
    const shown = shownText(text, format);
    this.#write(shown === text ? spelled : asUnicode(shown));
  }

  #write(part: string): void {
    if (this.#group.destination === "data") return;
    for (let at = 0; at < part.length; at++) this.bytes[this.length++] = part.charCodeAt(at);
  }
}

/** It ends soon after `maxBytes`. */
export function rewriteRtf(bytes: Uint8Array, maxBytes: number): Packed {
  const file = latin1toString(bytes);
  const rewriter = new Rewriter(maxBytes);
  // A byte order mark or blank lines can stand before the file.
  TOKEN.lastIndex = file.indexOf("{");
  let token;
  while ((token = TOKEN.exec(file)) && rewriter.length <= maxBytes && rewriter.depth <= MAX_DEPTH) {
    const [spelled, word, number, hex, symbol] = token;
    if (word === "bin") TOKEN.lastIndex += Math.max(Number(number ?? 0), 0);
    else if (word) rewriter.word(word, number === undefined ? undefined : Number(number));
    else if (hex) rewriter.text(String.fromCharCode(parseInt(hex, 16)), spelled);
    else if (symbol === "{") rewriter.open();
    else if (symbol === "}") rewriter.close();
    else if (symbol) rewriter.symbol(symbol);
    else rewriter.text(spelled);
  }
  // V8 keeps the text of the last match, which would stay in memory beside the engine.
  TOKEN.lastIndex = 0;
  TOKEN.test("{");
  while (rewriter.depth > 0) rewriter.close();
  return { bytes: rewriter.bytes.slice(0, rewriter.length), wasCut: token !== null };
}
