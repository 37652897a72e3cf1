import { type Document, EMPTY_DOCUMENT, convert } from "../formats/index.ts";
import { type MediaType, kindOf, mayBeReadable, readMediaType } from "../formats/media-type.ts";
import { hasChallengeHeader } from "../policy/challenge.ts";
import { BODY_MAX_BYTES } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuseForGood } from "../policy/refusal.ts";
import { type Reservation, headerReservation } from "../policy/reservation.ts";
import { resolveUrl } from "../policy/urls.ts";
import { readPreferences } from "../robots/index.ts";
import { isEmpty, readBody } from "./body.ts";
import { discard } from "./door.ts";
import type { Job, Queue } from "./types.ts";

/** A document that may leave the Worker. */
export type Page = { status: number; contentType: string; document: Document };

function isSiteError(response: Response): boolean {
  return !response.ok || hasChallengeHeader(response);
}

/** A site's own error is a result even when its body cannot be read. */
function unlessSiteError(response: Response, refusal: Refusal): Document | Refusal {
  return isSiteError(response) ? EMPTY_DOCUMENT : refusal;
}

function unsupported({ essence }: MediaType): Refusal {
  const message = `The answer is ${essence || "of an unknown type"}, and only HTML, PDF and text are read.`;
  return refuseForGood("unsupported_content_type", message);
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
): Promise<Document | Refusal> {
  if (!mayBeReadable(type) && !isEmpty(response)) {
    discard(response);
    return unlessSiteError(response, unsupported(type));
  }

  const isReadable = (start: Uint8Array): boolean => kindOf(type, start) !== undefined;
  const body = await readBody(response, BODY_MAX_BYTES, job.signal, {
    isWanted: isReadable,
    beforeLarge: job.queues && (() => takePlace(job.queues!.largeBody, done)),
  });
  if (isRefusal(body)) return unlessSiteError(response, body);
  if (body.bytes.length === 0) return EMPTY_DOCUMENT;
  const kind = kindOf(type, body.bytes);
  if (!kind) return unlessSiteError(response, unsupported(type));

  // What a site says with an error or a challenge has no main content to pick out.
  const scope = isSiteError(response) ? "page" : job.options.scope;
  const source = { ...body, kind, charset: type.charset, url };
  const run = (): Promise<Document | Refusal> => {
    job.signal.throwIfAborted();
    return convert(source, { format: job.options.format, scope, signal: job.signal });
  };
  const document = await (job.queues?.conversion(run) ?? run());
  return isRefusal(document) && kind === "pdf" ? unlessSiteError(response, document) : document;
}

/** A stub's meta refresh is a hop, unless following it would be a way around a block. */
function refreshTarget({ status }: Response, url: URL, document: Document): URL | undefined {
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
