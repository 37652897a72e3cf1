import { cleanLabel, inPieces, withoutInvisible } from "./clean-text.ts";
import { gridOf } from "./grid.ts";
import { Markdown } from "./markdown.ts";
import { BOLD, type Block, type Cell, type Document, type ListItem, textRun } from "./model.ts";
import { Output, type Written } from "./output.ts";
import { PLAIN_TEXT, wordsOf } from "./plain-text.ts";
import type { Syntax } from "./syntax.ts";
import { Targets } from "./targets.ts";
import { addVerbatim } from "./verbatim.ts";

export const FORMATS = ["markdown", "text"] as const;
export type Format = (typeof FORMATS)[number];

export type WriteOptions = {
  format: Format;
  /** False leaves a link's text without its target, or leaves images out. */
  links?: boolean;
  images?: boolean;
};

/** The highest number that Markdown takes for an item's. */
const MAX_ITEM_NUMBER = 999_999_999;

function cleanCode(text: string): string {
  const clean = withoutInvisible(text.toWellFormed());
  const code = clean.includes("\r")
    ? inPieces(clean, (piece) => piece.replace(/\r\n?/g, "\n"))
    : clean;
  const firstLine = code.lastIndexOf("\n", code.search(/\S/)) + 1;
  return code.slice(firstLine).trimEnd();
}

function withLead(marker: number | string, blocks: Block[]): Block[] {
  const lead = textRun(typeof marker === "number" ? `${marker}. ` : `${marker} `);
  const [first, ...rest] = blocks;
  return first?.kind === "paragraph"
    ? [{ ...first, runs: [lead, ...first.runs] }, ...rest]
    : [{ kind: "paragraph", runs: [lead] }, ...blocks];
}

/** Markdown has only bullets and numbers, so any other marker becomes the start of its item's text. */
function withPlainMarker({ marker, blocks }: ListItem): { number?: number; blocks: Block[] } {
  if (marker === undefined) return { blocks };
  const isPlain = typeof marker === "number" && marker >= 0 && marker <= MAX_ITEM_NUMBER;
  return isPlain ? { number: Math.floor(marker), blocks } : { blocks: withLead(marker, blocks) };
}

/** A cell has no room for structure, so it takes the blocks inside its quotes and lists. */
function leavesOf(blocks: Block[]): Block[] {
  return blocks.flatMap((block) => {
    if (block.kind === "quote") return leavesOf(block.blocks);
    if (block.kind === "list")
      return block.items.flatMap(({ marker, blocks: inner }) =>
        leavesOf(marker === undefined ? inner : withLead(marker, inner)),
      );
    return block;
  });
}

class Writer {
  readonly output = new Output();
  readonly #syntax: Syntax;

  constructor(syntax: Syntax) {
    this.#syntax = syntax;
  }

  addAll(blocks: Block[], isInItem = false): void {
    for (const block of blocks) {
      if (this.output.isFull) return;
      this.output.name(block.ids);
      this.#add(block, isInItem);
    }
  }

  #add(block: Block, isInItem: boolean): void {
    const syntax = this.#syntax;
    const { output } = this;
    switch (block.kind) {
      case "paragraph":
        return void output.add(syntax.paragraph(syntax.inline(block.runs)));
      case "label":
        return void output.add(syntax.paragraph(syntax.label(block.runs)));
      case "heading":
        return this.#addHeading(block);
      case "code": {
        const code = cleanCode(block.text);
        return void output.add(code && syntax.code(code, block.language));
      }
      case "list":
        return this.#addList(block.items, isInItem);
      case "quote": {
        const holder = { marker: syntax.quote, indent: syntax.quote, isTight: false };
        return output.within(holder, () => this.addAll(block.blocks));
      }
      case "table":
        return this.#addTable(block.rows);
      case "rule":
        return void output.add("---");
      case "verbatim":
        return addVerbatim(output, block.text, block.isMarkdown);
    }
  }

  #addHeading(heading: Block & { kind: "heading" }): void {
    const { output } = this;
    const text = this.#syntax.inline(heading.runs, BOLD).replaceAll("\n", " ");
    if (text === "") return;
    const level = Math.min(Math.max(Math.round(heading.level), 1), 6);
    const start = output.add(this.#syntax.heading(level, text));
    const title = cleanLabel(wordsOf(heading.runs));
    output.headings.push({ level, title, start, end: output.length });
  }

  #addList(items: ListItem[], isSublist: boolean): void {
    const lengthBefore = this.output.length;
    for (const item of items) {
      const { number, blocks } = withPlainMarker(item);
      const marker = number === undefined ? this.#syntax.bullet : `${number}. `;
      // Only a list that starts at one may follow a paragraph without a blank line.
      const isTight = this.output.length > lengthBefore || (isSublist && (number ?? 1) === 1);
      const holder = { marker, indent: " ".repeat(marker.length), isTight };
      this.output.within(holder, () => this.addAll(blocks, true));
    }
  }

  #addTable(rows: Cell[][]): void {
    const syntax = this.#syntax;
    const grid = gridOf(rows, (cell, row) =>
      syntax.cell(this.#linesOf(cell, row === 0 ? BOLD : 0).join("\n")),
    );
    syntax.rows(grid.map(({ texts }) => texts)).forEach((line, row) => {
      for (const cell of grid[row]!.cells) this.#nameAll(cell);
      this.output.add(line, row > 0);
    });
  }

  #nameAll({ blocks }: Cell): void {
    for (const block of blocks) {
      this.output.name(block.ids);
      if (block.kind === "table") for (const cell of block.rows.flat()) this.#nameAll(cell);
    }
  }

  #linesOf({ blocks }: Cell, ignoredStyles: number): string[] {
    const syntax = this.#syntax;
    const lines = leavesOf(blocks).flatMap((block) => {
      if ("runs" in block) return syntax.inline(block.runs, ignoredStyles);
      if (block.kind === "table") return this.#innerRows(block.rows, ignoredStyles);
      const code = "text" in block ? cleanCode(block.text) : "";
      return code && syntax.codeInCell(code);
    });
    return lines.filter(Boolean);
  }

  /** A table inside a cell has a line for each row. A dash keeps the place of an empty cell. */
  #innerRows(rows: Cell[][], ignoredStyles: number): string[] {
    const grid = gridOf(rows, (cell) => this.#linesOf(cell, ignoredStyles).join("\n"));
    return grid.map(({ texts }) => {
      const cells = texts.slice(0, texts.findLastIndex(Boolean) + 1);
      return cells.map((text) => text || "–").join(" / ");
    });
  }
}

/** Writes the document that stands at `url` as Markdown or as plain text. */
export function write(
  { blocks, base }: Pick<Document, "blocks" | "base">,
  url: URL,
  { format, links = true, images = true }: WriteOptions,
): Written {
  const writer = new Writer(
    format === "text" ? PLAIN_TEXT : new Markdown(new Targets(url, base), { links, images }),
  );
  writer.addAll(blocks);
  return writer.output.finish();
}
