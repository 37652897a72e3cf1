import { type Search, searchIn } from "./search.ts";

/** A path pattern, cut at its wildcards. */
export type Pattern = {
  /** The text that a path must start with. */
  prefix: string;
  /** What follows each `*`, in order. */
  rest: readonly string[];
  anchored: boolean;
  /** The longest pattern wins (RFC 9309, section 2.2.2). */
  length: number;
};

/** What patterns are matched against. */
export type Target = { text: string; search: Search };

const PLAIN = /^[\w/.~?=&-]*$/;
const PLAIN_WITH_WILDCARDS = /^[\w/.~?=&*$-]*$/;
const ESCAPE_OR_UNSAFE = /%[\dA-Fa-f]{2}|[^\w/.~?=&!(),:;@+*$-]/gu;
const UNRESERVED = /[\w.~-]/;
const NO_WILDCARDS: readonly string[] = [];
const encoder = new TextEncoder();

export function escapeBytes(text: string): string {
  let escaped = "";
  for (const byte of encoder.encode(text)) {
    escaped += `%${byte.toString(16).toUpperCase().padStart(2, "0")}`;
  }
  return escaped;
}

function respell(found: string): string {
  if (found.length !== 3) return escapeBytes(found);
  const character = String.fromCharCode(Number.parseInt(found.slice(1), 16));
  return UNRESERVED.test(character) ? character : found.toUpperCase();
}

/** Gives rules and URLs one spelling, so that an escape hides nothing. */
function normaliseEscapes(text: string): string {
  return text.replace(ESCAPE_OR_UNSAFE, respell);
}

export function compilePattern(source: string): Pattern {
  if (PLAIN.test(source)) {
    return { prefix: source, rest: NO_WILDCARDS, anchored: false, length: source.length };
  }
  const spelled = PLAIN_WITH_WILDCARDS.test(source) ? source : normaliseEscapes(source);
  const anchored = spelled.endsWith("$");
  const body = anchored ? spelled.slice(0, -1) : spelled;
  const rest = (body.includes("$") ? body.replaceAll("$", "%24") : body).split("*");
  return { prefix: rest.shift() ?? "", rest, anchored, length: spelled.length };
}

/** The path and query of a URL, spelled as patterns are. */
export function matchTarget(url: URL): Target {
  // `search` is empty for a bare "?", which rules such as "/*?" do match.
  const query = url.search || (url.href.split("#", 1)[0]?.endsWith("?") ? "?" : "");
  const typed = url.pathname + query;
  const text = PLAIN.test(typed)
    ? typed
    : normaliseEscapes(typed).replaceAll("*", "%2A").replaceAll("$", "%24");
  return { text, search: searchIn(text) };
}

/** Takes the first place where each part fits, which never needs backtracking. */
export function matches({ prefix, rest, anchored }: Pattern, { text, search }: Target): boolean {
  if (!text.startsWith(prefix)) return false;
  let position = prefix.length;
  for (let index = 0; index < rest.length; index++) {
    const part = rest[index]!;
    if (anchored && index === rest.length - 1) {
      return text.length - part.length >= position && text.endsWith(part);
    }
    const found = search(part, position);
    if (found === -1) return false;
    position = found + part.length;
  }
  return !anchored || position === text.length;
}
