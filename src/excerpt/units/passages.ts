// Cuts a text into the passages that are ranked. They follow each other without a gap.

import type { Heading } from "../../document/output.ts";
import {
  type CodeBlock,
  type Label,
  type Range,
  type TableRange,
  codeBlocksOf,
  labelsOf,
  markdownTablesOf,
  nextMatch,
  tabbedTablesOf,
} from "./structure.ts";
import { safeEnd } from "../window.ts";

export type Passage = Range & {
  /** A term is a line in bold, and a label another short line that names what follows it. */
  kind: "heading" | "term" | "label" | "prose" | "header" | "row";
  /** Its place among the passages. */
  index: number;
  /** The headings that it stands under, from the top down. */
  headings: Passage[];
  /** The terms or labels between the last of those and itself. */
  labels: Passage[];
  table?: Table;
  /** All the passages that a long row was cut into, this one among them. */
  wholeRow?: Passage[];
  /** What it needs before and after it to be read alone: a code block's fences, or a table's header. */
  opening: string;
  closing: string;
};

export type Table = {
  /** The lines around it that say what it holds, and in which unit. */
  caption: Passage[];
  header: Passage;
  rows: Passage[];
};

export type Cutting = {
  /** The most characters in a passage, and the fewest that are worth a passage of their own. */
  maxChars: number;
  minChars: number;
  /** A passage starts here, wherever it is. */
  cutAt: number;
  /** Where a CSV file's header row ends, or 0. That row is the first passage. */
  headerEnd: number;
  hasTabbedTables: boolean;
};

type Landmark =
  | (Range & { kind: "heading"; level: number })
  | Label
  | (TableRange & { kind: "table" });

/** Of each kind. It bounds time and memory, and what lies past it is read as prose. */
const MAX_LANDMARKS = 10_000;
/** A heading that was never closed can hold the whole page, and is searched as prose. */
const HEADING_MAX_CHARS = 480;
/** Several terms can share a definition. */
const MAX_LABELS = 4;
/** A longer row is a text in its own right, and can come in part. */
const MAX_ROW_PIECES = 12;
const CAPTION_MAX_CHARS = 400;
/** "Table 3:", or a unit in brackets. */
const CAPTION_BELOW = /^[*_]{0,3}(?:\p{L}{1,12}\.? [\dIVX][\d.-]{0,6}[.:]|\()/u;
/** From the best place to cut to the worst. A paragraph that starts in bold opens a new subject. */
const BREAKS = [["\n\n**"], ["\n\n"], ["\n"], [". ", "! ", "? ", "。", "！", "？"], [" "]];
/** A cut falls after the punctuation or the line breaks of its mark. */
const MARK_MAX_CHARS = 2;
const NOT_BLANK = /[^\r\n]|$/g;

/** Gives the code block around each place, if asked in the order of the text. */
function codeFinder(text: string): (index: number) => CodeBlock | undefined {
  const blocks = codeBlocksOf(text);
  let current = blocks.next().value;
  return (index) => {
    while (current && current.end <= index) current = blocks.next().value;
    return current && current.start <= index ? current : undefined;
  };
}

function landmarksOf(text: string, headings: Heading[], { hasTabbedTables }: Cutting): Landmark[] {
  const titles = headings.values().filter(({ start, end }) => end - start <= HEADING_MAX_CHARS);
  const tables = hasTabbedTables ? tabbedTablesOf(text) : markdownTablesOf(text);
  const kinds: Array<IteratorObject<Landmark>> = [
    titles.map((heading) => ({ ...heading, kind: "heading" })),
    tables.map((table) => ({ ...table, kind: "table" })),
    labelsOf(text),
  ];
  const codeAt = codeFinder(text);
  return kinds
    .flatMap((landmarks) => landmarks.take(MAX_LANDMARKS).toArray())
    .toSorted((one, other) => one.start - other.start)
    .filter(({ start }) => !codeAt(start));
}

class Cutter {
  readonly passages: Passage[] = [];
  readonly #text: string;
  readonly #cutting: Cutting;
  readonly #codeAt: (index: number) => CodeBlock | undefined;
  readonly #levels = new Map<Passage, number>();
  #headings: Passage[] = [];
  #labels: Passage[] = [];
  #at = 0;

  constructor(text: string, cutting: Cutting) {
    this.#text = text;
    this.#cutting = cutting;
    this.#codeAt = codeFinder(text);
    if (cutting.headerEnd > 0) this.#add("header", cutting.headerEnd);
  }

  addLandmark(landmark: Landmark): void {
    if (landmark.start < this.#at) return;
    if (landmark.kind === "table") return this.#addTable(landmark);
    // A short line inside a definition, such as "Note" or "Example", does not end it.
    if (landmark.kind === "label" && this.#labels.at(-1)?.kind === "term") return;
    this.addProse(landmark.start);
    if (landmark.kind === "heading") this.#addHeading(landmark);
    else this.#addLabel(landmark);
  }

  addProse(limit: number): Passage[] {
    const first = this.passages.length;
    while (this.#at < limit) {
      const opening = this.#codeAt(this.#at)?.opening ?? "";
      const passage = this.#add("prose", this.#breakBefore(limit));
      passage.opening = opening;
      passage.closing = this.#codeAt(passage.end)?.closing ?? "";
    }
    return this.passages.slice(first);
  }

  #addHeading({ level, end }: Range & { level: number }): void {
    this.#headings = this.#headings.filter((outer) => this.#levels.get(outer)! < level);
    this.#labels = [];
    const heading = this.#add("heading", end);
    this.#levels.set(heading, level);
    this.#headings = [...this.#headings, heading];
  }

  #addLabel({ kind, end }: Label): void {
    const followsLabel = this.passages.at(-1) === this.#labels.at(-1);
    const above = followsLabel ? this.#labels.slice(1 - MAX_LABELS) : [];
    this.#labels = [];
    this.#labels = [...above, this.#add(kind, end)];
  }

  #addTable({ start, rowsStart, end }: TableRange): void {
    const caption = this.#addCaptionAbove(start);
    const header = this.#add("header", Math.min(rowsStart, end));
    const table: Table = { caption, header, rows: [] };
    const opening = this.#text.slice(start, rowsStart);
    while (this.#at < end) {
      const lineEnd = this.#text.indexOf("\n", this.#at + this.#cutting.minChars);
      const rowEnd = lineEnd < 0 ? end : Math.min(lineEnd, end);
      const pieces: Passage[] = [];
      while (this.#at < rowEnd) pieces.push(this.#add("row", this.#breakBefore(rowEnd)));
      const wholeRow = pieces.length <= MAX_ROW_PIECES ? pieces : undefined;
      for (const piece of pieces)
        table.rows.push(Object.assign(piece, { table, opening, wholeRow }));
    }
    caption.push(...this.#addCaptionBelow());
  }

  #addCaptionBelow(): Passage[] {
    const below = this.#text.slice(this.#at, this.#at + CAPTION_MAX_CHARS);
    const length = below.indexOf("\n\n");
    // Right above another table, it belongs to that one.
    if (length < 0 || !CAPTION_BELOW.test(below) || below[length + 2] === "|") return [];
    return this.addProse(this.#at + length);
  }

  /** Adds the prose up to a table, and gives its last paragraph, or the last sentence of a long one. */
  #addCaptionAbove(tableStart: number): Passage[] {
    const limit = Math.max(this.#at, tableStart - CAPTION_MAX_CHARS);
    const above = this.#text.slice(limit, tableStart).trimEnd();
    if (limit > this.#at) {
      const paragraph = above.lastIndexOf("\n\n");
      const cut = paragraph >= 0 ? paragraph : above.lastIndexOf(". ");
      this.addProse(cut < 0 ? tableStart : limit + cut + 2);
    }
    return this.addProse(tableStart);
  }

  #breakBefore(end: number): number {
    const { maxChars, cutAt } = this.#cutting;
    const start = this.#at;
    const limit = start < cutAt ? Math.min(cutAt, end) : end;
    if (limit - start <= maxChars) return limit;
    const candidate = this.#text.slice(start, start + maxChars);
    for (const marks of BREAKS) {
      const cuts = marks.map(
        (mark) => candidate.lastIndexOf(mark) + Math.min(mark.length, MARK_MAX_CHARS),
      );
      const cut = Math.max(...cuts);
      if (cut > maxChars / 4) return start + cut;
    }
    return safeEnd(this.#text, start, start + maxChars);
  }

  /** A passage takes the line breaks after it. */
  #add(kind: Passage["kind"], textEnd: number): Passage {
    const passage = {
      kind,
      index: this.passages.length,
      start: this.#at,
      end: nextMatch(NOT_BLANK, this.#text, textEnd),
      headings: this.#headings,
      labels: this.#labels,
      opening: "",
      closing: "",
    };
    this.passages.push(passage);
    this.#at = passage.end;
    return passage;
  }
}

export function passagesOf(text: string, headings: Heading[], cutting: Cutting): Passage[] {
  const cutter = new Cutter(text, cutting);
  for (const landmark of landmarksOf(text, headings, cutting)) cutter.addLandmark(landmark);
  cutter.addProse(text.length);
  return cutter.passages;
}

export function isTitle({ kind }: Passage): boolean {
  return kind === "heading" || kind === "term" || kind === "label";
}
