import {
  type Pattern,
  compilePattern,
  matchTarget,
  matches,
  spellingsOf,
} from "../robots/index.ts";
import { RESERVATION_UNCONFIRMED_MS } from "./limits.ts";
import { type Reservation, readReservation } from "./reservation.ts";

export const TDMREP_PATH = "/.well-known/tdmrep.json";

export type TdmRule = { pattern: Pattern; reserved: boolean };

type StoredRule = [location: string, reserved: boolean];
/** A file's rules, with a time once the site has answered with something else than the file. */
type Stored = StoredRule[] | { rules: StoredRule[]; unconfirmedSince: number };

function readEntry(entry: unknown): StoredRule[] {
  const { location, "tdm-reservation": value } = Object(entry) as Record<string, unknown>;
  if (typeof location !== "string" || location.trim() === "") return [];
  if (typeof value !== "number" && typeof value !== "string") return [];
  const reserved = readReservation([String(value)]);
  return reserved === undefined ? [] : [[location.trim(), reserved]];
}

/**
 * Reduces a tdmrep.json to its rules, which are empty if it reserves nothing.
 * Undefined means that it is neither a list nor one rule.
 */
export function condenseTdmRep(file: string, truncated: boolean): string | undefined {
  let parsed: unknown;
  try {
    // The whole entries of a file past the size limit still count.
    parsed = JSON.parse(truncated ? `${file.slice(0, file.lastIndexOf("}") + 1)}]` : file);
  } catch {
    return undefined;
  }
  const rules = [parsed].flat().flatMap(readEntry);
  if (!Array.isArray(parsed) && rules.length === 0) return undefined;
  return rules.some(([, reserved]) => reserved) ? JSON.stringify(rules) : "";
}

/** What is left of a known reservation after an answer that neither repeats nor lifts it. */
export function unconfirmed(condensed: string, now: number): string {
  const stored = JSON.parse(condensed) as Stored;
  if (Array.isArray(stored)) return JSON.stringify({ rules: stored, unconfirmedSince: now });
  return now < stored.unconfirmedSince + RESERVATION_UNCONFIRMED_MS ? condensed : "";
}

/** A location is a path, but people also write their own site's full URL. */
function pathOf(location: string, origin: string): string {
  const url = URL.parse(location);
  return url?.origin === origin ? url.pathname + url.search : location;
}

export function parseTdmRules(condensed: string, origin: string): TdmRule[] {
  const stored = JSON.parse(condensed || "[]") as Stored;
  return (Array.isArray(stored) ? stored : stored.rules).map(([location, reserved]) => ({
    pattern: compilePattern(pathOf(location, origin)),
    reserved,
  }));
}

/** The first matching rule decides, and a page is reserved if either of its spellings is. */
export function fileReservation(rules: readonly TdmRule[], url: URL): Reservation {
  const stated = spellingsOf(url)
    .map(matchTarget)
    .map((target) => rules.find(({ pattern }) => matches(pattern, target))?.reserved);
  return stated.includes(true) || stated[0];
}
