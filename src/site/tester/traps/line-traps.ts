// The rule for one line: all that was written must be used, and used for what it looks like.

import { type Directive, readDirective } from "../../../robots/directives.ts";

import { PREFERENCE, USE_PREFERENCE, readSignal, splitSignals } from "../../../robots/signals.ts";
import { writtenName } from "../outline.ts";
import type { Trap } from "./trap.ts";

type Fault = Omit<Trap, "line">;

/** Fields that other crawlers read. */
const OTHER_FIELD = /^(?:sitemap|host|clean-param|request-rate|visit-time|license)$/i;
const HEADER_FIELD = /^(?:x-robots-tag|tdm-reservation|tdm-policy)$/i;
const WEB_URL = /^https?:\/\//i;
/**
 * Where a path stops looking like one: at a space, an invisible character, a regular expression's
 * sign, a `$` before the end, or a separator that no `*` announces as part of the address.
 */
const PATH_END = /[\s\p{C}\p{Default_Ignorable_Code_Point}"”\\|^<]|\$(?!$)|(?<!\*)[,;](?=[\s/]|$)/u;
const WEB_PAGE = /^<(?:!doctype|html|\?xml)/i;
const VERSION = /^\/[\d.]*/;

function pathFault(path: string): Fault | undefined {
  if (WEB_URL.test(path)) return { kind: "full-url" };
  if (!/^(?:[/*]|$)/.test(path)) return { kind: "no-slash" };
  const end = path.search(PATH_END);
  return end === -1 ? undefined : { kind: "path-tail", subject: path.slice(end) };
}

function nameFault(value: string): Fault | undefined {
  const name = writtenName(value);
  if (!name) return { kind: "no-name" };
  const tail = value.slice(name.length).replace(VERSION, "").trim();
  return tail ? { kind: "name-tail", subject: tail, quotes: [name] } : undefined;
}

function signalFault(value: string): Fault | undefined {
  const unused: string[] = [];
  let statesAnything = false;
  for (const piece of splitSignals(value)) {
    const { path, preferences } = readSignal(piece);
    if (Object.keys(preferences).length === 0) {
      unused.push(piece);
      continue;
    }
    const fault = pathFault(path);
    if (fault) return fault;
    statesAnything = true;
    const list = piece.startsWith(path) ? piece.slice(path.length) : piece;
    const rest = list
      .replace(PREFERENCE, " ")
      .replace(USE_PREFERENCE, " ")
      .replace(/[\s,;"']+/g, " ")
      .trim();
    if (rest) unused.push(rest);
  }
  if (!statesAnything) return { kind: "unread-signal" };
  return unused.length > 0 ? { kind: "signal-tail", subject: unused.join(" ") } : undefined;
}

function valueFault({ field, value }: Directive, source: string): Fault | undefined {
  if (field === "user-agent") return nameFault(value);
  if (field === "crawl-delay") return undefined;
  const hash = source.indexOf("#");
  const comment = hash > 0 && /^\S#\S*/.exec(source.slice(hash - 1))?.[0].slice(1);
  if (comment && comment !== "#" && value.startsWith("/"))
    return { kind: "cut-by-comment", subject: comment, quotes: [value] };
  return field === "allow" || field === "disallow" ? pathFault(value) : signalFault(value);
}

function spellingFault({ field, text }: Directive): Fault | undefined {
  const written = text.split(":", 1)[0]!.trim().toLowerCase();
  return written === field ? undefined : { kind: "misspelt-but-read" };
}

function skippedLineFault(source: string): Fault | undefined {
  const text = source.split("#", 1)[0]!.trim();
  const name = text.split(":", 1)[0]!.trim();
  if (text === "") return undefined;
  if (/^<meta\b/i.test(text)) return { kind: "belongs-in-page" };
  if (HEADER_FIELD.test(name)) return { kind: "belongs-in-header", subject: name };
  if (/^noindex$/i.test(name)) return { kind: "noindex" };
  if (!OTHER_FIELD.test(name)) return { kind: "unknown-field", subject: name || text };
  const value = text.slice(text.indexOf(":") + 1).trim();
  return /^sitemap$/i.test(name) && !WEB_URL.test(value) ? { kind: "sitemap-path" } : undefined;
}

export function lineTraps(lines: string[]): Trap[] {
  const first = lines.findIndex((source) => source.trim() !== "");
  if (WEB_PAGE.test(lines[first]?.trim() ?? "")) return [{ kind: "web-page", line: first + 1 }];
  return lines.flatMap((source, index) => {
    const line = index + 1;
    const directive = readDirective(source, line);
    const fault = directive
      ? (valueFault(directive, source) ?? spellingFault(directive))
      : skippedLineFault(source);
    return fault ? [{ ...fault, line }] : [];
  });
}
