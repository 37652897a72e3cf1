import { type Converted, convert, writeReading } from "../formats/index.ts";
import { type MediaType, readMediaType } from "../formats/media-type.ts";
import { EMPTY, type OriginalPage } from "../formats/source.ts";
import { hasChallengeHeader } from "../policy/challenge.ts";
import { BODY_MAX_BYTES } from "../policy/limits.ts";
import { refreshAddress } from "../policy/refresh.ts";
import { type Refusal, isRefusal, refuseForGood } from "../policy/refusal.ts";
import { type Reservation, headerReservation } from "../policy/reservation.ts";
import {
  type Signals,
  headerSignal,
  metaSignal,
  pictureSignal,
  statedSignals,
} from "../policy/signals.ts";
import { fragmentOf, resolveUrl } from "../policy/urls.ts";
import { type Preferences, isRobotsFile } from "../robots/index.ts";
import { ResponseBody } from "../outbound/body.ts";
import type { Usage } from "../outbound/client.ts";
import type { Job } from "./types.ts";

/** A document that may leave the Worker. */
export type FetchedPage = {
  status: number;
  contentType: string;
  document: Converted;
  signals: Signals | undefined;
  /** The wait in seconds that the page has set for its origin. */
  retryAfter?: number;
  /** Only on a page that is yet to be rendered. */
  original?: OriginalPage;
};

export type Redirect = { next: URL; fragment: string };

/** What a site's robots.txt and tdmrep.json state for a page. The page itself can say more. */
export type SiteStatements = { signals: Preferences; reservation: Reservation };

const TURNED_AWAY = new Set([401, 403, 429]);

function isSiteError(response: Response): boolean {
  return !response.ok || hasChallengeHeader(response);
}

/** What the policy promises the caller, whatever a signal says. Only a reservation withholds it. */
function isOwedToCaller(response: Response, url: URL): boolean {
  return TURNED_AWAY.has(response.status) || hasChallengeHeader(response) || isRobotsFile(url);
}

async function readDocument(
  response: Response,
  body: ResponseBody,
  url: URL,
  type: MediaType,
  { call: { customer, deadline, loader, platform }, options, signal }: Job,
): Promise<Converted | Refusal> {
  // What a site says with an error or a challenge has no main content to pick out.
  const scope = isSiteError(response) ? "page" : options.scope;
  const acceptsFile = options.files && !isSiteError(response);
  const msLeft = (): number => deadline - platform.now();
  const read = await convert(
    { url, isOk: response.ok, type, body, scope, acceptsFile, signal, loader, customer, msLeft },
    options,
  );
  if (!isRefusal(read) && read.reservation) return read;
  const outcome = body.failure ?? read;
  // A site's own error is a result even when its body cannot be read.
  const isExcused = isSiteError(response) && isRefusal(outcome);
  return isExcused ? writeReading(EMPTY, url, options) : outcome;
}

/** A stub's refresh is a hop, unless following it would be a way around a block. */
function refreshHop(
  { status, headers }: Response,
  url: URL,
  document: Converted,
): Redirect | undefined {
  if (status !== 200 || !document.isStub || document.warnings.includes("challenge"))
    return undefined;
  const address = refreshAddress(headers.get("refresh"), url.href) ?? document.refresh ?? "";
  const next = resolveUrl(address);
  const isReload = next?.hostname === url.hostname && next.pathname === url.pathname;
  return next && !isReload ? { next, fragment: fragmentOf(address) } : undefined;
}

function signalInHeaders(response: Response, url: URL, { call }: Job): Refusal | undefined {
  return isOwedToCaller(response, url)
    ? undefined
    : headerSignal(response.headers, call.identity.name);
}

/** Reads a response and judges it. `usage` is for one that comes from a site, and not from our own memory. */
export async function readPage(
  response: Response,
  url: URL,
  site: SiteStatements,
  job: Job,
  usage?: Usage,
): Promise<FetchedPage | Redirect | Refusal> {
  const type = readMediaType(response.headers.get("content-type"));
  const inHeaders = signalInHeaders(response, url, job);

  const body = new ResponseBody(response, BODY_MAX_BYTES, job.signal, job.memory);
  job.memory.watch(body);
  let document: Converted | Refusal;
  try {
    if (inHeaders && !(await body.startsWithChallenge(response.ok, job.call.platform)))
      return inHeaders;
    document = await readDocument(response, body, url, type, job);
  } finally {
    body.close();
    if (usage) usage.bytes += body.bytesRead;
  }
  return judgeDocument(document, response, url, site, job);
}

/** Settles a response's signals and reservation. No text gets past here before that. */
export function judgeDocument(
  document: Converted | Refusal,
  response: Response,
  url: URL,
  site: SiteStatements,
  job: Job,
): FetchedPage | Redirect | Refusal {
  const { identity } = job.call;
  const { status, headers } = response;
  const inHeaders = signalInHeaders(response, url, job);
  const ownReservation = isRefusal(document) ? undefined : document.reservation;
  if (ownReservation ?? headerReservation(headers) ?? site.reservation) {
    return refuseForGood(
      "tdm_reserved",
      "The owner reserves this page from text and data mining, so its content is withheld.",
    );
  }
  if (isRefusal(document)) return inHeaders ?? document;
  const isPicture = document.file?.media_type.startsWith("image/");
  const inPictureHeaders = isPicture && pictureSignal(headers, identity.name);
  if (inPictureHeaders) return inPictureHeaders;

  if (!document.warnings.includes("challenge")) {
    const withheld = isOwedToCaller(response, url)
      ? undefined
      : (inHeaders ?? metaSignal(document.metas ?? [], identity.name));
    if (withheld) return withheld;
    if (hasChallengeHeader(response))
      document = { ...document, warnings: ["challenge", ...document.warnings] };
  }
  const hop = refreshHop(response, url, document);
  job.memory.keepText(hop ? 0 : (document.file?.data ?? document.text).length);
  if (hop) return hop;
  const signals = statedSignals(site.signals, headers);
  const contentType = readMediaType(headers.get("content-type")).essence;
  return { status, contentType, document, signals };
}
