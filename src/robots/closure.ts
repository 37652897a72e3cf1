import { checkRobots, decidingSignal } from "./check.ts";
import { readDirective } from "./directives.ts";
import type { Robots, Rule, Signal } from "./parse.ts";
import { escapeBytes } from "./pattern.ts";
import { spellingsOf } from "./spelling.ts";

/** Why our bot does not fetch a page. */
export type Closure = {
  by: "rule" | "signal";
  /** The deciding line, as the site wrote it. */
  rule: Rule;
  /** The same line for a caller: the field's usual name and its pattern, and no more of the site's. */
  cited: Rule;
  /** The spelling that is closed. It is another object than the given URL only if that one is open. */
  spelling: URL;
};

/** Enough for any real pattern. A longer one would only be a way to send text to the model. */
const CITED_MAX_CHARS = 500;
const INVISIBLE = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

function citePattern(pattern: string): string {
  const visible = pattern.slice(0, CITED_MAX_CHARS).replace(INVISIBLE, escapeBytes);
  return visible.slice(0, CITED_MAX_CHARS).toWellFormed();
}

function citeRule({ line, text }: Rule): Rule {
  return { line, text: `Disallow: ${citePattern(readDirective(text, line)!.value)}` };
}

function citeSignal({ line, field, path }: Signal): Rule {
  const scope = path === "/" ? "" : `${citePattern(path)} `;
  const text =
    field === "content-usage"
      ? `Content-Usage: ${scope}ai-use=n`
      : `Content-Signal: ${scope}ai-input=no`;
  return { line, text };
}

/**
 * What closes a page to our bot, which fetches input for AI: a rule, or else a signal.
 * Unlike `checkRobots`, this also tries the URL as most servers read it.
 */
export function closureOf(robots: Robots, agent: string, url: URL): Closure | undefined {
  const spellings = spellingsOf(url);
  for (const spelling of spellings) {
    const { allowed, rule } = checkRobots(robots, agent, spelling);
    if (!allowed) return { by: "rule", rule, cited: citeRule(rule), spelling };
  }
  for (const spelling of spellings) {
    const signal = decidingSignal(robots, agent, spelling, "ai-input");
    if (signal?.preferences["ai-input"] !== false) continue;
    const rule = { line: signal.line, text: signal.text };
    return { by: "signal", rule, cited: citeSignal(signal), spelling };
  }
  return undefined;
}
