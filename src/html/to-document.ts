// Turns the units that are kept into the document model's blocks.

import * as model from "../document/model.ts";
import {
  type Block,
  type Box,
  type Cell,
  type Panel,
  type Row,
  type Run,
  type Table,
  cellAround,
  outerHolder,
} from "./blocks/box.ts";
import { listOf } from "./blocks/structure.ts";
import { withFormulas } from "./tex.ts";
import type { Post, Unit } from "./units.ts";

/** The sign that a heading carries to link to itself. */
const PERMALINK_SIGN = /^[#¶§🔗]$/u;
/** A longer term is a piece of layout. */
const TERM_MAX_CHARS = 300;
const ICON_NAME_MAX_CHARS = 30;

/** A permalink sign, or an icon whose alt text is the text beside it. */
function isNoise(run: Run, block: Block): boolean {
  const { kind, text, link } = run;
  if (kind === "image") return text === block.text;
  const isAtEdge = run === block.runs[0] || run === block.runs.at(-1);
  return isAtEdge && link !== undefined && PERMALINK_SIGN.test(text) && link.href.includes("#");
}

/** In "Press ⚙ to start." the picture is one of the words, which no format may leave out. */
function isWordOfSentence({ kind, text, link, source }: Run, at: number, block: Block): boolean {
  if (kind !== "image" || link || text.length > ICON_NAME_MAX_CHARS) return false;
  const isInside = at > 0 && at < block.runs.length - 1 && /[.。]/.test(block.text.slice(-1));
  return isInside && source.includes("icon");
}

const isPlainText = ({ kind, text, link }: Run): boolean =>
  kind === "text" && (!link || text.length > 2);

function runsOf(block: Block): model.Run[] {
  const { runs, text } = block;
  const mayHoldTex = text.includes("$") || text.includes("\\");
  if (!mayHoldTex && runs.every(isPlainText)) return runs;
  return runs.flatMap((run, at) => {
    if (isNoise(run, block)) return [];
    if (isWordOfSentence(run, at, block)) return { ...run, kind: "text", text: `(${run.text})` };
    // A card's link goes to its words, not to its picture.
    if (run.kind === "image" && run.link?.hasText) return { ...run, link: undefined };
    return run.kind === "text" && !(run.style & model.CODE) ? withFormulas(run) : run;
  });
}

/** Inline code with line breaks, and nothing else, is a code block too. */
function isCode({ pre, runs, text }: Block): boolean {
  return (
    pre !== undefined ||
    (runs.every(({ style, kind }) => style & model.CODE && kind === "text") && text.includes("\n"))
  );
}

function leafOf(block: Block): model.Block {
  const { text, headingLevel: level, ids, pre, box } = block;
  if (isCode(block)) return { kind: "code", text, language: pre?.language ?? "", ids };
  const runs = runsOf(block);
  if (level > 0 && text !== "") return { kind: "heading", level, runs, ids };
  const isTerm = box.isInTerm && text !== "" && text.length <= TERM_MAX_CHARS;
  return { kind: isTerm ? "label" : "paragraph", runs, ids };
}

/** Of a list in a cell, only the numbers stay. */
function leafInCell(block: Block, index: number, blocks: Block[]): model.Block {
  const { holder } = block;
  const marker = holder === blocks[index - 1]?.holder ? undefined : holder?.marker;
  const leaf = leafOf(block);
  return marker === undefined ? leaf : { kind: "list", items: [{ marker, blocks: [leaf] }] };
}

/** Older pages put the footer before the body. */
const isFooter = ({ group }: Row): number => Number(group.tag.name === "tfoot");

/** A table inside the cell keeps its rows. Of tables in tables, that is the innermost. */
function contentOfCell(blocks: Block[], table: Table): model.Block[] {
  const content: model.Block[] = [];
  const tableAround = ({ holder }: Block): Table => cellAround(holder)!.cell!.table;
  for (let start = 0, end = 0; start < blocks.length; start = end) {
    const inner = tableAround(blocks[start]!);
    while (end < blocks.length && tableAround(blocks[end]!) === inner) end++;
    const part = blocks.slice(start, end);
    if (inner !== table) content.push(tableOf(inner, part));
    else for (const leaf of part.map(leafInCell)) content.push(leaf);
  }
  return content;
}

function tableOf(table: Table, blocks: Block[]): model.Block {
  const byCell = Map.groupBy(blocks, ({ holder }): Cell => cellAround(holder, table)!.cell!);
  // Text outside the cells can cut a table into parts. Each part has its own rows alone.
  const cells = [...byCell.keys()];
  const rows = table.rows
    .slice(cells[0]!.row, cells.at(-1)!.row + 1)
    .toSorted((one, other) => isFooter(one) - isFooter(other));
  const groupEnds = new Map(rows.map(({ group }, index) => [group, index + 1]));
  return {
    kind: "table",
    rows: rows.map((row, index) =>
      row.cells.map((cell) => ({
        blocks: contentOfCell(byCell.get(cell) ?? [], table),
        colspan: cell.colspan,
        rowspan: Math.min(cell.rowspan, groupEnds.get(row.group)! - index),
      })),
    ),
  };
}

/** An item or a quote, and the blocks so far that stand in it. */
type Holder = { blocks: model.Block[]; lastList?: Box };

/** Puts a flat list of blocks back inside their items and quotes. */
class Nesting {
  readonly top: Holder = { blocks: [] };
  readonly #holders = new Map<Box, Holder>();
  readonly #labelled = new Set<Panel>();
  #hasPost = false;

  add(block: model.Block, holder: Box | undefined): void {
    this.#holderFor(holder).blocks.push(block);
  }

  /** The list that a template puts its posts in is no part of what they say. */
  openPost(post: Post): void {
    const { box } = post;
    if (box.holder) this.#holders.set(box.holder, this.top);
    if (this.#hasPost || this.top.blocks.some(({ kind }) => kind !== "heading"))
      this.top.blocks.push({ kind: "rule" });
    this.#hasPost = true;
    this.top.blocks.push(...postLabel(post));
  }

  /** Before the first block that is kept of a tab's panel. */
  label(panel: Panel | undefined): void {
    if (!panel || this.#labelled.has(panel)) return;
    this.#labelled.add(panel);
    this.label(panel.outer);
    this.add({ kind: "label", runs: [model.textRun(panel.label)] }, panel.holder);
  }

  #holderFor(box: Box | undefined): Holder {
    if (!box) return this.top;
    if (box.cell) return this.#holderFor(outerHolder(box));
    const holder = this.#holders.get(box) ?? this.#open(box);
    this.#holders.set(box, holder);
    return holder;
  }

  #open(box: Box): Holder {
    const outer = this.#holderFor(outerHolder(box));
    const blocks: model.Block[] = [];
    if (box.tag.name !== "li") {
      outer.blocks.push({ kind: "quote", blocks });
      return { blocks };
    }
    const [list, last, item] = [listOf(box), outer.blocks.at(-1), { marker: box.marker, blocks }];
    if (last?.kind === "list" && outer.lastList === list) last.items.push(item);
    else outer.blocks.push({ kind: "list", items: [item] });
    outer.lastList = list;
    return { blocks };
  }
}

/** The line over a post, if anything is known of it. */
export function postLabel({ author, date, isAccepted }: Omit<Post, "box">): model.Block[] {
  const text = [author, date, isAccepted ? "Accepted answer" : ""].filter(Boolean).join(" · ");
  return text ? [{ kind: "label", runs: [model.textRun(text)] }] : [];
}

export function toDocumentBlocks(units: Unit[]): model.Block[] {
  const nesting = new Nesting();
  for (const { table, blocks, opens } of units) {
    if (opens) nesting.openPost(opens);
    if (table) {
      nesting.label(table.box.panel);
      nesting.add(tableOf(table, blocks), table.box.holder);
      continue;
    }
    for (const block of blocks) {
      nesting.label(block.box.panel);
      nesting.add(leafOf(block), block.holder);
    }
  }
  return nesting.top.blocks;
}
