// Reduces style sheets, piece by piece, to the rules that can hide or show text on a desktop's screen.
// This part cuts them at their braces, and leaves their comments out.

import { piecesOf } from "../../document/clean-text.ts";
import {
  type CssBlocks,
  addCode,
  addString,
  closeAll,
  closeBlock,
  edgesOf,
  newCssBlocks,
  openBlock,
} from "./css-blocks.ts";
import type { CssRule } from "./rule-sieve.ts";

/** Gives the kept rules that this piece completes, without the at-rules around them. */
export type RuleFilter = (piece: string, endsSheet: boolean) => CssRule[];

const MARKS = /[{}"']|\/(?:\*|$)/g;
const STRING_ENDS = { '"': /\\[^]?|["\n]/g, "'": /\\[^]?|['\n]/g };

type Cutter = {
  blocks: CssBlocks;
  inside: "comment" | '"' | "'" | undefined;
  /** A last character whose meaning depends on the next. */
  carried: string;
};

/** This and the other readers return the place after what they read. */
function readCode(cutter: Cutter, css: string, from: number): number {
  const { blocks } = cutter;
  MARKS.lastIndex = from;
  if (!MARKS.test(css)) {
    addCode(blocks, css.slice(from));
    return css.length;
  }
  const next = MARKS.lastIndex;
  const mark = css[next - 1];
  addCode(blocks, css.slice(from, next - (mark === "*" ? 2 : 1)));
  if (mark === "{") openBlock(blocks);
  else if (mark === "}") closeBlock(blocks);
  else if (mark === "*") cutter.inside = "comment";
  else if (mark === '"' || mark === "'") addString(blocks, (cutter.inside = mark));
  else cutter.carried = "/";
  return next;
}

function readComment(cutter: Cutter, css: string, from: number): number {
  const end = css.indexOf("*/", from);
  if (end !== -1) cutter.inside = undefined;
  else if (css.endsWith("*")) cutter.carried = "*";
  return end === -1 ? css.length : end + 2;
}

function readString(cutter: Cutter, css: string, from: number, quote: '"' | "'"): number {
  const ends = STRING_ENDS[quote];
  ends.lastIndex = from;
  let end = ends.exec(css);
  while (end && end[0].length > 1) end = ends.exec(css);
  const next = end ? ends.lastIndex : css.length;
  if (end?.[0] === "\\") cutter.carried = "\\";
  else if (end) cutter.inside = undefined;
  addString(cutter.blocks, css.slice(from, next - cutter.carried.length));
  return next;
}

function readPiece(cutter: Cutter, piece: string): void {
  const css = cutter.carried + piece;
  cutter.carried = "";
  for (let at = 0; at < css.length;) {
    if (cutter.inside === undefined) at = readCode(cutter, css, at);
    else if (cutter.inside === "comment") at = readComment(cutter, css, at);
    else at = readString(cutter, css, at, cutter.inside);
  }
}

function endSheet(cutter: Cutter): void {
  cutter.carried = "";
  cutter.inside = undefined;
  closeAll(cutter.blocks);
}

/** One filter serves all of a page's sheets. */
export function newRuleFilter(): RuleFilter {
  const blocks = newCssBlocks();
  const cutter: Cutter = { blocks, inside: undefined, carried: "" };
  return (css, endsSheet) => {
    // Text that grows bit by bit takes many times its size, so an open rule is shortened as it goes.
    for (const piece of piecesOf(css)) {
      readPiece(cutter, piece);
      blocks.text = edgesOf(blocks.text);
    }
    if (endsSheet) endSheet(cutter);
    return blocks.kept.splice(0);
  };
}
