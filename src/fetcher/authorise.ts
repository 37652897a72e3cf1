// Whether a URL may be asked for. Pages, look-ups and their redirects all get their permit here.

import { type Refusal, isRefusal, refuseForGood } from "../policy/refusal.ts";
import type { Reservation } from "../policy/reservation.ts";
import { type FileName, type FileState, isLost, usableRules } from "../policy/schedule.ts";
import { blocked, closed, reservationUnknown, robotsUnreachable } from "../policy/site-refusals.ts";
import { TDMREP_PATH } from "../policy/tdmrep.ts";
import { guardUrl } from "../policy/url-guard.ts";
import { closureOf, isRobotsFile } from "../robots/index.ts";
import type { Connection } from "../outbound/connections.ts";
import type { OutboundClient } from "../outbound/client.ts";
import { downloadFile } from "../lookups/download.ts";
import type { Permit } from "../outbound/permit.ts";
import type { Call } from "./call.ts";
import { reservationIn, robotsIn } from "../lookups/parsed-rules.ts";

export type AuthorisedPage = {
  permit: Permit;
  /** What tdmrep.json says of the page. It travels beside the page, and no text may leave before it. */
  fileSays: Promise<{ reservation: Reservation } | Refusal>;
};

/** Why a URL is wanted. */
type RequestContext = {
  call: Call;
  client: OutboundClient;
  signal: AbortSignal;
  /** The look-up that asks for it. A page has none. */
  lookup?: {
    file: FileName;
    origin: string;
    connection: Connection;
    isDetour: boolean;
    /** Another robots.txt waits for this one, so it must wait for none: two could wait on each other. */
    isAwaitedByRobots: boolean;
  };
};

/** How much of a URL's own robots.txt holds for it. */
type Applies = "nothing" | "rules" | "rules and signals";

const PATH_OF_FILE: Record<FileName, string> = {
  "robots.txt": "/robots.txt",
  "tdmrep.json": TDMREP_PATH,
};

function whatApplies(url: URL, { lookup }: RequestContext): Applies {
  if (isRobotsFile(url)) return "nothing";
  if (lookup?.file === "robots.txt") {
    const isFree = url.origin === lookup.origin || url.pathname.endsWith("/robots.txt");
    return isFree ? "nothing" : "rules";
  }
  // The file is no input for AI, but many sites redirect unknown paths to a page.
  return lookup && url.pathname === TDMREP_PATH ? "rules" : "rules and signals";
}

async function robotsRefusal(
  url: URL,
  applies: Applies,
  request: RequestContext,
): Promise<Refusal | undefined> {
  if (applies === "nothing") return undefined;
  if (request.lookup?.isAwaitedByRobots) {
    return refuseForGood("url_not_allowed", "This URL would need a further look-up.");
  }
  const state = await currentState("robots.txt", url.origin, request);
  if (isRefusal(state)) return state;

  const { identity, platform } = request.call;
  const now = platform.now();
  if (usableRules("robots.txt", state, now) === null) return robotsUnreachable(state, now);
  const closure = closureOf(robotsIn(state), identity.name, url);
  if (!closure || (closure.by === "signal" && applies === "rules")) return undefined;
  return closed(closure);
}

/** The guard, the blocklist and robots.txt. `readRecords` is the hop's new reading of the store. */
async function authorise(
  url: URL,
  request: RequestContext,
  readRecords?: () => Promise<void>,
): Promise<Permit | Refusal> {
  const { localOrigins, records } = request.call;
  const unfit = guardUrl(url, localOrigins);
  if (unfit) return unfit;
  await readRecords?.();
  if (await records.isBlocked(url.hostname)) return blocked();
  const refusal = await robotsRefusal(url, whatApplies(url, request), request);
  if (refusal) return refusal;
  const { file = "page", isDetour = false } = request.lookup ?? {};
  return { url, purpose: file, isDetour } as Permit;
}

/** A file's state in force. If that takes a look-up, each of its requests needs a permit too. */
function currentState(
  file: FileName,
  origin: string,
  asker: RequestContext,
): Promise<FileState | Refusal> {
  const { call, client, signal, lookup: outer } = asker;
  const { lookups, records } = call;
  return lookups.currentState({
    key: { origin, file },
    signal,
    connect: async () => outer?.connection.share() ?? client.connect(signal),
    async prepare(connection) {
      const isAwaitedByRobots = outer?.file === "robots.txt";
      const lookup = { file, origin, connection, isDetour: outer !== undefined, isAwaitedByRobots };
      const url = new URL(PATH_OF_FILE[file], origin);
      const permit = await authorise(url, { call, client, signal, lookup });
      const send = isRefusal(permit) ? permit : await client.open(permit, signal);
      if (isRefusal(send)) return send;

      return (deadline, rules) => {
        const onward = { call, client, signal: deadline, lookup: { ...lookup, isDetour: true } };
        const follow = (target: URL): Promise<Permit | Refusal> =>
          target.hostname === url.hostname
            ? authorise(target, onward)
            : authorise(target, onward, () => records.readBlocklist(target.hostname));
        return downloadFile({ client, file, url, rules, send, follow }, deadline);
      };
    },
  });
}

/** Checked before the look-up too, so that a closed file is not claimed anew on every call. */
async function mayLookUpTdmRep(url: URL, request: RequestContext): Promise<boolean> {
  if (isRobotsFile(url)) return false;
  const refusal = await robotsRefusal(new URL(TDMREP_PATH, url), "rules", request);
  return refusal?.error.code !== "robots_disallowed";
}

/** Where no look-up may start, what is stored holds, however old. */
async function storedTdmRep(url: URL, { call }: RequestContext): AuthorisedPage["fileSays"] {
  const reading = call.records.reading({ origin: url.origin, file: "tdmrep.json" });
  return { reservation: reservationIn(reading?.state, url) };
}

async function currentTdmRep(url: URL, request: RequestContext): AuthorisedPage["fileSays"] {
  const state = await currentState("tdmrep.json", url.origin, request);
  if (isRefusal(state))
    return state.error.code === "robots_disallowed" ? storedTdmRep(url, request) : state;
  const reservation = reservationIn(state, url);
  // The request may never have left us, so the site's silence means nothing.
  if (!reservation && isLost(state)) return reservationUnknown(state, request.call.platform.now());
  return { reservation };
}

/** Authorises one hop of a page, and sets off the look-up of tdmrep.json if that is due. */
export function authorisePage(
  request: RequestContext,
  url: URL,
): Promise<AuthorisedPage | Refusal> {
  const { lookups, records } = request.call;
  return lookups.withClaims(url.origin, async () => {
    const survey = (): Promise<void> =>
      records.survey(url, isRobotsFile(url) ? undefined : "robots.txt");
    const permit = await authorise(url, request, survey);
    if (isRefusal(permit)) return permit;
    // The look-up joins the queue ahead of its page, so that no slow page has to give way for it.
    const fileSays = (await mayLookUpTdmRep(url, request))
      ? currentTdmRep(url, request)
      : storedTdmRep(url, request);
    // Nobody waits for it after a redirect or a failure.
    fileSays.catch(() => {});
    return { permit, fileSays };
  });
}
