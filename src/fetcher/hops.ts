// A URL's way to its page, one hop for each redirect.

import type { Warning } from "../document/model.ts";
import { reportFault } from "../log.ts";
import { withConditions } from "../outbound/permit.ts";
import { redirectLocation } from "../outbound/response.ts";
import { unlessAborted } from "../platform.ts";
import { PAGE_MAX_REDIRECTS } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuse, refuseForGood } from "../policy/refusal.ts";
import type { RenderMode } from "../policy/rendering.ts";
import { fragmentOf, resolveUrl } from "../policy/urls.ts";
import { isRobotsFile } from "../robots/index.ts";
import { type Authorised, authorise } from "./authorise.ts";
import {
  type KeptFile,
  conditionsFor,
  forgetFile,
  isInDate,
  keepFile,
  keptFile,
  updatedResponse,
} from "./kept-files.ts";
import { type FetchedPage, type Redirect, judgeDocument, readPage } from "./read-page.ts";
import type { FetchOptions, Job } from "./types.ts";

/** How far a fetch has come. Each redirect can bring a fragment, and the latest comes first. */
export type Position = { url: URL; fragments: string[]; redirects: number };
export type Arrival = Position & { page: FetchedPage | Refusal };

async function convert(
  response: Response,
  { permit: { url }, signals, tdmRep }: Authorised,
  job: Job,
  unchanged?: KeptFile,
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
  if (isRefusal(file)) return file;
  const site = { signals, reservation: file.reservation };
  return unchanged
    ? judgeDocument(unchanged.document, response, url, site, job)
    : readPage(response, url, site, job, job.client.usage);
}

/** Rendering a refusal or a challenge would be a way around it. */
function isToBeRendered(mode: RenderMode, isOk: boolean, warnings: Warning[]): boolean {
  if (mode === "never" || !isOk || warnings.includes("challenge")) return false;
  const lacksAnswer = warnings.includes("needs_javascript") && !warnings.includes("from_page_data");
  return mode === "always" || lacksAnswer;
}

/** Only a page that is to be rendered keeps its bytes. */
function keepingOriginal(page: FetchedPage, { ok }: Response, url: URL, job: Job): FetchedPage {
  const { original: readOriginal, ...document } = page.document;
  // No signal closes /robots.txt, so an app that answers at every path could be read through it.
  const canRender = job.call.browser && !isRobotsFile(url);
  const isWanted = canRender && isToBeRendered(job.options.render, ok, document.warnings);
  const original = isWanted ? readOriginal?.() : undefined;
  if (original) job.memory.keepText(document.text.length + original.body.length / 2);
  return { ...page, document, original };
}

/** Authorises a URL, requests it and converts the response. */
async function fetchHop(url: URL, job: Job): Promise<FetchedPage | Redirect | Refusal> {
  const authorised = await authorise(job, url, job.options);
  if (isRefusal(authorised)) return authorised;

  const kept = authorised.signals.use === "immediate" ? undefined : keptFile(job, url);
  const permit = withConditions(authorised.permit, kept && conditionsFor(kept));

  return job.client.request(permit, job.signal, async ({ response: answer, retryAfter }) => {
    const unchanged = answer.status === 304 ? kept : undefined;
    // The text's time ran out while the site was answering, so the hop starts again without it.
    if (unchanged && !isInDate(unchanged, job)) return { next: url, fragment: "" };
    const response = unchanged ? updatedResponse(unchanged, answer) : answer;
    const page = await convert(response, authorised, job, unchanged);
    // A site that is busy or down has said nothing about the file, and least wants to send it again.
    if (answer.status !== 429 && answer.status < 500) forgetFile(job, url);
    if ("next" in page) return page;
    if (isRefusal(page)) {
      const wait = retryAfter && { retry_after: retryAfter };
      return { error: { ...page.error, status: response.status, ...wait } };
    }
    keepFile(job, url, page, response, unchanged);
    return { ...keepingOriginal(page, response, url, job), retryAfter };
  });
}

function timedOut({ timeout_ms }: FetchOptions): Refusal {
  return refuse(
    "timeout",
    `The page did not arrive within ${timeout_ms} ms. Trying again, or a longer timeout_ms, may help.`,
  );
}

/** What the caller is told of an error that was thrown. */
export function refusalFor(error: unknown, { call, options, signal }: Job): Refusal {
  return signal.aborted ? timedOut(options) : reportFault(call, error);
}

/** Never throws. Where `known` gives an arrival for a URL, that URL is not requested. */
export async function follow(
  start: Position,
  job: Job,
  known?: (url: URL) => Arrival | undefined,
): Promise<Arrival> {
  let { url, fragments, redirects } = start;
  for (; redirects <= PAGE_MAX_REDIRECTS; redirects++) {
    const arrival = known?.(url);
    if (arrival) return arrival;
    const page = await unlessAborted(job.signal, fetchHop(url, job)).catch((error: unknown) =>
      refusalFor(error, job),
    );
    if (!("next" in page)) return { url, fragments, redirects, page };
    url = page.next;
    fragments = [page.fragment, ...fragments];
  }
  const message = `The site redirects more than ${PAGE_MAX_REDIRECTS} times.`;
  return { url, fragments, redirects, page: refuseForGood("too_many_redirects", message) };
}
