import { LRUCache } from "lru-cache";
import type { Reservation } from "../policy/reservation.ts";
import type { FileState } from "../policy/schedule.ts";
import { type TdmRule, fileReservation, parseTdmRules } from "../policy/tdmrep.ts";
import { type Robots, parseRobots } from "../robots/index.ts";
import { STATE_MEMORY_BOUNDS, sizeOf } from "../store/state-cache.ts";

/** Parsed rules take some ten times the memory of their text, so a batch cannot keep all of its own. */
const parsed = new LRUCache<FileState, Robots | TdmRule[]>(STATE_MEMORY_BOUNDS);

function parseOnce<T extends Robots | TdmRule[]>(state: FileState, parse: (rules: string) => T): T {
  const result = (parsed.get(state) as T | undefined) ?? parse(state.rules ?? "");
  parsed.set(state, result, { size: sizeOf(state) });
  return result;
}

export function robotsIn(state: FileState): Robots {
  return parseOnce(state, parseRobots);
}

/** What the state of a URL's own tdmrep.json says about it. */
export function reservationIn(state: FileState | null | undefined, url: URL): Reservation {
  if (!state) return undefined;
  const parse = (rules: string): TdmRule[] => parseTdmRules(rules, url.origin);
  return fileReservation(parseOnce(state, parse), url);
}
