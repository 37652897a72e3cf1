// The entrance to the look-ups: what an origin's robots.txt and tdmrep.json say about one URL.

import { restrictionOn } from "../outbound/permit.ts";
import { crawlDelayMsOf } from "../policy/pace.ts";
import { type Refusal, isRefusal } from "../policy/refusal.ts";
import type { Reservation } from "../policy/reservation.ts";
import { FILE_NAMES, isLost } from "../policy/schedule.ts";
import { closed, reservationUnknown } from "../policy/site-refusals.ts";
import { TDMREP_PATH } from "../policy/tdmrep.ts";
import type { Preferences, Robots } from "../robots/index.ts";
import { closureOf, isRobotsFile, signalsFor } from "../robots/index.ts";
import type { FileKey } from "../store/origin-files.ts";
import type { LookupContext, RequestContext } from "./context.ts";
import { robotsInForce, stateInForce } from "./lookup.ts";

export { type Call, type RequestContext, withLookups } from "./context.ts";

/** The terms on which a site lets us fetch a URL. */
export type Terms = {
  /** What robots.txt states for it, short of closing it. */
  signals: Preferences;
  crawlDelayMs: number | undefined;
  /** What tdmrep.json says. Its look-up runs beside the page's request, and no text may leave before it. */
  tdmRep: Promise<{ reservation: Reservation } | Refusal>;
};

type RobotsTerms = Omit<Terms, "tdmRep"> & { isTdmRepOpen: boolean };

function judge(robots: Robots, agent: string, url: URL): RobotsTerms | Refusal {
  const closure = closureOf(robots, agent, url);
  // The cited line is a slice of the whole file, which a clone lets go.
  if (closure) return structuredClone(closed(closure));
  return {
    signals: signalsFor(robots, agent, url),
    crawlDelayMs: crawlDelayMsOf(robots, agent),
    isTdmRepOpen:
      !isRobotsFile(url) && closureOf(robots, agent, new URL(TDMREP_PATH, url))?.by !== "rule",
  };
}

async function robotsTerms(context: LookupContext, url: URL): Promise<RobotsTerms | Refusal> {
  const { identity, lookups } = context.call;
  // A call for robots.txt itself starts no look-up, but it keeps a Crawl-delay that is known.
  const file = isRobotsFile(url)
    ? await lookups.states.storedRobots(url.origin)
    : await robotsInForce(context, url.origin);
  if (!file) return { signals: {}, crawlDelayMs: undefined, isTdmRepOpen: false };
  if (isRefusal(file)) return file;
  return lookups.rules.withRobots(file, context.signal, (robots) =>
    judge(robots, identity.name, url),
  );
}

/** Where robots.txt closes the file, what is stored holds, however old. */
async function tdmRepTerms(context: LookupContext, url: URL, isOpen: boolean): Terms["tdmRep"] {
  const { lookups, platform } = context.call;
  const key: FileKey = { origin: url.origin, file: "tdmrep.json" };
  const state = isOpen ? await stateInForce(context, key) : lookups.states.known(key);
  if (!state) return { reservation: undefined };
  if (isRefusal(state)) return state;
  const reservation = await lookups.rules.reservationOf(url, { key, state }, context.signal);
  // The site may never have been heard, so its silence means nothing.
  if (!reservation && isOpen && isLost(state)) return reservationUnknown(state, platform.now());
  return { reservation };
}

/**
 * Gives the terms in force for a URL that has passed the guard, or why it may not be fetched. This
 * makes the hop's one trip to D1, and any look-up that is due.
 */
export function termsFor(
  { call, client, signal }: RequestContext,
  url: URL,
): Promise<Terms | Refusal> {
  const { claims, states } = call.lookups;
  return claims.withScope(async (scope) => {
    scope.add(url.origin);
    await states.load(url.origin, FILE_NAMES, !isRobotsFile(url));
    // A site that is blocked, or has told us to wait, gets no look-up either.
    const terms =
      restrictionOn(call, { url }) ?? (await robotsTerms({ call, client, signal, scope }, url));
    if (isRefusal(terms)) return terms;

    // This look-up joins the queue ahead of its page, so that no slow page has to give way for it.
    const tdmRep = claims.withScope((ownScope) =>
      tdmRepTerms({ call, client, signal, scope: ownScope }, url, terms.isTdmRepOpen),
    );
    // Nobody waits for it after a redirect or a failure.
    tdmRep.catch(() => {});
    return { signals: terms.signals, crawlDelayMs: terms.crawlDelayMs, tdmRep };
  });
}
