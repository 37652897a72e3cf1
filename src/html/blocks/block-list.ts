import { isPlain, withoutInvisible } from "../../document/clean-text.ts";
import { CODE, SUBSCRIPT, SUPERSCRIPT } from "../../document/model.ts";
import type { Tag } from "../parse/tags.ts";
import { type Block, type Box, type Run, commonAncestor, isText } from "./box.ts";

/** A page's blocks and runs together. Past this they would outgrow an isolate's memory. */
const MAX_PIECES = 90_000;
/** Past that limit, text is gathered into blocks of about this size. */
const PLAIN_BLOCK_CHARS = 4000;

/** A longer paragraph is split at a space, or at twice this anywhere, so that each step works on a small string. */
const PARAGRAPH_MAX_CHARS = 50_000;
/** Code is never split, so a long block is held in several runs. */
const CODE_RUN_MAX_CHARS = 16_000;

const IRREGULAR_SPACE = /[^\S ]| {2}/;
const SPACES = /\s+/g;
const NOT_SPACE = /\S/;
// oxlint-disable no-control-regex -- NUL marks the seam, since no text holds one
/** Where two elements meet: a word before a capital or an amount, a word and a number, or a number and a count. */
const TWO_WORDS =
  /(?:\p{Ll}{2}|[\p{N},:;!?)%])\0(?:\p{Lu}\p{L}|[$€£])|\p{Ll}{2}\.\0\p{Lu}\S{0,32} |[a-z]{3}\0\d|\d\0(?:\d{1,3} )?[a-z]{3}/u;
/** Nothing but an amount and its unit, as in a list of ingredients. */
const MEASURE = /^[\d¼-¾][\d¼-¾.,/ ]{0,6}[A-Za-zß-ž]{0,12}$/;
const MEASURE_MAX_CHARS = 20;
const SEAM_CONTEXT_CHARS = 16;

/** Whether two elements without a space between them hold two words, and not two parts of one. */
function startsNewWord(before: string, after: string): boolean {
  if (MEASURE.test(before) && /^[A-Za-zß-ž]{3}/.test(after)) return true;
  return TWO_WORDS.test(`${before.slice(-3)}\0${after.slice(0, SEAM_CONTEXT_CHARS)}`);
}

/** The white space that a browser shows at the start of a line of inline code. */
function indentOf(line: string, { keepsLineBreaks }: Box): string {
  const leading = line.slice(0, line.length - line.trimStart().length);
  return (keepsLineBreaks ? leading : leading.replace(/^[^\xa0]+/, "")).replace(/[^\t]/g, " ");
}

/** Gathers text into runs and blocks, and collapses white space as a browser does. */
export type BlockList = {
  all: Block[];
  /** The characters read so far. */
  chars: number;
  pieces: number;
  // The open block.
  runs: Run[];
  first: Box | undefined;
  lastBox: Box | undefined;
  around: Box | undefined;
  blockChars: number;
  ids: string[] | undefined;
  /** The text added last to the open block, or "" while it is empty. */
  last: string;
  /** What goes before the next text, if any comes. A "seam" is a space if the words call for one. */
  gap: "" | "seam" | " " | "\n";
  /** The inline element that ended last, if no text has come since. */
  justEnded: Tag | undefined;
};

export function newBlockList(): BlockList {
  return {
    all: [],
    chars: 0,
    pieces: 0,
    runs: [],
    first: undefined,
    lastBox: undefined,
    around: undefined,
    blockChars: 0,
    ids: undefined,
    last: "",
    gap: "",
    justEnded: undefined,
  };
}

/** From here on, text is kept without its structure. */
export function isFull(blocks: BlockList): boolean {
  return blocks.pieces >= MAX_PIECES;
}

export function giveUpStructure(blocks: BlockList): void {
  blocks.pieces = MAX_PIECES;
}

export function addId(blocks: BlockList, id: string): void {
  if (blocks.ids) blocks.ids.push(id);
  else blocks.ids = [id];
}

export function addText(blocks: BlockList, text: string, box: Box): void {
  const addProse = box.keepsLineBreaks ? addLines : addWords;
  (box.pre ? addCode : addProse)(blocks, text, box);
}

function addCode(blocks: BlockList, text: string, box: Box): void {
  const code = withoutInvisible(text).replace(/\r\n?/g, "\n");
  append(blocks, "text", code.replaceAll("\xa0", " "), box);
}

function addLines(blocks: BlockList, text: string, box: Box): void {
  for (const { 0: line } of text.matchAll(/[^\n]+|\n/g)) {
    if (line === "\n") addLineBreak(blocks, box);
    else addWords(blocks, line, box);
  }
}

export function addTex(blocks: BlockList, tex: string, box: Box): void {
  append(blocks, "formula", tex, box);
}

export function addMedia(
  blocks: BlockList,
  kind: "image" | "embed",
  name: string,
  source: string,
  box: Box,
): void {
  if (isFull(blocks) || box.pre) return;
  addSpace(blocks);
  append(blocks, kind, name, box, source);
  addSpace(blocks);
}

/** Whether the open block has more than a number or an icon so far. */
export function hasWords(blocks: BlockList): boolean {
  return blocks.blockChars > 4 && blocks.runs[0]?.kind === "text";
}

export function isAtBlockStart(blocks: BlockList): boolean {
  return blocks.last === "";
}

/** The last thing added, if that was a formula. */
export function lastFormula(blocks: BlockList): string | undefined {
  const last = blocks.runs.at(-1);
  return last?.kind === "formula" ? last.text : undefined;
}

export function addSpace(blocks: BlockList): void {
  if (blocks.gap !== "\n") blocks.gap = " ";
}

export function addSeam(blocks: BlockList): void {
  blocks.gap ||= "seam";
}

/** Two line breaks in a row make a paragraph. */
export function addLineBreak(blocks: BlockList, box: Box): void {
  if (box.pre) append(blocks, "text", blocks.gap === "\n" ? "\n\n" : "\n", box);
  else if (blocks.gap === "\n") endBlock(blocks);
  else blocks.gap = "\n";
}

/** Inside code, an element that stands on its own line ends the line and not the block. */
export function endCodeLine(blocks: BlockList): void {
  if (!blocks.last.endsWith("\n")) blocks.gap = "\n";
}

export function addEmptyCodeLine(blocks: BlockList, box: Box): void {
  if (blocks.gap === "\n" && blocks.last !== "") append(blocks, "text", "\n\n", box);
}

export function endBlock(blocks: BlockList): void {
  if (isFull(blocks) && blocks.blockChars < PLAIN_BLOCK_CHARS) blocks.gap = "\n";
  else flush(blocks);
}

export function flush(blocks: BlockList): void {
  const runs = blocks.runs;
  const first = blocks.first;
  blocks.gap = blocks.last = "";
  if (!first) return;
  let text = "";
  for (const run of runs) if (isText(run)) text += run.text;
  const { headingLevel, pre, holder } = first;
  const before = blocks.all.at(-1);
  if (pre && before?.pre === pre) {
    for (const run of runs) before.runs.push(run);
    before.text += `\n${text.replace(/\n$/, "")}`;
  } else if (!pre || NOT_SPACE.test(text)) {
    blocks.all.push({
      runs,
      text: pre ? text : text.trim(),
      box: blocks.around!,
      headingLevel,
      pre,
      holder,
      ids: blocks.ids,
    });
    blocks.ids = undefined;
  }
  blocks.pieces++;
  blocks.runs = [];
  blocks.first = blocks.around = undefined;
  blocks.blockChars = 0;
}

/** Text that may need cleaning, or that is code. */
function addIrregular(blocks: BlockList, text: string, box: Box): void {
  const visible = withoutInvisible(text);
  const words = visible.trim();
  if (visible !== "" && visible[0] !== words[0]) addSpace(blocks);
  if (words === "") return;
  const indent = box.style & CODE && blocks.gap === "\n" ? indentOf(visible, box) : "";
  const regular = IRREGULAR_SPACE.test(words) ? words.replace(SPACES, " ") : words;
  append(blocks, "text", indent + regular, box);
  if (!visible.endsWith(words.at(-1)!)) addSpace(blocks);
}

function addWords(blocks: BlockList, text: string, box: Box): void {
  const words = text.trim();
  if (words === "") return addSpace(blocks);
  if (box.style & CODE || !isPlain(words)) return addIrregular(blocks, text, box);
  if (words.length < text.length && text[0] !== words[0]) addSpace(blocks);
  append(blocks, "text", words, box);
  if (words.length < text.length && text.at(-1) !== words.at(-1)) addSpace(blocks);
}

function takeGap(blocks: BlockList, text: string, box: Box): string {
  const gap = blocks.gap;
  blocks.gap = "";
  if (blocks.last === "") return "";
  if (box.pre) return gap === "\n" && !text.startsWith("\n") ? gap : "";
  if (gap !== "seam") return gap;
  const isJoined = box.style & (CODE | SUPERSCRIPT | SUBSCRIPT);
  if (isJoined) return "";
  // An amount and its unit can be two pieces of one run.
  const run = blocks.runs.at(-1)?.text ?? "";
  const before = run.length <= MEASURE_MAX_CHARS && MEASURE.test(run) ? run : blocks.last;
  return startsNewWord(before, text) ? " " : "";
}

function append(blocks: BlockList, kind: Run["kind"], text: string, box: Box, source = ""): void {
  if (text === "") return;
  const maxChars = blocks.gap === "" ? 2 * PARAGRAPH_MAX_CHARS : PARAGRAPH_MAX_CHARS;
  if (blocks.blockChars > maxChars && !box.pre) flush(blocks);
  const gap = takeGap(blocks, text, box);
  const isBare = box.pre !== undefined || isFull(blocks);
  const style = isBare ? 0 : box.style;
  const link = isBare ? undefined : box.link;
  const last = blocks.runs.at(-1);
  // The space between two pieces of code is not code.
  const partsCode =
    gap !== "" && style & CODE && !(commonAncestor(blocks.lastBox!, box).style & CODE);
  const continues =
    last?.kind === "text" && last.style === style && last.link === link && !partsCode;

  if (continues && box.pre && last.text.length > CODE_RUN_MAX_CHARS) {
    // Text that grew piece by piece takes many times its size until it is copied.
    last.text = structuredClone(last.text);
    blocks.runs.push({ ...last, text: gap + text });
  } else if (continues && (kind === "text" || isBare)) {
    last.text += gap + text;
  } else {
    if (gap && last) addGap(blocks, gap, last, partsCode ? style & ~CODE : style, link);
    const run: Run = { kind: isBare ? "text" : kind, text, style, link, source };
    // Most blocks have one run, and a push would make room for seventeen.
    if (last) blocks.runs.push(run);
    else blocks.runs = [run];
    blocks.pieces++;
  }

  const isWords = kind === "text" || kind === "formula";
  if (link && isWords) link.hasText = true;
  blocks.first ??= box;
  blocks.lastBox = box;
  blocks.around = blocks.around ? commonAncestor(blocks.around, box) : box;
  blocks.last = text;
  blocks.blockChars += text.length;
  if (isWords) blocks.chars += text.length;
}

/** The space between two runs has only the style and link that both have. */
function addGap(
  blocks: BlockList,
  gap: string,
  last: Run,
  nextStyle: number,
  nextLink: Run["link"],
): void {
  const style = last.style & nextStyle;
  const link = last.link === nextLink ? nextLink : undefined;
  if (last.kind === "text" && last.style === style && last.link === link) last.text += gap;
  else blocks.runs.push({ kind: "text", text: gap, style, link, source: "" });
  if (last !== blocks.runs.at(-1)) blocks.pieces++;
}
