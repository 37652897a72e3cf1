import { PAGE_MAX_REDIRECTS, URL_MAX_BYTES } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuse, refuseForGood } from "../policy/refusal.ts";
import { type Target, fragmentOf, resolveUrl, withoutUserinfo } from "../policy/urls.ts";
import { type Authorised, authorise } from "./authorise.ts";
import type { Usage } from "../outbound/client.ts";
import { redirectLocation } from "../outbound/response.ts";
import { log, logRefusal, reportFault } from "../log.ts";
import { unlessAborted } from "../platform.ts";
import { type FetchedPage, readPage } from "./read-page.ts";
import { type Route, toResult } from "./result.ts";
import type { FetchOptions, Job, Outcome, Served } from "./types.ts";

type Redirect = { next: URL; fragment: string };

async function convert(
  response: Response,
  { permit: { url }, signals, tdmRep }: Authorised,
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
  const file = await tdmRep;
  return isRefusal(file)
    ? file
    : readPage(response, url, { signals, reservation: file.reservation }, job);
}

/** Authorises a URL, requests it and converts the response. */
async function fetchHop(url: URL, job: Job): Promise<FetchedPage | Redirect | Refusal> {
  const authorised = await authorise(job, url, job.options);
  if (isRefusal(authorised)) return authorised;

  return job.client.request(authorised.permit, job.signal, async ({ response, retryAfter }) => {
    const page = await convert(response, authorised, job);
    if (!isRefusal(page)) return { ...page, retryAfter };
    const wait = retryAfter && { retry_after: retryAfter };
    return { error: { ...page.error, status: response.status, ...wait } };
  });
}

function timedOut({ timeout_ms }: FetchOptions): Refusal {
  return refuse(
    "timeout",
    `The page did not arrive within ${timeout_ms} ms. Trying again, or a longer timeout_ms, may help.`,
  );
}

async function serve(route: Route, page: FetchedPage, usage: Usage, job: Job): Promise<Served> {
  const { call, options } = job;
  const result = await toResult(route, page, options, call.platform.now());
  const { status, warnings } = result;
  const duration_ms = call.platform.now() - (call.deadline - options.timeout_ms);
  const host = route.finalUrl.hostname;
  log(call, { event: "result", host, status, duration_ms, usage, warnings }, route.finalUrl);
  return { ...result, usage };
}

/**
 * Fetches one URL, once for all targets that name it, and gives each its result or refusal. They
 * differ only in their fragments. It never throws.
 */
export async function fetchPage(targets: Target[], job: Job): Promise<Outcome[]> {
  const { call } = job;
  let { url } = targets[0]!;
  const redirectFragments: string[] = [];
  const refused = ({ error }: Refusal): Refusal[] => {
    const refusal = { error: { ...error, url: withoutUserinfo(url).slice(0, URL_MAX_BYTES) } };
    return targets.map(() => logRefusal(call, refusal, url));
  };

  try {
    for (let redirects = 0; redirects <= PAGE_MAX_REDIRECTS; redirects++) {
      const outcome = await unlessAborted(job.signal, fetchHop(url, job));
      if (isRefusal(outcome)) return refused(outcome);
      if (!("next" in outcome)) {
        const served = targets.map((target, index) => {
          const fragments = [...redirectFragments, target.fragment].filter(Boolean);
          // The first has all of it, so that a batch's usage adds up.
          const usage = index === 0 ? { ...job.client.usage } : { requests: 0, bytes: 0 };
          return serve({ url: target.url, finalUrl: url, fragments }, outcome, usage, job);
        });
        return await Promise.all(served);
      }
      url = outcome.next;
      redirectFragments.unshift(outcome.fragment);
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
