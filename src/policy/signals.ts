// How a response says that it may not be input for AI, short of a TDM reservation.

import type { Preferences, Purpose, Use } from "../robots/index.ts";
import { PURPOSES, SIGNAL_FIELDS, namesOf, readPreferences, strictest } from "../robots/index.ts";
import { type Refusal, refuseForGood } from "./refusal.ts";

/** What an owner has stated for a page, as a caller gets it. */
export type Signals = Partial<Record<Purpose, "yes" | "no">> & { use?: Use };

const HEADER_NAMES = { "content-signal": "Content-Signal", "content-usage": "Content-Usage" };
/** Names of a meta element. `http:` stands for `http-equiv`. */
const FOR_ALL_BOTS = new Set(["robots", "x-robots-tag", "http:robots", "http:x-robots-tag"]);
const NOAI = /(?<![\w-])noai(?![\w-])/;
const NOIMAGEAI = /(?<![\w-])noimageai(?![\w-])/;
const NOARCHIVE = /(?<![\w-])noarchive(?![\w-])/;
const NO_STORE = /(?<![\w-])no-store(?![\w-])/i;
/** A bot's name before its directives. Some directives have a colon too. */
const ADDRESSEE = /^\s*(?!max-|unavailable_after)([\w*-]+)(?:\/[\d.]+)?\s*:/;

function isForUs(addressee: string, botName: string): boolean {
  return FOR_ALL_BOTS.has(addressee) || namesOf(botName).includes(addressee);
}

/**
 * A name covers only the directive that it stands before. Repeated headers arrive joined by commas,
 * so a later `noai` may well be for every bot.
 */
function hasDirective(directives: string, botName: string, directive: RegExp): boolean {
  return directives
    .toLowerCase()
    .split(",")
    .some((part) => directive.test(part) && isForUs(ADDRESSEE.exec(part)?.[1] ?? "*", botName));
}

function withheld(source: string): Refusal {
  return refuseForGood(
    "content_signal",
    `The page's ${source} says that it may not be input for AI.`,
  );
}

/** The strictest of what robots.txt and the response's headers state, or undefined if they state nothing. */
export function statedSignals(inRobots: Preferences, headers: Headers): Signals | undefined {
  const inHeaders = SIGNAL_FIELDS.map((field) => readPreferences(headers.get(field) ?? ""));
  const stated = strictest([inRobots, ...inHeaders]);
  const signals: Signals = {};
  for (const purpose of PURPOSES) {
    if (purpose in stated) signals[purpose] = stated[purpose] ? "yes" : "no";
  }
  if (stated.use) signals.use = stated.use;
  return Object.keys(signals).length > 0 ? signals : undefined;
}

function robotsTagSignal(
  headers: Headers,
  botName: string,
  directive: RegExp,
): Refusal | undefined {
  const isNo = hasDirective(headers.get("x-robots-tag") ?? "", botName, directive);
  return isNo ? withheld("X-Robots-Tag header") : undefined;
}

export function headerSignal(headers: Headers, botName: string): Refusal | undefined {
  for (const field of SIGNAL_FIELDS) {
    const allowed = readPreferences(headers.get(field) ?? "")["ai-input"];
    if (allowed === false) return withheld(`${HEADER_NAMES[field]} header`);
  }
  return robotsTagSignal(headers, botName, NOAI);
}

/** What closes only a picture. */
export function pictureSignal(headers: Headers, botName: string): Refusal | undefined {
  return robotsTagSignal(headers, botName, NOIMAGEAI);
}

type Metas = ReadonlyArray<readonly [name: string, content: string]>;

function metasHave(metas: Metas, botName: string, directive: RegExp): boolean {
  return metas.some(
    ([name, content]) => isForUs(name, botName) && hasDirective(content, botName, directive),
  );
}

export function metaSignal(metas: Metas, botName: string): Refusal | undefined {
  return metasHave(metas, botName, NOAI) ? withheld("robots meta element") : undefined;
}

/** Whether a response says that no copy of it may be kept, however briefly. */
export function forbidsKeeping(headers: Headers, metas: Metas, botName: string): boolean {
  return (
    NO_STORE.test(headers.get("cache-control") ?? "") ||
    hasDirective(headers.get("x-robots-tag") ?? "", botName, NOARCHIVE) ||
    metasHave(metas, botName, NOARCHIVE)
  );
}
