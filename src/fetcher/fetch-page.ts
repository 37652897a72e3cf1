import { excludingList, registrableDomain } from "../policy/domains.ts";
import { MINUTE_MS, PAGE_MAX_REDIRECTS, SECOND_MS, URL_MAX_BYTES } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuse, refuseForGood } from "../policy/refusal.ts";
import { guardUrl } from "../policy/url-guard.ts";
import { resolveUrl, withoutUserinfo } from "../policy/urls.ts";
import { exceededLimit } from "../store/rate-limits.ts";
import { GaveWay } from "./batch-queues.ts";
import type { Context } from "./context.ts";
import { Door, discard, redirectLocation } from "./door.ts";
import { logRefusal, reportFault } from "./log.ts";
import { unlessAborted } from "./platform.ts";
import { type Page, readPage } from "./read-page.ts";
import { toResult } from "./result.ts";
import { checkSiteRules } from "./site-rules.ts";
import type { FetchOptions, FetchResult, Job } from "./types.ts";

type Redirect = { next: URL };

function checkCallerLists(url: URL, options: FetchOptions): Refusal | undefined {
  const list = excludingList(url.hostname, options);
  if (!list) return undefined;
  return refuse(
    "domain_filtered",
    `This domain is excluded by the request's own ${list}. Only another list can help.`,
  );
}

async function checkRateLimits(context: Context, { hostname }: URL): Promise<Refusal | undefined> {
  const site = registrableDomain(hostname) ?? hostname;
  const limit = await exceededLimit(context.limiters, context.customer, site);
  if (!limit) return undefined;
  const who = limit === "customer" ? "This customer has" : "All customers together have";
  return refuse(
    "rate_limited",
    `${who} asked for too many pages of this site. Try again in a minute.`,
    {
      retry_after: MINUTE_MS / SECOND_MS,
    },
  );
}

/** Every check, then one request. */
async function fetchHop(context: Context, url: URL, job: Job): Promise<Page | Redirect | Refusal> {
  const { options, signal } = job;
  signal.throwIfAborted();
  const door = new Door(context);
  const refusal =
    guardUrl(url, context.localOrigins) ??
    checkCallerLists(url, options) ??
    (await door.check(url)) ??
    (await checkRateLimits(context, url));
  if (refusal) return refusal;

  const rules = await checkSiteRules(context, door, url, signal);
  if (isRefusal(rules)) return rules;

  const response = await door.get(url, "page", signal);
  if (isRefusal(response)) return response;

  const location = redirectLocation(response);
  if (location !== undefined) {
    discard(response);
    const next = resolveUrl(location, url);
    const evidence = { status: response.status };
    return next
      ? { next }
      : refuseForGood("fetch_failed", "The site redirects to an invalid URL.", evidence);
  }

  const page = await readPage(response, url, rules.reservation, job);
  return isRefusal(page) ? { error: { ...page.error, status: response.status } } : page;
}

function timedOut({ timeout_ms }: FetchOptions): Refusal {
  return refuse(
    "timeout",
    `The page did not arrive within ${timeout_ms} ms. Trying again, or a longer timeout_ms, may help.`,
  );
}

function gaveWay(): Refusal {
  return refuse(
    "timeout",
    "The page was so slow that it held up the rest of the batch. Fetching it alone may help.",
  );
}

/** Fetches one URL to its result or refusal, and never throws. */
export async function fetchPage(
  context: Context,
  first: URL,
  job: Job,
): Promise<FetchResult | Refusal> {
  let url = first;
  const refused = ({ error }: Refusal): Refusal =>
    logRefusal(
      context,
      { error: { ...error, url: withoutUserinfo(url).slice(0, URL_MAX_BYTES) } },
      url,
    );

  try {
    for (let redirects = 0; redirects <= PAGE_MAX_REDIRECTS; redirects++) {
      const hop = (signal: AbortSignal): ReturnType<typeof fetchHop> =>
        fetchHop(context, url, { ...job, signal });
      const running = job.queues?.hop(url.origin)(hop) ?? hop(job.signal);
      const outcome = await unlessAborted(job.signal, running);
      if (isRefusal(outcome)) return refused(outcome);
      if (!("next" in outcome))
        return await toResult(first, url, outcome, job.options, context.platform.now());
      url = outcome.next;
    }
    return refused(
      refuseForGood(
        "too_many_redirects",
        `The site redirects more than ${PAGE_MAX_REDIRECTS} times.`,
      ),
    );
  } catch (error) {
    if (error instanceof GaveWay) return refused(gaveWay());
    return refused(job.signal.aborted ? timedOut(job.options) : reportFault(context, error));
  }
}
