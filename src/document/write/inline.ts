import type { Format } from "../model.ts";
import type { Block, Link, Run } from "../../html/blocks.ts";
import { BOLD, CODE, ITALIC, STRUCK, SUBSCRIPT, SUPERSCRIPT } from "../../html/tags.ts";
import { codeSpan, escapeAroundTex, escapeInline, formula, hasLinkSyntax } from "./escape.ts";
import { markdownTarget } from "./targets.ts";

/** From the outside in. */
const STYLE_MARKS: ReadonlyArray<readonly [style: number, open: string, close: string]> = [
  [STRUCK, "~~", "~~"],
  [BOLD, "**", "**"],
  [SUPERSCRIPT, "<sup>", "</sup>"],
  [SUBSCRIPT, "<sub>", "</sub>"],
  [ITALIC, "*", "*"],
];

/** The sign that a heading carries to link to itself. */
const PERMALINK_SIGN = /^[#¶§🔗]$/u;
/** Raised or lowered text that reads the same on the line: ordinals, trademarks, [1]. */
const READS_THE_SAME = /^(?:st|nd|rd|th|er?|re|de|TM|SM|[^\p{L}\p{N}]+|\[.*|\(\w+\))$/u;

/** Splits runs where the key changes. */
function splitBy<Key>(runs: Run[], keyOf: (run: Run) => Key): Array<[Key, Run[]]> {
  const groups: Array<[Key, Run[]]> = [];
  for (const run of runs) {
    const key = keyOf(run);
    const last = groups.at(-1);
    if (last && last[0] === key) last[1].push(run);
    else groups.push([key, [run]]);
  }
  return groups;
}

/** Marks must touch their text, so white space stays outside them. */
function wrap(text: string, mark: (core: string) => string): string {
  const core = text.trim();
  if (core === "") return text;
  const start = text.indexOf(core[0]!);
  return text.slice(0, start) + mark(core) + text.slice(start + core.length);
}

/** A permalink sign, or an icon whose alt text is the text beside it. */
function isNoise(run: Run, block: Block): boolean {
  const { kind, text, link } = run;
  if (kind === "image") return text === block.text;
  const isAtEdge = run === block.runs[0] || run === block.runs.at(-1);
  return isAtEdge && link !== undefined && PERMALINK_SIGN.test(text) && link.href.includes("#");
}

function plainText([style, runs]: [raisedOrLowered: number, runs: Run[]]): string {
  const text = runs.map((run) => (run.kind === "image" ? "" : run.text)).join("");
  if (style === 0) return text;
  // Joined to its base, a power would change the number.
  return wrap(text, (core) => {
    if (READS_THE_SAME.test(core)) return core;
    if (style & SUBSCRIPT && /^\d+$/.test(core))
      return core.replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]!);
    const sign = style & SUPERSCRIPT ? "^" : "_";
    return /^(?:[-−+]?[\p{L}\p{N}.,]+|\([^()]*\))$/u.test(core) ? sign + core : `${sign}(${core})`;
  });
}

/** Writes the runs of one block after another, as Markdown or as plain text. */
export class InlineWriter {
  readonly #format: Format;
  readonly #base: string;
  /** A link around a whole card is written once, not for each of its blocks. */
  readonly #writtenLinks = new Set<Link>();
  /** Targets can be far longer than the markup that they came from. */
  #targetCharsLeft: number;

  constructor(format: Format, base: string, targetCharsLeft: number) {
    this.#format = format;
    this.#base = base;
    this.#targetCharsLeft = targetCharsLeft;
  }

  write(block: Block, ignoredStyles = 0): string {
    const runs = block.runs.filter((run) => !isNoise(run, block));
    if (this.#format === "text") {
      const text = splitBy(runs, (run) => run.style & (SUPERSCRIPT | SUBSCRIPT))
        .map(plainText)
        .join("");
      const hadImages = runs.some((run) => run.kind === "image");
      return (hadImages ? text.replace(/ {2,}/g, " ") : text).trim();
    }

    const escapesBrackets = hasLinkSyntax(block.text);
    const parts: string[] = [];
    for (const [link, linked] of splitBy(runs, (run) => run.link)) {
      const linksToItself = block.headingLevel > 0 && link?.href.startsWith("#");
      const target = link && !linksToItself ? this.#targetOf(link, linked) : undefined;
      const text = this.#styled(linked, 0, ignoredStyles, escapesBrackets || target !== undefined);
      // "!" before a link would make it an image.
      if (target && parts.at(-1)?.endsWith("!")) parts.push(`${parts.pop()!.slice(0, -1)}\\!`);
      parts.push(
        target ? wrap(text, (label) => `[${label.replaceAll("\n", " ")}](${target})`) : text,
      );
    }
    return parts.join("").trim();
  }

  #targetOf(link: Link, runs: Run[]): string | undefined {
    const isPictureOfCard = link.hasText && runs.every((run) => run.kind === "image");
    if (isPictureOfCard || link.href === "#" || this.#writtenLinks.has(link)) return undefined;
    this.#writtenLinks.add(link);
    return this.#resolve(link.href);
  }

  #resolve(address: string): string | undefined {
    const target = this.#targetCharsLeft > 0 ? markdownTarget(address, this.#base) : undefined;
    this.#targetCharsLeft -= target?.length ?? 0;
    return target;
  }

  #styled(runs: Run[], level: number, ignored: number, escapesBrackets: boolean): string {
    const marks = STYLE_MARKS[level];
    if (!marks || runs.every((run) => (run.style & ~ignored & ~CODE) === 0))
      return this.#unstyled(runs, escapesBrackets);
    const [style, open, close] = marks;
    return splitBy(runs, (run) => run.style & style & ~ignored)
      .map(([isStyled, group]) => {
        const text = this.#styled(group, level + 1, ignored, escapesBrackets);
        const hasWords = /[\p{L}\p{N}]/u.test(text) || style >= SUPERSCRIPT;
        return isStyled && hasWords ? wrap(text, (core) => open + core + close) : text;
      })
      .join("");
  }

  #unstyled(runs: Run[], escapesBrackets: boolean): string {
    return splitBy(runs, (run) => (run.kind === "text" ? (run.style & CODE) !== 0 : run))
      .map(([key, group]) => {
        const text = group.map((run) => run.text).join("");
        if (key === true) return wrap(text, codeSpan);
        if (key === false) return escapeAroundTex(text, escapesBrackets);
        return key.kind === "formula" ? formula(text) : this.#image(key);
      })
      .join("");
  }

  #image({ text, source }: Run): string {
    const target = this.#resolve(source);
    const alt = escapeInline(text, true);
    return target ? `![${alt}](${target})` : alt;
  }
}
