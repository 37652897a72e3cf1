// Puts symbols and raised digits into a Word 97-2003 file, where "5 µg" would read as "5 mg".
// A character may have only one byte there, so each sign is written as a letter that the text
// does not use, and put in its place once the engine has read the file.

import { isSymbolFont } from "../symbols.ts";
import { shownText } from "../text-styles.ts";
import { type Piece, operandOf, shortAt, valueOf } from "./word-records.ts";

/** sprmCSymbol, sprmCFSpec, sprmCIss and sprmCRgFtc0. */
const PROPERTY = { symbol: 0x6a09, special: 0x0855, position: 0x2a48, font: 0x4a4f };
const RAISED = 1;
/** These mean the same in one byte and in two. */
const [FIRST_STAND_IN, LAST_STAND_IN] = [0xbf, 0xff];
/** A longer raised text is no power. */
const RAISED_MAX_BYTES = 200;

export class Signs {
  /** Each sign, under the letter that stands in for it. */
  readonly byStandIn = new Map<string, string>();
  readonly #stream: Uint8Array;
  readonly #fonts: string[];
  /** At the first byte of each character, how many it has. */
  readonly #widths: Uint8Array;
  readonly #unused = new Set<number>();
  readonly #standIns = new Map<string, number>();

  constructor(stream: Uint8Array, pieces: Piece[], fonts: string[]) {
    this.#stream = stream;
    this.#fonts = fonts;
    this.#widths = new Uint8Array(stream.length);
    for (let code = FIRST_STAND_IN; code <= LAST_STAND_IN; code++) this.#unused.add(code);
    let at = 0;
    for (const { start, end, charBytes } of pieces) {
      for (at = Math.max(at, start); at < Math.min(end, stream.length); at += charBytes) {
        this.#widths[at] = charBytes;
        this.#unused.delete(this.#codeAt(at));
      }
    }
  }

  /** Changes the run from `start` to `end` in the stream, which has these properties. */
  spellOut(start: number, end: number, properties: Uint8Array): void {
    const symbol = operandOf(properties, PROPERTY.symbol);
    const font =
      this.#fonts[(symbol ? shortAt(symbol, 0) : valueOf(properties, PROPERTY.font)) ?? -1];
    const isRaised =
      valueOf(properties, PROPERTY.position) === RAISED && end - start <= RAISED_MAX_BYTES;
    if (!symbol && !isRaised && !isSymbolFont(font)) return;
    // An inserted symbol is a special character, with its code among the properties.
    if (symbol) operandOf(properties, PROPERTY.special)?.fill(0);

    for (let at = start; at < end; at++) {
      if (!this.#widths[at]) continue;
      const written = String.fromCharCode(this.#codeAt(at));
      const meant = symbol ? String.fromCharCode(shortAt(symbol, 2)) : written;
      const shown = shownText(meant, { font, isRaised });
      if (shown === written) continue;
      this.#stream.fill(0, at, at + this.#widths[at]!)[at] = this.#standInFor(shown);
    }
  }

  #codeAt(at: number): number {
    return this.#widths[at] === 1 ? this.#stream[at]! : shortAt(this.#stream, at);
  }

  /** A question mark, once no letter is left. */
  #standInFor(sign: string): number {
    const code = this.#standIns.get(sign) ?? this.#unused.values().next().value;
    if (code === undefined) return "?".charCodeAt(0);
    this.#unused.delete(code);
    this.#standIns.set(sign, code);
    this.byStandIn.set(String.fromCharCode(code), sign);
    return code;
  }
}
