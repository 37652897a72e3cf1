// Makes rules of the text between a sheet's braces, and skips the blocks that are not for a desktop.

import { KIB } from "../../policy/limits.ts";
import { appliesOnDesktop } from "./media.ts";
import { type CssRule, type Sieve, newSieve, preludeIn, sift } from "./rule-sieve.ts";

/** A longer rule is a picture or a font. So much of its start and of its end is kept. */
const RULE_EDGE_CHARS = 8 * KIB;

export type CssBlocks = {
  sieve: Sieve;
  kept: CssRule[];
  /** The text since the last brace, and that before the open rule. */
  text: string;
  prelude: string | undefined;
  /** The depth inside a block that is skipped. */
  skipped: number;
};

export function newCssBlocks(): CssBlocks {
  return { sieve: newSieve(), kept: [], text: "", prelude: undefined, skipped: 0 };
}

export function edgesOf(text: string): string {
  const end = Math.max(RULE_EDGE_CHARS, text.length - RULE_EDGE_CHARS);
  return text.slice(0, RULE_EDGE_CHARS) + text.slice(end);
}

export function addCode(blocks: CssBlocks, code: string): void {
  if (blocks.skipped === 0) blocks.text += code;
}

/** Only a selector's strings matter. */
export function addString(blocks: CssBlocks, text: string): void {
  if (blocks.prelude === undefined) addCode(blocks, text);
}

export function openBlock(blocks: CssBlocks): void {
  // A rule nested in another is not simple.
  if (blocks.skipped > 0 || blocks.prelude !== undefined) {
    addCode(blocks, ";");
    blocks.skipped++;
    return;
  }
  const lead = edgesOf(blocks.text);
  const atRule = lead.includes("@") ? preludeIn(lead) : "";
  if (!atRule.startsWith("@")) blocks.prelude = lead;
  else if (!appliesOnDesktop(atRule)) blocks.skipped = 1;
  blocks.text = "";
}

export function closeBlock(blocks: CssBlocks): void {
  if (blocks.skipped > 0) {
    blocks.skipped--;
    return;
  }
  const { sieve, prelude, text } = blocks;
  const rule = prelude !== undefined && sift(sieve, prelude, edgesOf(text));
  if (rule) blocks.kept.push(rule);
  blocks.prelude = undefined;
  blocks.text = "";
}

/** A sheet's end closes the rule that was left open. */
export function closeAll(blocks: CssBlocks): void {
  blocks.skipped = 0;
  closeBlock(blocks);
}
