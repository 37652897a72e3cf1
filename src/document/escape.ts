// A document's text must not turn into Markdown structure. Every backslash costs a token, though,
// so a character is escaped only where it could mean something.

import { inPieces } from "./clean-text.ts";

const MAY_BE_MARKUP = /[\\`*_<&~]/;
const INLINE_MARKUP = new RegExp(
  [
    /\\(?![\p{L}\p{N} ])/u,
    /`/u,
    /(?<! )\*|\*(?! )/u,
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    /<(?![ \d=])/u,
    /&(?=#?\w{1,32};)/u,
    /^~|~(?![\d ])/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
const LINK_MARKUP = /[[\]]|<(?=[\d=])/g;

/** Brackets are harmless unless a target or a definition follows them, and so is "<5" without an address. */
export function hasLinkSyntax(text: string): boolean {
  return text.includes("](") || text.includes("]:") || (text.includes("@") && text.includes("<"));
}

export function escapeInline(text: string, escapesBrackets: boolean): string {
  const escaped = MAY_BE_MARKUP.test(text) ? text.replace(INLINE_MARKUP, "\\$&") : text;
  return escapesBrackets ? escaped.replace(LINK_MARKUP, "\\$&") : escaped;
}

const LINE_MARKUP = /^(?:#{1,6}(?=\s|$)|>|[-+*](?=\s|$)|[-=|:](?=[-=|: ]*$))/gm;
const LINE_NUMBER = /^(\d{1,9})([.)])(?=\s|$)/gm;

/** Escapes what would start a heading, quote, list, rule or table at the start of a line. */
export function escapeLineStarts(markdown: string): string {
  if (!markdown.includes("\n") && !/^[#>+*=|:\d-]/.test(markdown)) return markdown;
  return markdown.replace(LINE_MARKUP, "\\$&").replace(LINE_NUMBER, "$1\\$2");
}

/** Signs at the end of a heading would be taken for its closing mark. */
export function escapeHeadingEnd(markdown: string): string {
  const lastWord = markdown.lastIndexOf(" ") + 1;
  const isClosingMark = /^#+$/.test(markdown.slice(lastWord));
  return isClosingMark ? `${markdown.slice(0, lastWord)}\\${markdown.slice(lastWord)}` : markdown;
}

export function escapeCell(markdown: string): string {
  return inPieces(markdown, (piece) => piece.replaceAll("|", "\\|").replaceAll("\n", "<br>"));
}

/** A row of backticks longer than any in the code. */
export function fenceFor(code: string, shortest: number): string {
  let length = shortest;
  for (const [backticks] of code.matchAll(/`+/g)) length = Math.max(length, backticks.length + 1);
  return "`".repeat(length);
}

/** Takes one line. */
export function codeSpan(code: string): string {
  if (!code.includes("`")) return `\`${code}\``;
  const fence = fenceFor(code, 1);
  return `${fence} ${code} ${fence}`;
}

/** Backslashes are TeX's own, so markup is broken up with spaces, which TeX ignores. */
export function formula(tex: string): string {
  const safe = tex
    .replace(/\](?=[(:])|<(?! )|!(?=\[)/g, "$& ")
    .replace(/\\?\$/g, "\\$")
    .replaceAll("`", "'");
  return `$${safe}$`;
}
