import { log, logRefusal } from "../log.ts";
import type { Usage } from "../outbound/client.ts";
import { URL_MAX_BYTES } from "../policy/limits.ts";
import { type Refusal, isRefusal } from "../policy/refusal.ts";
import { type Target, withoutUserinfo } from "../policy/urls.ts";
import { type Arrival, follow, refusalFor } from "./hops.ts";
import type { FetchedPage } from "./read-page.ts";
import { type Route, toResult } from "./result.ts";
import type { Job, Outcome, Served } from "./types.ts";

async function serve(route: Route, page: FetchedPage, usage: Usage, job: Job): Promise<Served> {
  const { call, options } = job;
  const result = await toResult(route, page, options, call.platform.now());
  const { status, warnings } = result;
  const duration_ms = call.platform.now() - (call.deadline - options.timeout_ms);
  const host = route.finalUrl.hostname;
  log(call, { event: "result", host, status, duration_ms, usage, warnings }, route.finalUrl);
  return { ...result, usage };
}

function refused({ error }: Refusal, url: URL, { call }: Job): Refusal {
  const refusal = { error: { ...error, url: withoutUserinfo(url).slice(0, URL_MAX_BYTES) } };
  return logRefusal(call, refusal, url);
}

async function outcomeOf(
  target: Target,
  { url, fragments, page }: Arrival,
  usage: Usage,
  job: Job,
): Promise<Outcome> {
  if (isRefusal(page)) return refused(page, url, job);
  const route = { url: target.url, finalUrl: url, fragments: fragments.filter(Boolean) };
  return serve(route, page, usage, job).catch((error: unknown) =>
    refused(refusalFor(error, job), url, job),
  );
}

/**
 * Fetches one URL, once for all targets that name it, and gives each its result or refusal. They
 * differ only in their fragments. It never throws.
 */
export async function fetchPage(targets: Target[], job: Job): Promise<Outcome[]> {
  const fetched = await follow({ url: targets[0]!.url, fragments: [], redirects: 0 }, job);
  let arrivals = targets.map(({ fragment }) => ({
    ...fetched,
    fragments: [...fetched.fragments, fragment],
  }));
  if (!isRefusal(fetched.page) && fetched.page.original) {
    const { renderEach } = await import("./renderer.ts");
    arrivals = await renderEach(arrivals, job);
  }
  const firstServed = arrivals.findIndex(({ page }) => !isRefusal(page));
  const outcomes = targets.map((target, index) => {
    // The first result has all of it, so that a batch's usage adds up.
    const usage = index === firstServed ? { ...job.client.usage } : { requests: 0, bytes: 0 };
    return outcomeOf(target, arrivals[index]!, usage, job);
  });
  return Promise.all(outcomes);
}
