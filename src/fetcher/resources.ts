// The scripts, style sheets and data of a rendered page. Each passes the checks that a page passes.

import { HeldBytes } from "../formats/held-bytes.ts";
import { readMediaType } from "../formats/media-type.ts";
import { log, reportFault } from "../log.ts";
import { MemoryLease } from "../memory/lease.ts";
import { ResponseBody } from "../outbound/body.ts";
import { redirectLocation } from "../outbound/response.ts";
import { hasChallengeHeader } from "../policy/challenge.ts";
import { BODY_MAX_BYTES, KIB, RENDER_MAX_BYTES, RENDER_MAX_REQUESTS } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuseForGood } from "../policy/refusal.ts";
import type { ResourceKind } from "../policy/rendering.ts";
import { resolveUrl } from "../policy/urls.ts";
import type { Resource } from "../render/index.ts";
import { type Authorised, authorise } from "./authorise.ts";
import { type SiteStatements, readPage } from "./read-page.ts";
import type { Job } from "./types.ts";

const MEDIA = /^(?:image|audio|video|font)\//;
/** These have no place for an opt-out, unless they are markup under a wrong label. */
const CODE_OR_JSON = /(?:javascript|ecmascript|\/css|[/+]json|\/wasm)$/;
/** No other header reaches the page, and so no cookie does. */
const PASSED_HEADERS = ["content-type", "last-modified"];
/** While a resource is judged, it is held once here and twice by its reader. */
const JUDGED_COPIES = 3;

const withoutBody = (status: number, headers = {}): Resource => ({
  status,
  headers,
  body: new Uint8Array(),
});

const notLoaded = (what: string): Refusal =>
  refuseForGood("unsupported_content_type", `A rendered page is not given ${what}.`);

function mayHoldOptOut(type: string, bytes: Uint8Array): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, KIB));
  return !CODE_OR_JSON.test(type) || start.trimStart().startsWith("<");
}

/** Reads the response as if it were a page, for the verdict alone. Without bytes, its headers decide. */
async function judge(
  { headers }: Response,
  bytes: Uint8Array | null,
  url: URL,
  site: SiteStatements,
  job: Job,
): Promise<Refusal | undefined> {
  const copy = new Response(bytes, { headers });
  copy.headers.delete("content-encoding");
  const page = await readPage(copy, url, site, job);
  // An app may well read a format that we do not.
  if (isRefusal(page)) return page.error.code === "unsupported_content_type" ? undefined : page;
  const isChallenge = "document" in page && page.document.warnings.includes("challenge");
  return isChallenge ? notLoaded("a challenge") : undefined;
}

/** Loads the resources for one URL of a call, within that URL's bounds. */
export class ResourceLoader {
  /** Whether a resource was left out because of a bound. */
  isPastBound = false;
  readonly #job: Job;
  #requests = 0;
  #bytes = 0;

  constructor(job: Job) {
    this.#job = { ...job, options: { ...job.options, scope: "page", files: false } };
  }

  /** Makes one request. A redirect goes to the browser, which asks for its target in turn. */
  async load(asked: URL, kind: ResourceKind, signal: AbortSignal): Promise<Resource | undefined> {
    const { call, options } = this.#job;
    if (++this.#requests > RENDER_MAX_REQUESTS || this.#bytes > RENDER_MAX_BYTES) {
      this.isPastBound = true;
      return undefined;
    }
    const url = resolveUrl(asked.href)!;
    const memory = new MemoryLease(call.platform, options.timeout_ms, signal);
    try {
      const resource = await this.#request(url, kind, { ...this.#job, signal, memory });
      if (!isRefusal(resource)) return resource;
      log(call, { event: "resource_refused", purpose: kind, code: resource.error.code }, url);
    } catch (error) {
      if (!signal.aborted) reportFault(call, error);
    } finally {
      memory.release();
    }
    return undefined;
  }

  async #request(url: URL, kind: ResourceKind, job: Job): Promise<Resource | Refusal> {
    const authorised = await authorise(job, url, job.options, kind);
    if (isRefusal(authorised)) return authorised;
    return job.client.request(authorised.permit, job.signal, ({ response }) =>
      this.#read(response, authorised, job),
    );
  }

  async #read(
    response: Response,
    { permit: { url }, signals, tdmRep }: Authorised,
    job: Job,
  ): Promise<Resource | Refusal> {
    const { status, headers } = response;
    if (hasChallengeHeader(response)) return notLoaded("a challenge");
    const location = redirectLocation(response);
    const next = location === undefined ? undefined : resolveUrl(location, url);
    if (next) return withoutBody(status, { location: next.href });
    // An app may act on a status, but what a site says with a refusal could be a way around it.
    if (!response.ok) return withoutBody(status);
    const type = readMediaType(headers.get("content-type")).essence;
    if (MEDIA.test(type)) return notLoaded(type);

    const file = await tdmRep;
    if (isRefusal(file)) return file;
    const site = { signals, reservation: file.reservation };
    const body =
      (await judge(response, null, url, site, job)) ?? (await this.#download(response, job));
    if (isRefusal(body)) return body;
    if (mayHoldOptOut(type, body)) {
      await job.memory.hold(JUDGED_COPIES * body.length);
      const refusal = await judge(response, body, url, site, job);
      if (refusal) return refusal;
    }
    const passed = [...headers].filter(([name]) => PASSED_HEADERS.includes(name));
    return { status, headers: Object.fromEntries(passed), body };
  }

  async #download(response: Response, job: Job): Promise<Uint8Array | Refusal> {
    const { client, memory, signal } = job;
    const body = new ResponseBody(response, BODY_MAX_BYTES, signal, memory);
    const held = new HeldBytes(body);
    memory.watch(body);
    try {
      while (this.#bytes <= RENDER_MAX_BYTES) {
        const chunk = await body.read();
        if (!chunk) break;
        this.#bytes += chunk.length;
        await held.add(chunk);
      }
      if (body.failure) return body.failure;
      if (body.hasEnded && !body.isCut) return held.take();
      this.isPastBound = true;
      return refuseForGood("too_large", "The page's resources are larger than they may be.");
    } finally {
      body.close();
      client.usage.bytes += body.bytesRead;
    }
  }
}
