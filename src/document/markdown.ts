import { inPieces } from "./clean-text.ts";
import { EMPHASIS, STRUCK_BY_TAG, keepSoundEmphasis } from "./emphasis.ts";
import {
  codeSpan,
  escapeCell,
  escapeHeadingEnd,
  escapeInline,
  escapeLineStarts,
  fenceFor,
  formula,
  hasLinkSyntax,
} from "./escape.ts";
import { MAX_PLACES_PER_CELL } from "./grid.ts";
import {
  BOLD,
  CODE,
  ITALIC,
  type Link,
  type Run,
  STRUCK,
  SUBSCRIPT,
  SUPERSCRIPT,
} from "./model.ts";
import {
  type Span,
  cleanTextOf,
  joinAlike,
  settleSpace,
  splitBy,
  stylesIn,
  textOf,
} from "./spans.ts";
import type { Syntax } from "./syntax.ts";
import type { Targets } from "./targets.ts";

/** From the outside in. */
const STYLE_MARKS: ReadonlyArray<readonly [style: number, open: string, close: string]> = [
  [STRUCK_BY_TAG, "<del>", "</del>"],
  [STRUCK, "~~", "~~"],
  [BOLD, "**", "**"],
  [ITALIC, "*", "*"],
  [SUPERSCRIPT, "<sup>", "</sup>"],
  [SUBSCRIPT, "<sub>", "</sub>"],
];
/** More lines of code than this in one cell are written as one. */
const CELL_CODE_MAX_LINES = 200;

function writeSpan({ kind, text, style, source }: Span, escapesBrackets: boolean): string {
  if (kind === "formula") return formula(text);
  if (kind === "image") return `![${escapeInline(text, true)}](${source})`;
  return style & CODE ? codeSpan(text.replaceAll("\n", " ")) : escapeInline(text, escapesBrackets);
}

function writeStyled(spans: Span[], level: number, escapesBrackets: boolean): string {
  const styles = stylesIn(spans);
  const used = STYLE_MARKS.findIndex((mark, at) => at >= level && styles & mark[0]);
  if (used !== -1) return writeMarked(spans, used, escapesBrackets);
  return spans.map((span) => writeSpan(span, escapesBrackets)).join("");
}

function writeMarked(spans: Span[], level: number, escapesBrackets: boolean): string {
  const [style, open, close] = STYLE_MARKS[level]!;
  let marked = "";
  for (const [isStyled, group] of splitBy(spans, (span) => span.style & style)) {
    const text = writeStyled(group, level + 1, escapesBrackets);
    marked += isStyled ? open + text + close : text;
  }
  return marked;
}

function writeLink(text: string, target: string): string {
  return `[${text.replaceAll("\n", " ")}](${target})`;
}

export class Markdown implements Syntax {
  readonly bullet = "- ";
  readonly quote = "> ";
  readonly #targets: Targets;
  readonly #keeps: { links: boolean; images: boolean };
  /** A link around a whole card is written once, not for each of its blocks. */
  readonly #writtenLinks = new Set<Link>();

  constructor(targets: Targets, keeps: { links: boolean; images: boolean }) {
    this.#targets = targets;
    this.#keeps = keeps;
  }

  inline(runs: Run[], ignoredStyles = 0): string {
    // Most blocks are one plain run.
    const only = runs.length === 1 ? runs[0] : undefined;
    if (only?.kind === "text" && (only.style & ~ignoredStyles) === 0) {
      const text = cleanTextOf(only).trim();
      const target = this.#targetOf(only.link);
      if (!target || text === "") return escapeInline(text, hasLinkSyntax(text));
      return writeLink(escapeInline(text, true), target);
    }
    let spans = settleSpace(this.#spansOf(runs, ignoredStyles));
    // A parser looks for a link's definition before it looks for code.
    const definitions = spans.filter(({ target, text }) => target && text.includes("]:"));
    for (const span of definitions) span.style &= ~CODE;
    if (definitions.length > 0 || stylesIn(spans) & EMPHASIS) {
      keepSoundEmphasis(spans);
      spans = joinAlike(spans);
    }
    const escapesBrackets = hasLinkSyntax(textOf(spans));
    const parts: string[] = [];
    for (const [target, group] of splitBy(spans, (span) => span.target)) {
      // "!" before a link would make it an image.
      if (target && parts.at(-1)?.endsWith("!")) parts.push(`${parts.pop()!.slice(0, -1)}\\!`);
      parts.push(
        target
          ? writeLink(writeStyled(group, 0, true), target)
          : writeStyled(group, 0, escapesBrackets),
      );
    }
    return parts.join("");
  }

  paragraph(text: string): string {
    return escapeLineStarts(text);
  }

  heading(level: number, text: string): string {
    return `${"#".repeat(level)} ${escapeHeadingEnd(text)}`;
  }

  cell(text: string): string {
    return escapeCell(text);
  }

  label(runs: Run[]): string {
    return this.inline(runs.map((run) => ({ ...run, style: run.style | BOLD })));
  }

  code(code: string, language: string): string {
    const fence = fenceFor(code, 3);
    return `${fence}${/^[\w+#.-]{1,24}$/.test(language) ? language : ""}\n${code}\n${fence}`;
  }

  codeInCell(code: string): string {
    const lines = code.split("\n", CELL_CODE_MAX_LINES + 1);
    if (lines.length > CELL_CODE_MAX_LINES)
      return codeSpan(inPieces(code, (piece) => piece.replaceAll("\n", " ")));
    return lines
      .filter((line) => line.trim())
      .map(codeSpan)
      .join("\n");
  }

  rows(grid: string[][]): string[] {
    const width = grid.reduce((widest, line) => Math.max(widest, line.length), 0);
    const row = (line: string[], columns: number): string =>
      `| ${Array.from({ length: columns }, (_, column) => line[column] ?? "").join(" | ")} |`;
    const isCheapToPad = (line: string[]): boolean => width <= MAX_PLACES_PER_CELL * line.length;
    // Markdown needs a header row, and drops the cells that it has no column for.
    return grid.map((line, index) =>
      index === 0
        ? `${row(line, width)}\n|${" --- |".repeat(width)}`
        : row(line, isCheapToPad(line) ? width : line.length),
    );
  }

  #spansOf(runs: Run[], ignoredStyles: number): Span[] {
    const spans: Span[] = [];
    let link: Link | undefined;
    let target: string | undefined;
    for (const run of runs) {
      if (run.kind === "image" && !this.#keeps.images) continue;
      if (run.link !== link) target = this.#targetOf((link = run.link));
      const style = run.style & ~ignoredStyles;
      const span: Span = { kind: "text", text: cleanTextOf(run), style, target, source: "" };
      if (run.kind === "formula") span.kind = "formula";
      if (run.kind === "embed") span.target = this.#targetOf({ href: run.source });
      if (run.kind === "image") span.source = this.#targets.of(run.source) ?? "";
      if (span.source !== "") span.kind = "image";
      spans.push(span);
    }
    return spans;
  }

  #targetOf(link: Link | undefined): string | undefined {
    if (!link || !this.#keeps.links || this.#writtenLinks.has(link)) return undefined;
    this.#writtenLinks.add(link);
    return this.#targets.of(link.href);
  }
}
