// Markup's syntax is all ASCII, and most of a page is nothing else. So UTF-8 is stepped through with
// one character for each byte, and only the texts and values that hold other characters are decoded.

/** A `Buffer`. A project that installs the package may not have Node.js's types. */
type Utf8Bytes = {
  toString(encoding: "latin1" | "utf8", start?: number, end?: number): string;
  includes(text: string): boolean;
};
export type Markup = string | Utf8Bytes;

export type MarkupView = {
  /** What the tokenizer steps through. */
  html: string;
  bytes: Utf8Bytes;
  /** From the latest piece up to here, `html` needs no decoding. */
  plainUntil: number;
};

/** While one `Buffer` lives, a full garbage collection leaves the tokenizer's compiled code alone. */
const NO_BYTES: Utf8Bytes = Buffer.alloc(0);
const NOT_ASCII = /[\x80-\xff]/g;

export function viewOf(markup: Markup): MarkupView {
  return typeof markup === "string"
    ? { html: markup, bytes: NO_BYTES, plainUntil: markup.length }
    : { html: markup.toString("latin1"), bytes: markup, plainUntil: -1 };
}

/** The text between two places of `html`. Pieces must be taken in their order. */
export function pieceOf(view: MarkupView, start: number, end: number): string {
  if (view.plainUntil < start) {
    NOT_ASCII.lastIndex = start;
    view.plainUntil = NOT_ASCII.test(view.html) ? NOT_ASCII.lastIndex - 1 : view.html.length;
  }
  return end <= view.plainUntil
    ? view.html.slice(start, end)
    : view.bytes.toString("utf8", start, end);
}
