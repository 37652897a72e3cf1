import { type Converted, convert, writeReading } from "../formats/index.ts";
import { type MediaType, readMediaType } from "../formats/media-type.ts";
import { EMPTY } from "../formats/source.ts";
import { hasChallengeHeader } from "../policy/challenge.ts";
import { BODY_MAX_BYTES, MIB } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuseForGood } from "../policy/refusal.ts";
import { type Reservation, headerReservation } from "../policy/reservation.ts";
import { resolveUrl } from "../policy/urls.ts";
import { readPreferences } from "../robots/index.ts";
import { ResponseBody } from "./body.ts";
import { discard } from "./door.ts";
import type { Job, Queue } from "./types.ts";

/** A document that may leave the Worker. */
export type Page = { status: number; contentType: string; document: Converted };

function isSiteError(response: Response): boolean {
  return !response.ok || hasChallengeHeader(response);
}

/** Waits for a place in a queue, and holds it until `done`. */
function takePlace(queue: Queue, done: Promise<void>): Promise<void> {
  return new Promise((entered) => {
    void queue(() => {
      entered();
      return done;
    });
  });
}

async function readDocument(
  response: Response,
  url: URL,
  type: MediaType,
  job: Job,
  done: Promise<void>,
): Promise<Converted | Refusal> {
  const { options, signal, queues } = job;
  let place: Promise<void> | undefined;
  const body = new ResponseBody(response, BODY_MAX_BYTES, signal, async (bytes) => {
    if (queues && bytes > MIB) await (place ??= takePlace(queues.largeBody, done));
  });
  // What a site says with an error or a challenge has no main content to pick out.
  const scope = isSiteError(response) ? "page" : options.scope;
  const read = await convert({ url, type, body, scope, signal }, options).finally(() =>
    body.close(),
  );
  if (!isRefusal(read) && read.reservation) return read;
  const outcome = body.failure ?? read;
  // A site's own error is a result even when its body cannot be read.
  const isExcused = isSiteError(response) && isRefusal(outcome);
  return isExcused ? writeReading(EMPTY, url, options) : outcome;
}

/** A stub's meta refresh is a hop, unless following it would be a way around a block. */
function refreshTarget({ status }: Response, url: URL, document: Converted): URL | undefined {
  if (status !== 200 || !document.refresh || document.warnings.includes("challenge"))
    return undefined;
  const target = resolveUrl(document.refresh);
  return target?.hostname === url.hostname && target.pathname === url.pathname ? undefined : target;
}

/** Settles the final response's signal and reservation. No text gets past here before that. */
export async function readPage(
  response: Response,
  url: URL,
  fileReservation: Reservation,
  job: Job,
): Promise<Page | { next: URL } | Refusal> {
  const { status, headers } = response;
  if (readPreferences(headers.get("content-signal") ?? "")["ai-input"] === false) {
    discard(response);
    return refuseForGood(
      "content_signal",
      "The page's Content-Signal header says that it may not be input for AI.",
    );
  }

  const type = readMediaType(headers.get("content-type"));
  const reading = Promise.withResolvers<void>();
  let document = await readDocument(response, url, type, job, reading.promise).finally(
    reading.resolve,
  );
  const ownReservation = isRefusal(document) ? undefined : document.reservation;
  if (ownReservation ?? headerReservation(headers) ?? fileReservation) {
    return refuseForGood(
      "tdm_reserved",
      "The owner reserves this page from text and data mining, so its content is withheld.",
    );
  }
  if (isRefusal(document)) return document;

  if (hasChallengeHeader(response) && !document.warnings.includes("challenge")) {
    document = { ...document, warnings: ["challenge", ...document.warnings] };
  }
  const next = refreshTarget(response, url, document);
  return next ? { next } : { status, contentType: type.essence, document };
}
