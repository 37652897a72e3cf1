// The checks that every request passes: a page's, a look-up's, and each redirect of either.

import type { Purpose } from "../log.ts";
import type { Refusal } from "../policy/refusal.ts";
import { guardUrl } from "../policy/url-guard.ts";
import type { OutboundCall } from "./call.ts";

declare const issued: unique symbol;

export type PlannedRequest = {
  readonly url: URL;
  readonly purpose: Purpose;
  /** The origin's Crawl-delay, if it has one for us. */
  readonly crawlDelayMs?: number;
  /** For the tdmrep.json that is asked for beside a page, which that page's own 429 must not stop. */
  readonly ignoresWait?: boolean;
  /** Headers such as If-None-Match, which let the site answer that nothing has changed. */
  readonly conditions?: Record<string, string>;
};

/** What the client asks for before it sends anything. Only `issuePermit` makes one. */
export type Permit = PlannedRequest & { readonly [issued]: true };

/** The blocklist and the origin's wait, by the call's last reading of them. */
export function restrictionOn(
  { restrictions }: OutboundCall,
  { url, ignoresWait }: Pick<PlannedRequest, "url" | "ignoresWait">,
): Refusal | undefined {
  return restrictions.blockOn(url) ?? (ignoresWait ? undefined : restrictions.waitAt(url));
}

/** The client checks the restrictions once more, by a fresh reading, just before it sends. */
export function issuePermit(call: OutboundCall, request: PlannedRequest): Permit | Refusal {
  return (
    guardUrl(request.url, call.localOrigins) ?? restrictionOn(call, request) ?? (request as Permit)
  );
}

/** A condition only asks for less, so it needs no check of its own. */
export function withConditions(permit: Permit, conditions: PlannedRequest["conditions"]): Permit {
  return { ...permit, conditions };
}
