import { type RequestContext, type Terms, termsFor } from "../lookups/index.ts";
import { type Permit, issuePermit } from "../outbound/permit.ts";
import { type DomainLists, excludingList } from "../policy/domain-lists.ts";
import { type Refusal, isRefusal, refuse } from "../policy/refusal.ts";
import type { ResourceKind } from "../policy/rendering.ts";
import { guardUrl } from "../policy/url-guard.ts";

export type Authorised = Terms & { permit: Permit };

type CallerLists = DomainLists & { gatewayLists?: DomainLists };

function checkCallerLists(url: URL, lists: CallerLists): Refusal | undefined {
  const list = excludingList(url, lists.gatewayLists ?? {}) ?? excludingList(url, lists);
  if (!list) return undefined;
  return refuse(
    "domain_filtered",
    `This address is excluded by the request's own ${list}. Only another list can help.`,
  );
}

/** Every check that a URL must pass before it is requested. The first two cost no trip. */
export async function authorise(
  context: RequestContext,
  url: URL,
  lists: CallerLists,
  purpose: "page" | ResourceKind = "page",
): Promise<Authorised | Refusal> {
  const { call, signal } = context;
  signal.throwIfAborted();
  const terms =
    guardUrl(url, call.localOrigins) ??
    checkCallerLists(url, lists) ??
    (await termsFor(context, url));
  if (isRefusal(terms)) return terms;
  const permit = issuePermit(call, { url, purpose, crawlDelayMs: terms.crawlDelayMs });
  return isRefusal(permit) ? permit : { ...terms, permit };
}
