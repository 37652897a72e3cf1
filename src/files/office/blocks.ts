// From the engine's document to ours.

import type * as engine from "../../../engines/office.js";
import {
  BOLD,
  type Block,
  CODE,
  type Cell,
  ITALIC,
  type Link,
  type Run,
  STRUCK,
  SUPERSCRIPT,
  textRun,
} from "../../document/model.ts";
import { markerOf } from "../../html/blocks/markers.ts";

/** As HTML names them. */
const LIST_TYPES = {
  decimal: "1",
  lowerAlpha: "a",
  upperAlpha: "A",
  lowerRoman: "i",
  upperRoman: "I",
};

function styleOf({ bold, italic, strike, code }: Partial<engine.Style> = {}): number {
  return (bold ? BOLD : 0) | (italic ? ITALIC : 0) | (strike ? STRUCK : 0) | (code ? CODE : 0);
}

const isFilled = ({ blocks }: Cell): boolean => blocks.length > 0;

/** The lines above a sheet's table are its title, and would otherwise be taken for its header. */
export function withTitleApart(rows: Cell[][]): Block[] {
  const header = rows.findIndex((row) => row.filter(isFilled).length > 1);
  const above = rows.slice(0, Math.max(header, 0)).flat();
  if (above.some(({ rowspan = 1 }) => rowspan > 1)) return [{ kind: "table", rows }];
  return [
    ...above.flatMap(({ blocks }) => blocks),
    { kind: "table", rows: rows.slice(Math.max(header, 0)) },
  ];
}

class Converter {
  readonly #noteNumbers: Map<string, number>;
  readonly #mendText: (text: string) => string;

  constructor(notes: engine.Note[], mendText: (text: string) => string) {
    this.#mendText = mendText;
    this.#noteNumbers = new Map(notes.map(({ id }, at) => [id, at + 1]));
  }

  blocks(blocks: engine.Block[] = []): Block[] {
    return blocks.flatMap((block) => this.#block(block));
  }

  #block({
    kind,
    level = 1,
    content = [],
    list,
    table,
    blocks,
    text = "",
    lang = "",
  }: engine.Block): Block | Block[] {
    const ids = content.flatMap(({ anchor }) => anchor ?? []);
    const named = ids.length > 0 ? { ids } : undefined;
    switch (kind) {
      case "heading":
        return { kind, level, runs: this.#runs(content), ...named };
      case "paragraph":
        return { kind, runs: this.#runs(content), ...named };
      case "list":
        return this.#list(list!);
      case "table":
        return this.#table(table!);
      case "blockQuote":
        return { kind: "quote", blocks: this.blocks(blocks) };
      case "codeBlock":
        return { kind: "code", text: this.#mendText(text), language: lang };
      case "math":
        return { kind: "paragraph", runs: [{ ...textRun(text), kind: "formula" }] };
      case "rule":
        return { kind };
    }
  }

  #list({ marker, start, items }: engine.List): Block {
    return {
      kind: "list",
      items: items.map(({ blocks, markerLabel }, at) => ({
        marker:
          markerLabel ??
          (marker === "bullet" ? undefined : markerOf(start + at, LIST_TYPES[marker])),
        blocks: this.blocks(blocks),
      })),
    };
  }

  #table({ grid, kind }: engine.Table): Block[] {
    const rows = grid.map((slots) =>
      slots.flatMap(({ cell }): Cell | [] =>
        cell
          ? { blocks: this.blocks(cell.blocks), colspan: cell.colSpan, rowspan: cell.rowSpan }
          : [],
      ),
    );
    const isFrame = kind === "layout" || (rows.length === 1 && rows[0]!.length === 1);
    return isFrame ? rows.flat().flatMap(({ blocks }) => blocks) : withTitleApart(rows);
  }

  #runs(inlines: engine.Inline[] = [], link?: Link): Run[] {
    return inlines.flatMap(
      ({
        kind,
        text = "",
        style,
        content,
        target,
        alt = "",
        source,
        noteId = "",
        checked,
      }): Run | Run[] => {
        switch (kind) {
          case "text":
            return textRun(this.#mendText(text), styleOf(style), link);
          case "link":
            return this.#runs(
              content,
              target && target.kind !== "anchor" ? { href: target.value } : undefined,
            );
          case "image":
            return alt || source?.url
              ? { ...textRun(alt, 0, link), kind, source: source?.url ?? "" }
              : [];
          case "noteRef":
            return textRun(String(this.#noteNumbers.get(noteId) ?? ""), SUPERSCRIPT);
          case "lineBreak":
            return textRun("\n");
          case "math":
            return { ...textRun(text), kind: "formula" };
          case "checkbox":
            return textRun(checked ? "☒" : "☐");
          case "anchor":
            return [];
        }
      },
    );
  }
}

/** Footnotes and endnotes follow the text, as a numbered list. */
export function blocksOf(
  { blocks, notes }: engine.Document,
  mendText = (text: string): string => text,
): Block[] {
  const converter = new Converter(notes, mendText);
  const items = notes.map((note, at) => ({
    marker: at + 1,
    blocks: converter.blocks(note.blocks),
  }));
  const after: Block[] = items.length > 0 ? [{ kind: "rule" }, { kind: "list", items }] : [];
  return [...converter.blocks(blocks), ...after];
}
