import type { SignalField } from "./signals.ts";

export type Field = "user-agent" | "allow" | "disallow" | "crawl-delay" | SignalField;

/** One line that means something to us. `text` is the line without its comment. */
export type Directive = { field: Field; value: string; line: number; text: string };

/** Google's parser accepts these misspellings, and knows a field by how its name starts. */
const SPELLINGS: ReadonlyArray<readonly [string, Field]> = [
  ["disallow", "disallow"],
  ["allow", "allow"],
  ["user-agent", "user-agent"],
  ["content-signal", "content-signal"],
  ["content-usage", "content-usage"],
  ["crawl-delay", "crawl-delay"],
  ["useragent", "user-agent"],
  ["user agent", "user-agent"],
  ["user_agent", "user-agent"],
  ["dissallow", "disallow"],
  ["dissalow", "disallow"],
  ["disalow", "disallow"],
  ["diasllow", "disallow"],
  ["disallaw", "disallow"],
  ["contentsignal", "content-signal"],
  ["content signal", "content-signal"],
  ["content_signal", "content-signal"],
  ["contentusage", "content-usage"],
  ["content usage", "content-usage"],
  ["content_usage", "content-usage"],
  ["crawldelay", "crawl-delay"],
  ["crawl delay", "crawl-delay"],
  ["crawl_delay", "crawl-delay"],
];

function fieldNamed(name: string): Field | undefined {
  // Most lines of most files have this one.
  if (name === "Disallow") return "disallow";
  const lowered = name.toLowerCase();
  for (const [spelling, field] of SPELLINGS) {
    if (lowered.startsWith(spelling)) return field;
  }
  return undefined;
}

export function splitLines(file: string): string[] {
  return file.includes("\r") ? file.split(/\r\n|\r|\n/) : file.split("\n");
}

/** Reads `name: value`, or `name value` when the colon was forgotten. */
export function readDirective(source: string, line: number): Directive | undefined {
  const comment = source.indexOf("#");
  if (comment === 0 || source === "") return undefined;
  const text = (comment === -1 ? source : source.slice(0, comment)).trim();
  let separator = text.indexOf(":");
  if (separator === -1) {
    if (!/^\S+\s+\S+$/.test(text)) return undefined;
    separator = text.search(/\s/);
  }
  const field = fieldNamed(text.slice(0, separator));
  return field && { field, value: text.slice(separator + 1).trimStart(), line, text };
}
