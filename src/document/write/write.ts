import { TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { type CappedText, capText } from "../clean-text.ts";
import type { Format, Heading } from "../model.ts";
import type { Block, Box } from "../../html/blocks.ts";
import { listOf, numberOf } from "../../html/structure.ts";
import { BOLD, CODE } from "../../html/tags.ts";
import { type Unit, outerHolder } from "../../html/units.ts";
import { escapeLineStarts, fenceFor } from "./escape.ts";
import { InlineWriter } from "./inline.ts";
import { writeTable } from "./table.ts";

/** Lists and quotes that nest deeper are written at this depth. */
const MAX_NESTING = 12;
/** Half of the text may be link targets. After that, links keep only their words. */
const TARGETS_MAX_CHARS = TEXT_MAX_CHARS / 2;

const isItem = (box: Box | undefined): boolean => box?.tag.name === "li";

/** The list items and quotes around a block, from the outside in. */
function nestingOf(holder: Box | undefined): Box[] {
  const nesting: Box[] = [];
  for (let box = holder; box; box = outerHolder(box)) {
    if (!box.cell) nesting.push(box);
  }
  return nesting.toReversed().toSpliced(MAX_NESTING - 1, nesting.length - MAX_NESTING);
}

/** Inline code with line breaks, and nothing else, is a code block too. */
function isCodeBlock({ pre, runs, text }: Block): boolean {
  return (
    pre !== undefined ||
    (runs.every(({ style, kind }) => style & CODE && kind === "text") && text.includes("\n"))
  );
}

function codeBlock({ text, pre }: Block, format: Format): string {
  const firstLine = text.lastIndexOf("\n", text.search(/\S/)) + 1;
  const code = text.slice(firstLine).trimEnd();
  if (format === "text") return code;
  const fence = fenceFor(code, 3);
  return `${fence}${pre?.language ?? ""}\n${code}\n${fence}`;
}

export class Writer {
  readonly parts: string[] = [];
  readonly headings: Heading[] = [];
  length = 0;
  readonly #format: Format;
  readonly #inline: InlineWriter;
  #lastNesting: Box[] = [];

  constructor(format: Format, base: string) {
    this.#format = format;
    this.#inline = new InlineWriter(format, base, TARGETS_MAX_CHARS);
  }

  addUnit({ table, blocks }: Unit): void {
    if (table)
      return this.#add(writeTable(table, blocks, this.#inline, this.#format), table.box.holder);
    for (const block of blocks) {
      if (isCodeBlock(block)) this.#add(codeBlock(block, this.#format), block.holder);
      else if (block.headingLevel > 0 && block.text !== "") this.#addHeading(block);
      else this.#addParagraph(block);
    }
  }

  #addParagraph(block: Block): void {
    const text = this.#inline.write(block);
    this.#add(this.#format === "markdown" ? escapeLineStarts(text) : text, block.holder);
  }

  #addHeading(block: Block): void {
    const level = block.headingLevel;
    const text = this.#inline.write(block, BOLD).replaceAll("\n", " ");
    if (text === "") return;
    const line =
      this.#format === "markdown"
        ? `${"#".repeat(level)} ${text.replace(/ (#+)$/, " \\$1")}`
        : text;
    this.#add(line, block.holder);
    this.headings.push({ level, start: this.length - this.parts.at(-1)!.length, end: this.length });
  }

  #marker(box: Box): string {
    const number = numberOf(box);
    if (number !== undefined) return `${number}. `;
    if (this.#format === "text") return "";
    return isItem(box) ? "- " : "> ";
  }

  /** What stands before the lines of a box after its first. */
  #indent(box: Box): string {
    return isItem(box) ? " ".repeat(this.#marker(box).length) : this.#marker(box);
  }

  #add(body: string, holder: Box | undefined): void {
    if (body === "" || this.length > TEXT_MAX_CHARS) return;
    const nesting = nestingOf(holder);
    const before = this.#lastNesting;
    this.#lastNesting = nesting;
    let shared = 0;
    while (shared < nesting.length && nesting[shared] === before[shared]) shared++;

    const indents = nesting.map((box) => this.#indent(box));
    const sharedIndent = indents.slice(0, shared).join("");
    const [opened, ended] = [nesting[shared], before[shared]];
    const isNextItem = isItem(opened) && isItem(ended) && listOf(opened!) === listOf(ended!);
    // Only a list that starts at one may follow a paragraph without a blank line.
    const isSublist =
      isItem(opened) && isItem(nesting[shared - 1]) && (numberOf(opened!) ?? 1) === 1;
    if (this.length > 0)
      this.#push(isNextItem || isSublist ? "\n" : `\n${sharedIndent.trimEnd()}\n`);

    const markers = nesting.slice(shared).map((box) => this.#marker(box));
    const indent = indents.join("");
    // Indenting multiplies the length of a text with short lines, so it is cut first.
    const fitting =
      indent === "" ? body : body.split("\n", TEXT_MAX_CHARS / indent.length).join(`\n${indent}`);
    this.#push(sharedIndent + markers.join("") + fitting);
  }

  #push(part: string): void {
    this.parts.push(part);
    this.length += part.length;
  }
}

export function writeUnits(units: Unit[], format: Format, base: string): CappedText {
  const writer = new Writer(format, base);
  for (const unit of units) {
    if (writer.length > TEXT_MAX_CHARS) break;
    writer.addUnit(unit);
  }
  return capText(writer.parts.join(""), writer.headings);
}
