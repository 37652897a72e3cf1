// TeX that a script would draw. As a formula it is spared the backslashes that would garble it.

import type { Run } from "./blocks/box.ts";

/** A search for a formula's end stops at the next opening mark. One dollar sign must touch its formula. */
const TEX_IN_TEXT = new RegExp(
  [
    /\\\(((?:(?!\\\()[^]){1,2000}?)\\\)/,
    /(?<!\\)\\\[((?:(?!(?<!\\)\\\[)[^]){1,2000}?)\\\]/,
    /\$\$([^$]{1,2000})\$\$/,
    /\$([^\s$][^$]{0,300})(?<!\s)\$(?!\d)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
/** Bounds the runs that one paragraph becomes. */
const MAX_FORMULAS = 300;
const TEX_SYNTAX = /\\[a-z]{2}|[_^]\{|\b[a-z][_^]\w\b/i;

export function withFormulas(run: Run): Run | Run[] {
  const { text } = run;
  if (!/\\[([]|\$/.test(text)) return run;
  const runs: Run[] = [];
  let from = 0;
  for (const match of text.matchAll(TEX_IN_TEXT).take(MAX_FORMULAS)) {
    const [whole, ...bodies] = match;
    const tex = bodies.find(Boolean)!;
    const isFormula =
      TEX_SYNTAX.test(tex) ||
      (whole.startsWith("\\") && /^[\w\s=+]+$/.test(tex) && /[a-z]/i.test(tex));
    if (!isFormula) continue;
    runs.push(
      { ...run, text: text.slice(from, match.index) },
      { ...run, kind: "formula", text: tex },
    );
    from = match.index + whole.length;
  }
  return [...runs, { ...run, text: text.slice(from) }];
}
