import { excludingList } from "../policy/domains.ts";
import { PAGE_MAX_REDIRECTS, URL_MAX_BYTES } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuse, refuseForGood } from "../policy/refusal.ts";
import { guardUrl } from "../policy/url-guard.ts";
import { type Target, fragmentOf, resolveUrl, withoutUserinfo } from "../policy/urls.ts";
import { type AuthorisedPage, authorisePage } from "./authorise.ts";
import { discard, redirectLocation } from "../outbound/client.ts";
import { logRefusal, reportFault } from "../log.ts";
import { unlessAborted } from "../platform.ts";
import { type FetchedPage, readPage } from "./read-page.ts";
import { toResult } from "./result.ts";
import type { FetchOptions, FetchResult, Job } from "./types.ts";

type Redirect = { next: URL; fragment: string };

function checkCallerLists(url: URL, options: FetchOptions): Refusal | undefined {
  const list = excludingList(url.hostname, options);
  if (!list) return undefined;
  return refuse(
    "domain_filtered",
    `This domain is excluded by the request's own ${list}. Only another list can help.`,
  );
}

async function convert(
  response: Response,
  { permit: { url }, fileSays }: AuthorisedPage,
  job: Job,
): Promise<FetchedPage | Redirect | Refusal> {
  const location = redirectLocation(response);
  if (location !== undefined) {
    const next = resolveUrl(location, url);
    return next
      ? { next, fragment: fragmentOf(location) }
      : refuseForGood("fetch_failed", "The site redirects to an invalid URL.");
  }
  // The body waits unread for tdmrep.json, so that it takes no memory meanwhile.
  const file = await fileSays;
  return isRefusal(file) ? file : readPage(response, url, file.reservation, job);
}

/** Authorises a URL, obtains its response and converts it. */
async function fetchHop(url: URL, job: Job): Promise<FetchedPage | Redirect | Refusal> {
  const { call, client, options, signal } = job;
  signal.throwIfAborted();
  const authorised =
    guardUrl(url, call.localOrigins) ??
    checkCallerLists(url, options) ??
    (await authorisePage(job, url));
  if (isRefusal(authorised)) return authorised;

  return call.turnAt(url.origin)(async () => {
    const response = await client.obtain(authorised.permit, signal);
    if (isRefusal(response)) return response;

    const page = await convert(response, authorised, job).finally(() => discard(response));
    return isRefusal(page) ? { error: { ...page.error, status: response.status } } : page;
  });
}

function timedOut({ timeout_ms }: FetchOptions): Refusal {
  return refuse(
    "timeout",
    `The page did not arrive within ${timeout_ms} ms. Trying again, or a longer timeout_ms, may help.`,
  );
}

/** Fetches one URL to its result or refusal, and never throws. */
export async function fetchPage(first: Target, job: Job): Promise<FetchResult | Refusal> {
  const { call } = job;
  let { url } = first;
  const fragments = [first.fragment];
  const refused = ({ error }: Refusal): Refusal =>
    logRefusal(
      call,
      { error: { ...error, url: withoutUserinfo(url).slice(0, URL_MAX_BYTES) } },
      url,
    );

  try {
    for (let redirects = 0; redirects <= PAGE_MAX_REDIRECTS; redirects++) {
      const outcome = await unlessAborted(job.signal, fetchHop(url, job));
      if (isRefusal(outcome)) return refused(outcome);
      if (!("next" in outcome)) {
        const route = { url: first.url, finalUrl: url, fragments: fragments.filter(Boolean) };
        return await toResult(route, outcome, job.options, call.platform.now());
      }
      url = outcome.next;
      fragments.unshift(outcome.fragment);
    }
    return refused(
      refuseForGood(
        "too_many_redirects",
        `The site redirects more than ${PAGE_MAX_REDIRECTS} times.`,
      ),
    );
  } catch (error) {
    return refused(job.signal.aborted ? timedOut(job.options) : reportFault(call, error));
  }
}
