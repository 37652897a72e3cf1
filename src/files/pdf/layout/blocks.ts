// Puts a file's pages together as one document.

import { type Block, type ListItem, type Run, textRun } from "../../../document/model.ts";
import { bodyFont, headingLevels } from "./headings.ts";
import type { Page, Passage } from "./page.ts";
import { mendSpelling } from "./spelling.ts";
import { withTablesJoined } from "./tables/continued.ts";
import { breakAtHyphen, isBrokenWord } from "./text.ts";
import { isOtherSize } from "./words.ts";

type OpenList = { items: ListItem[]; left: number };

const MAX_LIST_DEPTH = 6;
/** In ems, the usual width of a character of code. */
const FIXED_PITCH = 0.6;
const MAX_CODE_INDENT = 24;
/** In ems. An item that stands further in is in the next column. */
const [LEAST_INDENT, WIDEST_INDENT] = [0.8, 6];

function itemOf({ runs, marker }: Passage): ListItem {
  const [first, ...rest] = runs;
  const text = first!.text.slice(marker?.length || 1).trimStart();
  const blocks: Block[] = [{ kind: "paragraph", runs: [{ ...first!, text }, ...rest] }];
  if (!marker) return { blocks };
  return { marker: /^\d+[.)]$/.test(marker) ? parseInt(marker) : marker, blocks };
}

/** A sentence that runs on in the next column, or on the next page. */
function runsOn(before: Passage, passage: Passage): boolean {
  const isOpen = /[\p{L},-]$/u.test(before.text.slice(-2)) && /^\p{Ll}/u.test(passage.text);
  return (
    isOpen &&
    before.lineCount > 1 &&
    passage.marker === undefined &&
    !isOtherSize(before.font, passage.font)
  );
}

function append(runs: Run[], more: Run[]): void {
  const last = runs.at(-1)!;
  if (isBrokenWord(last.text, more[0]!.text)) breakAtHyphen(runs);
  else if (!last.text.endsWith("-")) runs.push(textRun(" "));
  for (const run of more) runs.push(run);
}

class Builder {
  readonly blocks: Block[] = [];
  #lists: OpenList[] = [];
  #codeEdge = { page: 0, left: 0 };
  #open: { passage: Passage; runs: Run[] } | undefined;

  add(block: Block): void {
    this.blocks.push(block);
    this.#lists = [];
    this.#open = undefined;
  }

  /** What follows an empty line keeps its indentation, against the page's code before it. */
  addCode(text: string, { left, font }: Passage, page: number): void {
    const last = this.blocks.at(-1);
    const goesOn = last?.kind === "code" && !last.ids;
    const edge = goesOn && this.#codeEdge.page === page ? this.#codeEdge.left : left;
    const indent = Math.round((left - edge) / (FIXED_PITCH * font.size));
    const isIndented = indent > 0 && indent <= MAX_CODE_INDENT;
    if (!isIndented) this.#codeEdge = { page, left };
    if (goesOn) last.text += `\n\n${isIndented ? text.replace(/^/gm, " ".repeat(indent)) : text}`;
    else this.add({ kind: "code", text, language: "" });
  }

  addText(passage: Passage): void {
    if (this.#open && runsOn(this.#open.passage, passage)) {
      append(this.#open.runs, passage.runs);
      this.#open.passage = passage;
      return;
    }
    let { runs } = passage;
    if (passage.marker === undefined) this.add({ kind: "paragraph", runs });
    else runs = this.#addItem(passage);
    this.#open = { passage, runs };
  }

  #addItem(passage: Passage): Run[] {
    const { left, font } = passage;
    while (this.#lists.length > 1 && left < this.#lists.at(-1)!.left - font.size / 2)
      this.#lists.pop();
    const parent = this.#lists.at(-1);
    const indent = parent ? (left - parent.left) / font.size : 0;
    if (
      !parent ||
      (indent > LEAST_INDENT && indent < WIDEST_INDENT && this.#lists.length < MAX_LIST_DEPTH)
    ) {
      const items: ListItem[] = [];
      (parent?.items.at(-1)!.blocks ?? this.blocks).push({ kind: "list", items });
      this.#lists.push({ items, left });
    }
    const item = itemOf(passage);
    this.#lists.at(-1)!.items.push(item);
    this.#lists.at(-1)!.left = left;
    return (item.blocks[0] as { runs: Run[] }).runs;
  }
}

export function blocksOf(pages: Page[]): Block[] {
  const body = bodyFont(pages);
  if (!body) return [];
  const levels = headingLevels(pages, body);
  const { joined, starts } = withTablesJoined(pages);
  const builder = new Builder();
  for (const { number, parts, lineNumbers } of joined) {
    const start = builder.blocks.length;
    for (const part of parts) {
      if ("rows" in part) builder.add({ kind: "table", rows: part.rows });
      else if (levels.has(part))
        builder.add({ kind: "heading", level: levels.get(part)!, runs: part.runs });
      else if (part.code && !body.isFixed) builder.addCode(part.code, part, number);
      else builder.addText(part);
    }
    if (lineNumbers) builder.add({ kind: "paragraph", runs: [textRun(lineNumbers)] });
    const first = starts.get(number) ?? builder.blocks[start] ?? builder.blocks.at(-1);
    if (first) (first.ids ??= []).push(`page=${number}`);
  }
  mendSpelling(builder.blocks);
  return builder.blocks;
}
