import { SECOND_MS, TDMREP_MAX_BYTES } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuse, refuseForGood } from "../policy/refusal.ts";
import type { Reservation, TdmRule } from "../policy/reservation.ts";
import {
  TDMREP_PATH,
  condenseTdmRep,
  fileReservation,
  parseTdmRules,
} from "../policy/reservation.ts";
import {
  type FileState,
  LOST_LOOKUP,
  type LookupOutcome,
  usableRules,
} from "../policy/schedule.ts";
import type { Closure, Robots } from "../robots/index.ts";
import {
  ROBOTS_MAX_BYTES,
  checkRobots,
  closureOf,
  condenseRobots,
  dropCutLine,
  isRobotsFile,
  parseRobots,
} from "../robots/index.ts";
import type { Context } from "./context.ts";
import type { Door } from "./door.ts";
import { type FileRequest, downloadFile } from "./download-file.ts";
import { currentState, storedState } from "./lookup.ts";

type RobotsInForce = { robots: Robots; until: number };

// Parsed rules live as long as the isolate remembers their state.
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

function unreachable(state: FileState, now: number): Refusal {
  const cause = state.leaseUntil === null ? state.failure : LOST_LOOKUP;
  const seconds = Math.max(1, Math.ceil((state.nextLookupAt - now) / SECOND_MS));
  return refuse(
    "robots_unreachable",
    `The site's robots.txt could not be read (${cause}), so nothing is fetched from it. Trying again can help after ${seconds} seconds.`,
    { retry_after: seconds },
  );
}

async function robotsOf(
  context: Context,
  door: Door,
  { origin }: URL,
  signal: AbortSignal,
): Promise<RobotsInForce | Refusal> {
  const request: FileRequest = {
    file: "robots.txt",
    url: new URL("/robots.txt", origin),
    maxBytes: ROBOTS_MAX_BYTES,
    condense: (text, truncated) => condenseRobots(truncated ? dropCutLine(text) : text),
  };
  const state = await currentState(
    context,
    { origin, file: request.file },
    (deadline) => downloadFile(context, door, request, deadline),
    signal,
  );
  const now = context.platform.now();
  if (usableRules(request.file, state, now) === null) return unreachable(state, now);
  return { robots: parseOnce(parsedRobots, state, parseRobots), until: state.nextLookupAt };
}

async function downloadTdmRep(
  context: Context,
  door: Door,
  url: URL,
  { robots, until }: RobotsInForce,
  signal: AbortSignal,
): Promise<LookupOutcome> {
  const { name } = context.identity;
  if (!checkRobots(robots, name, url).allowed) return { kind: "closed", until };
  const request: FileRequest = {
    file: "tdmrep.json",
    url,
    maxBytes: TDMREP_MAX_BYTES,
    condense: condenseTdmRep,
    // Only robots.txt is exempt from robots.txt, and many sites redirect unknown paths to a page.
    async mayFollow(target, deadline) {
      const rules = await robotsOf(context, door, target, deadline);
      if (isRefusal(rules)) return false;
      // The file is no input for AI, so a signal closes only a page.
      if (target.pathname === TDMREP_PATH) return checkRobots(rules.robots, name, target).allowed;
      return closureOf(rules.robots, name, target) === undefined;
    },
  };
  return downloadFile(context, door, request, signal);
}

function closedRefusal({ by, cited }: Closure): Refusal {
  if (by === "rule") {
    const message = "The site's robots.txt closes this page to the fetcher.";
    return refuseForGood("robots_disallowed", message, { rule: cited });
  }
  const message = "The site's robots.txt says that this page may not be input for AI.";
  return refuseForGood("content_signal", message, { rule: cited });
}

/** Applies robots.txt. For a page that it allows, gives what tdmrep.json says about it. */
export async function checkSiteRules(
  context: Context,
  door: Door,
  url: URL,
  signal: AbortSignal,
): Promise<{ reservation: Reservation } | Refusal> {
  const tdmKey = { origin: url.origin, file: "tdmrep.json" } as const;
  let tdmState: FileState | null;
  if (isRobotsFile(url)) {
    tdmState = await storedState(context, tdmKey);
  } else {
    const inForce = await robotsOf(context, door, url, signal);
    if (isRefusal(inForce)) return inForce;
    const closure = closureOf(inForce.robots, context.identity.name, url);
    if (closure) return closedRefusal(closure);
    const download = (deadline: AbortSignal): Promise<LookupOutcome> =>
      downloadTdmRep(context, door, new URL(TDMREP_PATH, url), inForce, deadline);
    tdmState = await currentState(context, tdmKey, download, signal);
  }
  const rules = tdmState ? parseOnce(parsedTdmRules, tdmState, parseTdmRules) : [];
  return { reservation: fileReservation(rules, url) };
}
