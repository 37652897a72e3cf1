// Cuts a style sheet at its braces, piece by piece, and leaves its comments out.

export type CssSink = {
  text(text: string, isString: boolean): void;
  open(): void;
  close(): void;
};

const MARKS = /[{}"']|\/(?:\*|$)/g;
const STRING_ENDS = { '"': /\\[^]?|["\n]/g, "'": /\\[^]?|['\n]/g };

export class CssPieces {
  readonly #sink: CssSink;
  #inside: "comment" | '"' | "'" | undefined;
  /** A last character whose meaning depends on the next. */
  #carried = "";

  constructor(sink: CssSink) {
    this.#sink = sink;
  }

  write(piece: string): void {
    const css = this.#carried + piece;
    this.#carried = "";
    for (let at = 0; at < css.length;) {
      if (this.#inside === undefined) at = this.#readCode(css, at);
      else if (this.#inside === "comment") at = this.#readComment(css, at);
      else at = this.#readString(css, at, this.#inside);
    }
  }

  end(): void {
    this.#carried = "";
    this.#inside = undefined;
  }

  /** This and the other readers return the place after what they read. */
  #readCode(css: string, from: number): number {
    MARKS.lastIndex = from;
    if (!MARKS.test(css)) {
      this.#sink.text(css.slice(from), false);
      return css.length;
    }
    const next = MARKS.lastIndex;
    const mark = css[next - 1];
    this.#sink.text(css.slice(from, next - (mark === "*" ? 2 : 1)), false);
    if (mark === "{") this.#sink.open();
    else if (mark === "}") this.#sink.close();
    else if (mark === "*") this.#inside = "comment";
    else if (mark === '"' || mark === "'") this.#sink.text((this.#inside = mark), true);
    else this.#carried = "/";
    return next;
  }

  #readComment(css: string, from: number): number {
    const end = css.indexOf("*/", from);
    if (end !== -1) this.#inside = undefined;
    else if (css.endsWith("*")) this.#carried = "*";
    return end === -1 ? css.length : end + 2;
  }

  #readString(css: string, from: number, quote: '"' | "'"): number {
    const ends = STRING_ENDS[quote];
    ends.lastIndex = from;
    let end = ends.exec(css);
    while (end && end[0].length > 1) end = ends.exec(css);
    const next = end ? ends.lastIndex : css.length;
    if (end?.[0] === "\\") this.#carried = "\\";
    else if (end) this.#inside = undefined;
    this.#sink.text(css.slice(from, next - this.#carried.length), true);
    return next;
  }
}
