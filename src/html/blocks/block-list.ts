// Gathers text into runs and blocks, and collapses white space as a browser does.

import { withoutInvisible } from "../../document/clean-text.ts";
import { CODE, SUBSCRIPT, SUPERSCRIPT } from "../../document/model.ts";
import type { Tag } from "../parse/tags.ts";
import { type Block, type Box, type Run, commonAncestor, isText } from "./box.ts";
import { areOneWord, areTwoWords, isMeasure } from "./word-gaps.ts";

/** A page's blocks and runs together. Past this they would outgrow an isolate's memory. */
const MAX_PIECES = 90_000;
/** Past that limit, text is gathered into blocks of about this size. */
const PLAIN_BLOCK_CHARS = 4000;
/** A longer paragraph is split at a space, or at twice this anywhere, so that each step works on a small string. */
const PARAGRAPH_MAX_CHARS = 50_000;
/** Code is never split, so a long block is held in several runs. */
const CODE_RUN_MAX_CHARS = 16_000;

const IRREGULAR_SPACE = /\s{2,}|[^\S ]/g;

/**
 * What goes before the next text, if any comes, from the weakest to the strongest. Between "inlines"
 * and between "items" of a row, the words decide whether that is a space.
 */
const GAPS = ["", "inlines", "items", " ", "\n"] as const;
type Gap = (typeof GAPS)[number];

/** The white space that a browser shows at the start of a line of inline code. */
function indentOf(line: string, { keepsLineBreaks }: Box): string {
  const leading = line.slice(0, line.length - line.trimStart().length);
  return (keepsLineBreaks ? leading : leading.replace(/^[^\xa0]+/, "")).replace(/[^\t]/g, " ");
}

type OpenBlock = {
  runs: Run[];
  chars: number;
  firstBox: Box;
  lastBox: Box;
  /** The innermost element around all of it. */
  box: Box;
  lastText: string;
};

export class BlockList {
  readonly all: Block[] = [];
  /** The characters read so far. */
  chars = 0;
  /** The inline element that ended last, if no text has come since. */
  justEnded: Tag | undefined;
  #pieces = 0;
  #open: OpenBlock | undefined;
  #ids: string[] | undefined;
  #gap: Gap = "";

  /** From here on, text is kept without its structure. */
  get isFull(): boolean {
    return this.#pieces >= MAX_PIECES;
  }

  get isAtBlockStart(): boolean {
    return this.#open === undefined;
  }

  /** The length of the open block, if that starts with words. */
  get openChars(): number {
    return this.#open?.runs[0]?.kind === "text" ? this.#open.chars : 0;
  }

  /** The last thing added, if that was a formula. */
  get lastFormula(): string | undefined {
    const last = this.#open?.runs.at(-1);
    return last?.kind === "formula" ? last.text : undefined;
  }

  endsWith(text: string): boolean {
    return this.#open?.lastText.endsWith(text) ?? false;
  }

  giveUpStructure(): void {
    this.#pieces = MAX_PIECES;
  }

  addId(id: string): void {
    (this.#ids ??= []).push(id);
  }

  addText(text: string, box: Box): void {
    if (box.pre) {
      const code = withoutInvisible(text).replace(/\r\n?/g, "\n");
      this.#append("text", code.replaceAll("\xa0", " "), box);
    } else if (box.keepsLineBreaks) {
      for (const [line] of text.matchAll(/[^\n]+|\n/g)) {
        if (line === "\n") this.addLineBreak(box);
        else this.#addWords(line, box);
      }
    } else {
      this.#addWords(text, box);
    }
  }

  /** Follows the last word without a space. */
  addPunctuation(mark: string, box: Box): void {
    this.#gap = "";
    this.#append("text", mark, box);
  }

  addTex(tex: string, box: Box): void {
    this.#append("formula", tex, box);
  }

  addMedia(kind: "image" | "embed", name: string, source: string, box: Box): void {
    if (this.isFull || box.pre) return;
    this.addSpace();
    this.#append(kind, name, box, source);
    this.addSpace();
  }

  addGap(gap: Gap): void {
    if (GAPS.indexOf(gap) > GAPS.indexOf(this.#gap)) this.#gap = gap;
  }

  addSpace(): void {
    this.addGap(" ");
  }

  /** Two line breaks in a row make a paragraph. */
  addLineBreak(box: Box): void {
    if (box.pre) this.#append("text", this.#gap === "\n" ? "\n\n" : "\n", box);
    else if (this.#gap === "\n") this.endBlock();
    else this.#gap = "\n";
  }

  /** Inside code, an element that stands on its own line ends the line and not the block. */
  endCodeLine(): void {
    if (!this.endsWith("\n")) this.#gap = "\n";
  }

  /** For a line's element without text. Its line may have been ended by text, as in most `<pre>`. */
  addEmptyCodeLine(box: Box): void {
    if (this.#open && (this.#gap === "\n" || box.pre!.hasLineElements)) this.addLineBreak(box);
  }

  endBlock(): void {
    if (this.isFull && (this.#open?.chars ?? 0) < PLAIN_BLOCK_CHARS) this.#gap = "\n";
    else this.flush();
  }

  flush(): void {
    const open = this.#open;
    this.#gap = "";
    this.#open = undefined;
    if (!open) return;
    this.#pieces++;
    const { runs, box } = open;
    const { headingLevel, pre, holder } = open.firstBox;
    let text = "";
    for (const run of runs) if (isText(run)) text += run.text;
    const before = this.all.at(-1);
    if (pre && before?.pre === pre) {
      for (const run of runs) before.runs.push(run);
      before.text += `\n${text.replace(/\n$/, "")}`;
    } else if (!pre || /\S/.test(text)) {
      const ids = this.#ids;
      this.all.push({ runs, text: pre ? text : text.trim(), box, headingLevel, pre, holder, ids });
      this.#ids = undefined;
    }
  }

  #addWords(text: string, box: Box): void {
    if (text.trim() === "") return this.addSpace();
    const visible = withoutInvisible(text);
    const words = visible.trim();
    if (visible !== "" && visible[0] !== words[0]) this.addSpace();
    if (words === "") return;
    const indent = box.style & CODE && this.#gap === "\n" ? indentOf(visible, box) : "";
    this.#append("text", indent + words.replace(IRREGULAR_SPACE, " "), box);
    if (visible.at(-1) !== words.at(-1)) this.addSpace();
  }

  /** The white space that the waiting gap comes to before this text. */
  #takeGap(text: string, box: Box): string {
    const gap = this.#gap;
    this.#gap = "";
    if (!this.#open) return "";
    const { lastText, runs } = this.#open;
    if (box.pre) return gap === "\n" && !text.startsWith("\n") ? gap : "";
    if (gap !== "inlines" && gap !== "items") return gap;
    if (box.style & (SUPERSCRIPT | SUBSCRIPT)) return "";
    if (gap === "items") return areOneWord(lastText, text) ? "" : " ";
    if (box.style & CODE) return "";
    // An amount and its unit can be two pieces of one run.
    const run = runs.at(-1)!.text;
    return areTwoWords(isMeasure(run) ? run : lastText, text) ? " " : "";
  }

  #append(kind: Run["kind"], text: string, box: Box, source = ""): void {
    if (text === "") return;
    const maxChars = this.#gap === "" ? 2 * PARAGRAPH_MAX_CHARS : PARAGRAPH_MAX_CHARS;
    if (this.#open && this.#open.chars > maxChars && !box.pre) this.flush();
    const gap = this.#takeGap(text, box);
    const run: Run =
      box.pre || this.isFull
        ? { kind: "text", text, style: 0, link: undefined, source }
        : { kind, text, style: box.style, link: box.link, source };
    this.#open ??= { runs: [], chars: 0, firstBox: box, lastBox: box, box, lastText: "" };
    const open = this.#open;
    if (gap !== "") this.#addRun(gapBefore(run, box, gap, open), open, box);
    this.#addRun(run, open, box);

    open.lastBox = box;
    open.box = commonAncestor(open.box, box);
    open.lastText = text;
    open.chars += text.length;
    if (!isText(run)) return;
    this.chars += text.length;
    if (run.link) run.link.hasText = true;
  }

  /** Text that looks like the text before it joins that run. */
  #addRun(run: Run, { runs }: OpenBlock, { pre }: Box): void {
    const last = runs.at(-1);
    const isAlike = last?.kind === "text" && last.style === run.style && last.link === run.link;
    if (!isAlike || run.kind !== "text") {
      runs.push(run);
      this.#pieces++;
    } else if (pre && last.text.length > CODE_RUN_MAX_CHARS) {
      // A string that grew piece by piece keeps all its pieces. A copy is one piece.
      last.text = structuredClone(last.text);
      runs.push(run);
    } else {
      last.text += run.text;
    }
  }
}

/** The white space between two runs has only the style and link that both have. */
function gapBefore(next: Run, box: Box, text: string, { runs, lastBox }: OpenBlock): Run {
  const last = runs.at(-1)!;
  let style = last.style & next.style;
  // The space between two pieces of code is not code.
  if (style & CODE && !(commonAncestor(lastBox, box).style & CODE)) style -= CODE;
  const link = last.link === next.link ? next.link : undefined;
  return { kind: "text", text, style, link, source: "" };
}
