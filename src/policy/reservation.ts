import { type Pattern, compilePattern, matchTarget, matches } from "../robots/index.ts";

/** True is reserved and false is open. Undefined leaves the word to the next source. */
export type Reservation = boolean | undefined;

/** A value other than 0 or 1 says nothing. Among repeats, any 1 wins. */
export function readReservation(values: readonly string[]): Reservation {
  const stated = values.map((value) => value.trim());
  if (stated.includes("1")) return true;
  return stated.includes("0") ? false : undefined;
}

export function headerReservation(headers: Headers): Reservation {
  return readReservation(headers.get("tdm-reservation")?.split(",") ?? []);
}

export const TDMREP_PATH = "/.well-known/tdmrep.json";

export type TdmRule = { pattern: Pattern; reserved: boolean };
type StoredRule = [location: string, reserved: boolean];

function readEntry(entry: unknown): StoredRule[] {
  const { location, "tdm-reservation": value } = Object(entry) as Record<string, unknown>;
  if (typeof location !== "string" || location.trim() === "") return [];
  if (typeof value !== "number" && typeof value !== "string") return [];
  const reserved = readReservation([String(value)]);
  return reserved === undefined ? [] : [[location.trim(), reserved]];
}

/** Reduces a tdmrep.json to its rules. One that is broken or reserves nothing becomes empty. */
export function condenseTdmRep(file: string, truncated: boolean): string {
  let entries: unknown;
  try {
    // The whole entries of a file past the size limit still count.
    entries = JSON.parse(truncated ? `${file.slice(0, file.lastIndexOf("}") + 1)}]` : file);
  } catch {
    return "";
  }
  const rules = Array.isArray(entries) ? entries.flatMap(readEntry) : [];
  return rules.some(([, reserved]) => reserved) ? JSON.stringify(rules) : "";
}

export function parseTdmRules(condensed: string): TdmRule[] {
  const rules = condensed ? (JSON.parse(condensed) as StoredRule[]) : [];
  return rules.map(([location, reserved]) => ({ pattern: compilePattern(location), reserved }));
}

/** The first matching rule decides. */
export function fileReservation(rules: readonly TdmRule[], url: URL): Reservation {
  const target = matchTarget(url);
  return rules.find(({ pattern }) => matches(pattern, target))?.reserved;
}
