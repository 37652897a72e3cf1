import { TEXT_MAX_CHARS } from "../policy/limits.ts";
import { cutTo, piecesOf } from "./clean-text.ts";

/** Where a heading stands in the text. Plain text has no other mark of it. */
export type Heading = { level: number; title: string; start: number; end: number };

/** The ids of the block that starts here. Of two with the same id, the first counts. */
export type Anchor = { ids: string[]; start: number };

export type Written = {
  text: string;
  headings: Heading[];
  anchors: Anchor[];
  /** Whether the text passed its limit. */
  wasCut: boolean;
};

/** Lists and quotes that nest deeper are written at this depth. */
const MAX_NESTING = 12;

/** A list item or a quote: what stands before its first line, and before the others. */
type Holder = { marker: string; indent: string; isStarted: boolean; isTight: boolean };

/** Gathers the pieces of a text, each indented for the items and quotes around it. */
export class Output {
  readonly headings: Heading[] = [];
  readonly anchors: Anchor[] = [];
  length = 0;
  readonly #parts: string[] = [];
  readonly #holders: Holder[] = [];
  readonly #waitingIds: string[][] = [];

  get isFull(): boolean {
    return this.length > TEXT_MAX_CHARS;
  }

  /** These names point to the next piece. */
  name(ids: string[] | undefined): void {
    if (ids) this.#waitingIds.push(ids);
  }

  /** Writes inside an item or a quote. One that is tight follows without a blank line. */
  within({ marker, indent, isTight }: Omit<Holder, "isStarted">, write: () => void): void {
    // Past the limit, the innermost one takes the place of the one around it.
    const replaced = this.#holders.length === MAX_NESTING ? this.#holders.pop() : undefined;
    this.#holders.push({ marker, indent, isTight, isStarted: false });
    write();
    this.#holders.pop();
    if (replaced) this.#holders.push(replaced);
  }

  /** Adds a piece after a blank line, or on the next line, and returns where it starts. */
  add(text: string, continues = false): number {
    if (text === "" || this.isFull) return this.length;
    if (this.#holders.length > 0) return this.#addIndented(text, continues);
    const start = this.#startAfter(continues ? "\n" : "\n\n");
    this.#push(text);
    return start;
  }

  finish(): Written {
    const text = cutTo(this.#parts.join(""), TEXT_MAX_CHARS);
    return {
      text,
      headings: this.headings.filter(({ end }) => end <= text.length),
      anchors: this.anchors.filter(({ start }) => start < text.length),
      wasCut: this.isFull,
    };
  }

  #startAfter(gap: string): number {
    if (this.length > 0) this.#push(gap);
    if (this.#waitingIds.length > 0) this.#placeIds();
    return this.length;
  }

  #placeIds(): void {
    for (const ids of this.#waitingIds.splice(0)) this.anchors.push({ ids, start: this.length });
  }

  #addIndented(text: string, continues: boolean): number {
    let startedIndent = "";
    let markers = "";
    let indent = "";
    const isTight = continues || this.#holders.find(({ isStarted }) => !isStarted)?.isTight;
    for (const holder of this.#holders) {
      if (holder.isStarted) startedIndent += holder.indent;
      else markers += holder.marker;
      indent += holder.indent;
      holder.isStarted = true;
    }
    const start = this.#startAfter(isTight ? "\n" : `\n${startedIndent.trimEnd()}\n`);
    this.#push(startedIndent + markers);
    if (indent === "" || !text.includes("\n")) this.#push(text);
    else this.#pushLines(text, indent);
    return start;
  }

  /** Indenting multiplies the length of a text with short lines, so it stops at the limit. */
  #pushLines(text: string, indent: string): void {
    for (const piece of piecesOf(text)) {
      if (!this.isFull) this.#push(piece.split("\n").join(`\n${indent}`));
    }
  }

  #push(part: string): void {
    this.#parts.push(part);
    this.length += part.length;
  }
}
