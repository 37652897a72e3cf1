// htmlparser2's tokenizer, with shortcuts over the stretches in which its state cannot change.

import { Tokenizer, type TokenizerCallbacks } from "htmlparser2";

export type Callbacks = TokenizerCallbacks & {
  /** Takes over at the bracket of `<![`, which the library takes for CDATA wherever it stands. */
  onsection(start: number): void;
};

/** The members that are used here. Most are private, but only to the type checker. */
interface Internals extends Pick<Tokenizer, "reset" | "write" | "end" | "pause"> {
  cbs: Callbacks;
  buffer: string;
  index: number;
  sectionStart: number;
  recognizeSelfClosing: boolean;
  fastForwardTo(code: number): boolean;
  stateInTagName(code: number): void;
  stateInClosingTagName(code: number): void;
  stateInAttributeName(code: number): void;
  stateBeforeDeclaration(code: number): void;
}
const Library = Tokenizer as unknown as new (options: object, callbacks: Callbacks) => Internals;

const [HYPHEN, GREATER_THAN, BRACKET] = [0x2d, 0x3e, 0x5b];

export class QuickTokenizer extends Library {
  constructor(callbacks: Callbacks) {
    super({ decodeEntities: false }, callbacks);
  }

  /** A slice of the markup would be slower to step through than the whole. */
  read(html: string, start: number, isXml: boolean): void {
    this.reset();
    this.recognizeSelfClosing = isXml;
    this.index = this.sectionStart = start;
    this.write(html);
    this.end();
  }

  /** The library steps through texts and values in JavaScript, which is half of its time. */
  override fastForwardTo(code: number): boolean {
    const found = this.buffer.indexOf(String.fromCharCode(code), this.index + 1);
    this.index = found === -1 ? this.buffer.length - 1 : found;
    return found !== -1;
  }

  override stateInTagName(code: number): void {
    super.stateInTagName(this.afterLetters(code));
  }

  override stateInClosingTagName(code: number): void {
    super.stateInClosingTagName(this.afterLetters(code));
  }

  override stateInAttributeName(code: number): void {
    super.stateInAttributeName(this.afterLetters(code));
  }

  override stateBeforeDeclaration(code: number): void {
    if (code === BRACKET) this.cbs.onsection(this.index);
    else super.stateBeforeDeclaration(code);
  }

  /** Moves on to the first character that could end a name, and gives its code. */
  private afterLetters(first: number): number {
    const { buffer } = this;
    let { index } = this;
    let code = first;
    while ((code > GREATER_THAN || code === HYPHEN) && index + 1 < buffer.length)
      code = buffer.charCodeAt(++index);
    this.index = index;
    return code;
  }
}
