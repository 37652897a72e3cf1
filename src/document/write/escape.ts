// Page text must not turn into Markdown structure. Every backslash costs a token, though,
// so a character is escaped only where it could mean something.

const MAY_BE_MARKUP = /[\\`*_<&~]/;
const INLINE_MARKUP = new RegExp(
  [
    /\\(?![\p{L}\p{N} ])/u,
    /`/u,
    /(?<! )\*|\*(?! )/u,
    /(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/u,
    /<(?![\s\d=])|<(?=\d[^\s<>]{0,64}@)/u,
    /&(?=#?\w{1,32};)/u,
    /~(?![\d ])/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);

/** Brackets are harmless unless a target or a definition follows them. */
export function hasLinkSyntax(text: string): boolean {
  return text.includes("](") || text.includes("]:");
}

export function escapeInline(text: string, escapesBrackets: boolean): string {
  const escaped = MAY_BE_MARKUP.test(text) ? text.replace(INLINE_MARKUP, "\\$&") : text;
  return escapesBrackets ? escaped.replace(/[[\]]/g, "\\$&") : escaped;
}

const LINE_MARKUP = /^(?:#{1,6}(?=\s|$)|>|[-+*](?=\s|$)|[-=|:](?=[-=|: ]*$))/gm;
const LINE_NUMBER = /^(\d{1,9})([.)])(?=\s|$)/gm;

/** Escapes what would start a heading, quote, list, rule or table at the start of a line. */
export function escapeLineStarts(markdown: string): string {
  return markdown.replace(LINE_MARKUP, "\\$&").replace(LINE_NUMBER, "$1\\$2");
}

/** A row of backticks longer than any in the code. */
export function fenceFor(code: string, shortest: number): string {
  let length = shortest;
  for (const [backticks] of code.matchAll(/`+/g)) length = Math.max(length, backticks.length + 1);
  return "`".repeat(length);
}

export function codeSpan(code: string): string {
  const line = code.replaceAll("\n", " ");
  const fence = fenceFor(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** Backslashes are TeX's own, so markup is broken up with spaces, which TeX ignores. */
export function formula(tex: string): string {
  const safe = tex
    .replace(/\](?=[(:])|<(?=\S)/g, "$& ")
    .replace(/\\?\$/g, "\\$")
    .replaceAll("`", "'");
  return `$${safe}$`;
}

/** TeX that a script would draw. A search for a formula's end stops at the next opening mark. */
const TEX_IN_TEXT = new RegExp(
  [
    /\\\(((?:(?!\\\()[^]){1,2000}?)\\\)/,
    /(?<!\\)\\\[((?:(?!(?<!\\)\\\[)[^]){1,2000}?)\\\]/,
    /\$\$([^$]{1,2000})\$\$/,
    /\$([^\s$][^$]{0,300})\$/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const TEX_SYNTAX = /\\[a-z]{2}|[_^]\{|\b[a-z][_^]\w\b/i;

/** Escapes text, but not the formulas in it, which backslashes would garble. */
export function escapeAroundTex(text: string, escapesBrackets: boolean): string {
  if (!/\\[([]|\$/.test(text)) return escapeInline(text, escapesBrackets);
  let written = "";
  let from = 0;
  for (const match of text.matchAll(TEX_IN_TEXT)) {
    const [whole, ...bodies] = match;
    const tex = bodies.find(Boolean)!;
    const isFormula =
      TEX_SYNTAX.test(tex) ||
      (whole.startsWith("\\") && /^[\w\s=+]+$/.test(tex) && /[a-z]/i.test(tex));
    if (!isFormula) continue;
    written +=
      escapeInline(text.slice(from, match.index), escapesBrackets) +
      formula(tex.replace(/\s+/g, " ").trim());
    from = match.index + whole.length;
  }
  return written + escapeInline(text.slice(from), escapesBrackets);
}
