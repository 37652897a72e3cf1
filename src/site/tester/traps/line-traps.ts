// The rule for one line: all that was written must be used, and used for what it looks like.

import { type Directive, readDirective } from "../../../robots/directives.ts";
import {
  PREFERENCE,
  PREFERENCE_KEYS,
  USE_PREFERENCE,
  readPreferences,
  readSignal,
  splitSignals,
} from "../../../robots/signals.ts";
import { NO_HOST, WEB_URL, readAddress } from "../../addresses.ts";
import { writtenName } from "../outline.ts";
import type { Trap, TrapSearch } from "./trap.ts";

type Fault = Omit<Trap, "line">;

/** Fields that other crawlers read. */
const OTHER_FIELD = /^(?:sitemap|host|clean-param|request-rate|visit-time|license)$/i;
const HEADER_FIELD = /^(?:x-robots-tag|tdm-reservation|tdm-policy)$/i;
/** The start of another line, whose line break was lost. */
const FIELD_START =
  /(?:user-agent|disallow|allow|sitemap|crawl-delay|content-signal|content-usage) ?:|(?<=\s)host:/i;
/** A path stops looking like one at the first of these. */
const PATH_ENDS = [
  // What no address has: spaces, invisible characters, quotes and markup.
  /[\s\p{C}\p{Default_Ignorable_Code_Point}"”<]/u,
  // The signs of regular expressions and shell patterns. Brackets are usual in a query's names.
  /[\\|^{]|\$(?!$)|\[(?:\w-\w){1,9}\]|\[(?<![?&].{0,64})\w{1,64}\](?![=[])/,
  // A separator before another path or ending, unless a `*` announces it as part of the address.
  /(?<!\*)[,;](?=[\s/]|\*?\.|\*\/|$)|(?<=\*\.\w{1,5}),|(?<=\/):$/,
];
const WEB_PAGE = /^<(?:!doctype|html|\?xml)/i;
const VERSION = /^\/[\d.]*/;
const SECONDS = /^(?:\d+|\d*[.,]\d+)$/;

function pathFault(path: string, moreEnds: RegExp[] = []): Fault | undefined {
  if ((readAddress(path)?.host ?? NO_HOST) !== NO_HOST || WEB_URL.test(path))
    return { kind: "full-url" };
  if (!/^(?:[/*]|$)/.test(path)) return { kind: "no-slash" };
  const ends = [...PATH_ENDS, ...moreEnds].map((end) => path.search(end)).filter((at) => at !== -1);
  return ends.length > 0
    ? { kind: "path-tail", subject: path.slice(Math.min(...ends)) }
    : undefined;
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
    // Only a space ends a signal's path.
    const fault = pathFault(path, [PREFERENCE, USE_PREFERENCE, /:$/]);
    if (fault) return fault;
    if (Object.keys(preferences).length === 0) {
      unused.push(piece);
      continue;
    }
    statesAnything = true;
    const list = piece.startsWith(path) ? piece.slice(path.length) : piece;
    // Of two answers for one key, only the stricter is used.
    const unlessUsed = (written: string): string => {
      const stated = readPreferences(written);
      return PREFERENCE_KEYS.some(
        (key) => stated[key] !== undefined && stated[key] === preferences[key],
      )
        ? " "
        : written;
    };
    const rest = list
      .replace(PREFERENCE, unlessUsed)
      .replace(USE_PREFERENCE, unlessUsed)
      .replace(/[\s,;"']+/g, " ")
      .trim();
    if (rest) unused.push(rest);
  }
  if (!statesAnything) return { kind: "unread-signal" };
  return unused.length > 0 ? { kind: "signal-tail", subject: unused.join(" ") } : undefined;
}

function valueFault({ field, value }: Directive, source: string): Fault | undefined {
  if (field === "user-agent") return nameFault(value);
  if (field === "crawl-delay") return SECONDS.test(value) ? undefined : { kind: "bad-delay" };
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

function skippedLineFault(text: string): Fault | undefined {
  const name = text.split(":", 1)[0]!.trim();
  if (/^<meta\b/i.test(text)) return { kind: "belongs-in-page" };
  if (HEADER_FIELD.test(name)) return { kind: "belongs-in-header", subject: name };
  if (/^noindex$/i.test(name)) return { kind: "noindex" };
  const word = text.split(/[\s:]/, 1)[0]!;
  const isField = OTHER_FIELD.test(word) || readDirective(`${word}:`, 0) !== undefined;
  if (!isField) return { kind: "unknown-field", subject: name || text };
  if (name !== word || name === text) return { kind: "no-colon", subject: word };
  const value = text.slice(text.indexOf(":") + 1).trim();
  const isOneUrl = WEB_URL.test(value) && !/\s|[,;]https?:/i.test(value);
  return /^sitemap$/i.test(name) && !isOneUrl ? { kind: "bad-sitemap" } : undefined;
}

function lineFault(source: string): Fault | undefined {
  const text = source.split("#", 1)[0]!.trim();
  if (text === "") return undefined;
  const value = text.slice(text.search(/:|$/));
  const joined = value.search(FIELD_START);
  if (joined !== -1) return { kind: "joined-lines", subject: value.slice(joined) };
  const directive = readDirective(source, 0);
  if (!directive) return skippedLineFault(text);
  return valueFault(directive, source) ?? spellingFault(directive);
}

export function* lineTraps(lines: string[]): TrapSearch {
  const first = lines.findIndex((source) => source.trim() !== "");
  if (WEB_PAGE.test(lines[first]?.trim() ?? "")) return yield { kind: "web-page", line: first + 1 };
  for (const [index, source] of lines.entries()) {
    const fault = lineFault(source);
    yield fault && { ...fault, line: index + 1 };
  }
}
