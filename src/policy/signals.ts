// How a response says that it may not be input for AI, short of a TDM reservation.

import { SIGNAL_FIELDS, namesOf, readPreferences } from "../robots/index.ts";
import { type Refusal, refuseForGood } from "./refusal.ts";

const HEADER_NAMES = { "content-signal": "Content-Signal", "content-usage": "Content-Usage" };
/** Names of a meta element. `http:` stands for `http-equiv`. */
const FOR_ALL_BOTS = new Set(["robots", "x-robots-tag", "http:robots", "http:x-robots-tag"]);
const NOAI = /(?<![\w-])noai(?![\w-])/;
/** A bot's name before its directives. Some directives have a colon too. */
const ADDRESSEE = /^\s*(?!max-|unavailable_after)([\w*-]+)(?:\/[\d.]+)?\s*:/;

function isForUs(addressee: string, botName: string): boolean {
  return FOR_ALL_BOTS.has(addressee) || namesOf(botName).includes(addressee);
}

/**
 * A name covers only the directive that it stands before. Repeated headers arrive joined by commas,
 * so a later `noai` may well be for every bot.
 */
function saysNoAi(directives: string, botName: string): boolean {
  return directives
    .toLowerCase()
    .split(",")
    .some((part) => NOAI.test(part) && isForUs(ADDRESSEE.exec(part)?.[1] ?? "*", botName));
}

function withheld(source: string): Refusal {
  return refuseForGood(
    "content_signal",
    `The page's ${source} says that it may not be input for AI.`,
  );
}

export function headerSignal(headers: Headers, botName: string): Refusal | undefined {
  for (const field of SIGNAL_FIELDS) {
    const allowed = readPreferences(headers.get(field) ?? "")["ai-input"];
    if (allowed === false) return withheld(`${HEADER_NAMES[field]} header`);
  }
  const isNo = saysNoAi(headers.get("x-robots-tag") ?? "", botName);
  return isNo ? withheld("X-Robots-Tag header") : undefined;
}

export function metaSignal(
  metas: ReadonlyArray<readonly [name: string, content: string]>,
  botName: string,
): Refusal | undefined {
  const isNo = metas.some(
    ([name, content]) => isForUs(name, botName) && saysNoAi(content, botName),
  );
  return isNo ? withheld("robots meta element") : undefined;
}
