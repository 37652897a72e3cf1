// Parsed rules live as long as the isolate remembers their state.

import type { Reservation } from "../policy/reservation.ts";
import type { FileState } from "../policy/schedule.ts";
import { type TdmRule, fileReservation, parseTdmRules } from "../policy/tdmrep.ts";
import { type Robots, parseRobots } from "../robots/index.ts";

const parsedRobots = new WeakMap<FileState, Robots>();
const parsedTdmRules = new WeakMap<FileState, TdmRule[]>();

function parseOnce<T>(
  parsed: WeakMap<FileState, T>,
  state: FileState,
  parse: (rules: string) => T,
): T {
  const result = parsed.get(state) ?? parse(state.rules ?? "");
  parsed.set(state, result);
  return result;
}

export function robotsIn(state: FileState): Robots {
  return parseOnce(parsedRobots, state, parseRobots);
}

/** What the state of a URL's own tdmrep.json says about it. */
export function reservationIn(state: FileState | null | undefined, url: URL): Reservation {
  if (!state) return undefined;
  const parse = (rules: string): TdmRule[] => parseTdmRules(rules, url.origin);
  return fileReservation(parseOnce(parsedTdmRules, state, parse), url);
}
