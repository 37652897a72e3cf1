import { withoutInvisible } from "../../document/clean-text.ts";
import { CODE, SUBSCRIPT, SUPERSCRIPT } from "../../document/model.ts";
import { type Block, type Box, type Run, commonAncestor, isText } from "./box.ts";

/** A page's blocks and runs together. Past this they would outgrow an isolate's memory. */
const MAX_PIECES = 90_000;
/** Past that limit, text is gathered into blocks of about this size. */
const PLAIN_BLOCK_CHARS = 4000;

/** A longer paragraph is split at a space, or at twice this anywhere, so that each step works on a small string. */
const PARAGRAPH_MAX_CHARS = 50_000;
/** Code is never split, so a long block is held in several runs. */
const CODE_RUN_MAX_CHARS = 16_000;

/** Most text passes this one test, and then needs none of the others. */
const NOT_PLAIN = /[^ -~‘-”–—]| {2}/;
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
export class BlockList {
  readonly all: Block[] = [];
  /** The characters read so far. */
  chars = 0;
  #pieces = 0;
  #runs: Run[] = [];
  #first: Box | undefined;
  #lastBox: Box | undefined;
  #around: Box | undefined;
  #blockChars = 0;
  #ids: string[] | undefined;
  /** The text added last to the open block, or "" while it is empty. */
  #last = "";
  /** What goes before the next text, if any comes. A "seam" is a space if the words call for one. */
  #gap: "" | "seam" | " " | "\n" = "";

  /** From here on, text is kept without its structure. */
  get isFull(): boolean {
    return this.#pieces >= MAX_PIECES;
  }

  giveUpStructure(): void {
    this.#pieces = MAX_PIECES;
  }

  addId(id: string): void {
    if (this.#ids) this.#ids.push(id);
    else this.#ids = [id];
  }

  addText(text: string, box: Box): void {
    if (box.pre)
      return this.#append(
        "text",
        withoutInvisible(text).replace(/\r\n?/g, "\n").replaceAll("\xa0", " "),
        box,
      );
    if (!box.keepsLineBreaks) return this.#addWords(text, box);
    for (const { 0: line } of text.matchAll(/[^\n]+|\n/g)) {
      if (line === "\n") this.addLineBreak(box);
      else this.#addWords(line, box);
    }
  }

  addFormula(tex: string, box: Box): void {
    this.#append("formula", tex, box);
  }

  addMedia(kind: "image" | "embed", name: string, source: string, box: Box): void {
    if (this.isFull || box.pre) return;
    this.addSpace();
    this.#append(kind, name, box, source);
    this.addSpace();
  }

  /** Whether the open block has more than a number or an icon so far. */
  get hasWords(): boolean {
    return this.#blockChars > 4 && this.#runs[0]?.kind === "text";
  }

  get isEmpty(): boolean {
    return this.#last === "";
  }

  /** The last thing added, if that was a formula. */
  get lastFormula(): string | undefined {
    const last = this.#runs.at(-1);
    return last?.kind === "formula" ? last.text : undefined;
  }

  addSpace(): void {
    if (this.#gap !== "\n") this.#gap = " ";
  }

  addSeam(): void {
    this.#gap ||= "seam";
  }

  /** Two line breaks in a row make a paragraph. */
  addLineBreak(box: Box): void {
    if (box.pre) this.#append("text", this.#gap === "\n" ? "\n\n" : "\n", box);
    else if (this.#gap === "\n") this.endBlock();
    else this.#gap = "\n";
  }

  /** Inside code, an element that stands on its own line ends the line and not the block. */
  endCodeLine(): void {
    if (!this.#last.endsWith("\n")) this.#gap = "\n";
  }

  addEmptyCodeLine(box: Box): void {
    if (this.#gap === "\n" && this.#last !== "") this.#append("text", "\n\n", box);
  }

  endBlock(): void {
    if (this.isFull && this.#blockChars < PLAIN_BLOCK_CHARS) this.#gap = "\n";
    else this.flush();
  }

  flush(): void {
    const runs = this.#runs;
    const first = this.#first;
    this.#gap = this.#last = "";
    if (!first) return;
    let text = "";
    for (const run of runs) if (isText(run)) text += run.text;
    const { headingLevel, pre, holder } = first;
    const before = this.all.at(-1);
    if (pre && before?.pre === pre) {
      for (const run of runs) before.runs.push(run);
      before.text += `\n${text.replace(/\n$/, "")}`;
    } else if (!pre || NOT_SPACE.test(text)) {
      this.all.push({
        runs,
        text: pre ? text : text.trim(),
        box: this.#around!,
        headingLevel,
        pre,
        holder,
        ids: this.#ids,
      });
      this.#ids = undefined;
    }
    this.#pieces++;
    this.#runs = [];
    this.#first = this.#around = undefined;
    this.#blockChars = 0;
  }

  #addWords(text: string, box: Box): void {
    let words = text.trim();
    if (words === "") return this.addSpace();
    const needsCleaning = NOT_PLAIN.test(words);
    const visible = needsCleaning ? withoutInvisible(text) : text;
    if (needsCleaning) words = visible.trim();
    if (visible.charCodeAt(0) !== words.charCodeAt(0) && visible !== "") this.addSpace();
    if (words === "") return;
    const indent = box.style & CODE && this.#gap === "\n" ? indentOf(visible, box) : "";
    this.#append(
      "text",
      indent + (needsCleaning && IRREGULAR_SPACE.test(words) ? words.replace(SPACES, " ") : words),
      box,
    );
    if (!visible.endsWith(words.at(-1)!)) this.addSpace();
  }

  #takeGap(text: string, box: Box): string {
    const gap = this.#gap;
    this.#gap = "";
    if (this.#last === "") return "";
    if (box.pre) return gap === "\n" && !text.startsWith("\n") ? gap : "";
    if (gap !== "seam") return gap;
    const isJoined = box.style & (CODE | SUPERSCRIPT | SUBSCRIPT);
    if (isJoined) return "";
    // An amount and its unit can be two pieces of one run.
    const run = this.#runs.at(-1)?.text ?? "";
    const before = run.length <= MEASURE_MAX_CHARS && MEASURE.test(run) ? run : this.#last;
    return startsNewWord(before, text) ? " " : "";
  }

  #append(kind: Run["kind"], text: string, box: Box, source = ""): void {
    if (text === "") return;
    const maxChars = this.#gap === "" ? 2 * PARAGRAPH_MAX_CHARS : PARAGRAPH_MAX_CHARS;
    if (this.#blockChars > maxChars && !box.pre) this.flush();
    const gap = this.#takeGap(text, box);
    const isPlain = box.pre !== undefined || this.isFull;
    const style = isPlain ? 0 : box.style;
    const link = isPlain ? undefined : box.link;
    const last = this.#runs.at(-1);
    // The space between two pieces of code is not code.
    const partsCode =
      gap !== "" && style & CODE && !(commonAncestor(this.#lastBox!, box).style & CODE);
    const continues =
      last?.kind === "text" && last.style === style && last.link === link && !partsCode;

    if (continues && box.pre && last.text.length > CODE_RUN_MAX_CHARS) {
      // Text that grew piece by piece takes many times its size until it is copied.
      last.text = structuredClone(last.text);
      this.#runs.push({ ...last, text: gap + text });
    } else if (continues && (kind === "text" || isPlain)) {
      last.text += gap + text;
    } else {
      if (gap && last) this.#addGap(gap, last, partsCode ? style & ~CODE : style, link);
      const run: Run = { kind: isPlain ? "text" : kind, text, style, link, source };
      // Most blocks have one run, and a push would make room for seventeen.
      if (last) this.#runs.push(run);
      else this.#runs = [run];
      this.#pieces++;
    }

    const hasWords = kind === "text" || kind === "formula";
    if (link && hasWords) link.hasText = true;
    this.#first ??= box;
    this.#lastBox = box;
    this.#around = this.#around ? commonAncestor(this.#around, box) : box;
    this.#last = text;
    this.#blockChars += text.length;
    if (hasWords) this.chars += text.length;
  }

  /** The space between two runs has only the style and link that both have. */
  #addGap(gap: string, last: Run, nextStyle: number, nextLink: Run["link"]): void {
    const style = last.style & nextStyle;
    const link = last.link === nextLink ? nextLink : undefined;
    if (last.kind === "text" && last.style === style && last.link === link) last.text += gap;
    else this.#runs.push({ kind: "text", text: gap, style, link, source: "" });
    if (last !== this.#runs.at(-1)) this.#pieces++;
  }
}
