// The refusals that keep a request from a site, in the words that a caller gets.

import type { Closure } from "../robots/index.ts";
import { FILE_FRESH_MS, MINUTE_MS, SECOND_MS } from "./limits.ts";
import { type Refusal, refuse, refuseForGood } from "./refusal.ts";
import { type FileState, LOST_LOOKUP } from "./schedule.ts";

function secondsUntilDue({ nextLookupAt }: FileState, now: number): number {
  return Math.max(1, Math.ceil((nextLookupAt - now) / SECOND_MS));
}

export function blocked(): Refusal {
  return refuseForGood("domain_blocked", "This domain is on the fetcher's blocklist.");
}

export function rateLimited(limit: "customer" | "site"): Refusal {
  const who = limit === "customer" ? "This customer has" : "All customers together have";
  const message = `${who} asked for too many pages of this site. Try again in a minute.`;
  return refuse("rate_limited", message, { retry_after: MINUTE_MS / SECOND_MS });
}

export function toldToWait(leftMs: number): Refusal {
  const seconds = Math.ceil(leftMs / SECOND_MS);
  const message = `The site has asked the fetcher to wait. Try again in ${seconds} seconds.`;
  return refuse("rate_limited", message, { retry_after: seconds });
}

/** Rounded down, since a call that comes a moment early waits for its turn. */
export function noTurn(untilFreeMs: number): Refusal {
  const seconds = Math.max(1, Math.floor(untilFreeMs / SECOND_MS));
  const message = `The site's Crawl-delay allows no request yet. Try again in ${seconds} seconds.`;
  return refuse("rate_limited", message, { retry_after: seconds });
}

export function closed({ by, cited }: Closure): Refusal {
  if (by === "rule") {
    const message = "The site's robots.txt closes this page to the fetcher.";
    return refuseForGood("robots_disallowed", message, { rule: cited });
  }
  const message = "The site's robots.txt says that this page may not be input for AI.";
  return refuseForGood("content_signal", message, { rule: cited });
}

function unreachable(cause: string | null, seconds: number): Refusal {
  return refuse(
    "robots_unreachable",
    `The site's robots.txt could not be read (${cause}), so nothing is fetched from it. Trying again can help after ${seconds} seconds.`,
    { retry_after: seconds },
  );
}

export function robotsUnreachable(state: FileState, now: number): Refusal {
  const cause = state.leaseUntil === null ? state.failure : LOST_LOOKUP;
  return unreachable(cause, secondsUntilDue(state, now));
}

/** For stored redirects that lead nowhere. Nothing changes until the first of them is due. */
export function aliasUnreachable(cause: string, aliases: FileState[], now: number): Refusal {
  const seconds = aliases.map((state) => secondsUntilDue(state, now));
  return unreachable(cause, Math.min(FILE_FRESH_MS / SECOND_MS, ...seconds));
}

export function needsFurtherLookup(): Refusal {
  return refuseForGood("url_not_allowed", "This URL would need a further look-up.");
}

export function reservationUnknown(state: FileState, now: number): Refusal {
  const seconds = secondsUntilDue(state, now);
  return refuse(
    "unavailable",
    `The fetcher lost its look-up of the site's tdmrep.json, so it cannot tell whether this page is reserved. Trying again can help after ${seconds} seconds.`,
    { retry_after: seconds },
  );
}
