import { type Purpose, log } from "../log.ts";
import { registrableDomain } from "../policy/domains.ts";
import { BATCH_MAX_URLS } from "../policy/limits.ts";
import { type Refusal, isRefusal, refuse } from "../policy/refusal.ts";
import { rateLimited } from "../policy/site-refusals.ts";
import { RateCounter } from "../store/rate-limits.ts";
import type { OutboundCall } from "./call.ts";
import type { Connection } from "./connections.ts";
import { type Permit, restrictionOn } from "./permit.ts";
import { discard } from "./response.ts";
import { signRequest } from "./signing.ts";
import { Turns } from "./turns.ts";
import { recordWait } from "./waits.ts";

/** Never text/markdown: a converted copy loses the reservation in the page's head. */
const ACCEPT: Record<Purpose, string> = {
  page: "text/html, application/xhtml+xml, application/pdf;q=0.9, text/plain;q=0.8, */*;q=0.5",
  script: "*/*",
  stylesheet: "text/css, */*;q=0.1",
  data: "*/*",
  "robots.txt": "text/plain, */*;q=0.5",
  "tdmrep.json": "application/json, */*;q=0.5",
};

/**
 * What Cloudflare itself sends as CF-Connecting-IP from a Worker to a site on Cloudflare. Unless we
 * set the header, any other site may get the address of the gateway's user in it.
 */
const WORKERS_ADDRESS = "2a06:98c0:3600::103";

/** Sends one GET under the bot's name. Throws if the signal aborts. */
export type Send = (signal: AbortSignal) => Promise<Response | Refusal>;

/** `retryAfter` is the wait in seconds that this response has set for its origin. */
export type Answer = { response: Response; retryAfter?: number };

/** What one URL has cost its sites. Look-ups serve every caller, so they count for none. */
export type Usage = { requests: number; bytes: number; render_ms?: number };

const siteOf = ({ hostname }: URL): string => registrableDomain(hostname) ?? hostname;

/** Cloudflare answers with these when it did not reach the site. */
function isUnreached(status: number): boolean {
  return (status >= 520 && status <= 527) || status === 530;
}

/** The only way out of the Worker, for those who have a permit. Each URL of a call has its own. */
export class OutboundClient {
  /** Whoever reads a body adds its bytes. */
  readonly usage: Usage = { requests: 0, bytes: 0 };
  readonly #call: OutboundCall;
  #rank: number;
  readonly #rateCounter: RateCounter;
  readonly #turns: Turns;

  /** `rank` is the URL's place in its batch. Earlier ones get a connection first. */
  constructor(call: OutboundCall, rank: number) {
    this.#call = call;
    this.#rank = rank;
    this.#rateCounter = new RateCounter(call.limiters, call.customer);
    this.#turns = new Turns(call);
  }

  /**
   * Requests a page or a resource at its site's pace, and has `read` take what it needs of the
   * answer. Until `read` ends, it keeps its place among the few that a call may have open.
   */
  async request<T>(
    permit: Permit,
    signal: AbortSignal,
    read: (answer: Answer) => Promise<T>,
  ): Promise<T | Refusal> {
    const refusal = await this.#awaitTurn(permit);
    if (refusal) return refusal;
    const isPage = permit.purpose === "page";
    const queue = isPage ? this.#call.queueFor(permit.url.origin) : this.#call.resourceQueue;
    return queue(async () => {
      if (!isPage) this.#rateCounter.addResource(siteOf(permit.url));
      const response = await this.#sendInTurn(permit, signal);
      if (isRefusal(response)) return response;
      try {
        const wait = await recordWait(this.#call, permit.url, response, signal);
        return isRefusal(wait) ? wait : await read({ response, ...wait });
      } finally {
        discard(response);
      }
    });
  }

  /** From now on its requests get a connection after those of the batch's other URLs. */
  yieldToOtherUrls(): void {
    this.#rank += BATCH_MAX_URLS;
  }

  /** Waits for a connection, which the caller must release. A look-up keeps one for all its requests. */
  async connect(signal: AbortSignal, giveWay?: () => void): Promise<Connection> {
    const { connections, restrictions } = this.#call;
    const connection = await connections.take({ lane: "site", rank: this.#rank, signal, giveWay });
    if (connections.areSitesWaiting) restrictions.readAhead();
    return connection;
  }

  /** Makes the last checks of a look-up's request, which has its connection and must be sent at once. */
  async prepareLookup(permit: Permit, signal: AbortSignal): Promise<Send | Refusal> {
    for (;;) {
      const send = (await this.#awaitTurn(permit)) ?? (await this.#prepare(permit, signal));
      if (isRefusal(send) || this.#turns.tryToUse(permit)) return send;
    }
  }

  /** The checks that must come after the wait for a connection. It sends nothing itself. */
  async #prepare(permit: Permit, signal: AbortSignal): Promise<Send | Refusal> {
    const { url, purpose } = permit;
    const { identity, platform, restrictions, signing } = this.#call;
    await restrictions.refresh(url.origin);
    signal.throwIfAborted();
    const refusal = restrictionOn(this.#call, permit) ?? (await this.#count(url));
    if (refusal) return refusal;

    const headers = {
      "User-Agent": identity.userAgent,
      Accept: ACCEPT[purpose],
      "Accept-Encoding": "gzip, br",
      "CF-Connecting-IP": WORKERS_ADDRESS,
      ...permit.conditions,
      ...(signing && (await signRequest(signing, url, platform.now()))),
    };
    return (deadline) => this.#send(permit, headers, deadline);
  }

  async #count(url: URL): Promise<Refusal | undefined> {
    const limit = await this.#rateCounter.count(siteOf(url));
    return limit && rateLimited(limit);
  }

  /** The limits come first, so that a customer who is over its own takes no turn from the others. */
  async #awaitTurn(permit: Permit): Promise<Refusal | undefined> {
    if (!this.#turns.isNeededFor(permit)) return undefined;
    return (await this.#count(permit.url)) ?? this.#turns.awaitTurn(permit);
  }

  async #sendInTurn(permit: Permit, signal: AbortSignal): Promise<Response | Refusal> {
    for (;;) {
      const outcome = (await this.#trySend(permit, signal)) ?? (await this.#awaitTurn(permit));
      if (outcome) return outcome;
    }
  }

  /** Gives nothing if the turn has passed. The platform counts a connection until the headers are in. */
  async #trySend(permit: Permit, signal: AbortSignal): Promise<Response | Refusal | undefined> {
    const patience = new AbortController();
    const connection = await this.connect(signal, () => patience.abort());
    try {
      const send = await this.#prepare(permit, signal);
      if (isRefusal(send)) return send;
      if (!this.#turns.tryToUse(permit)) return undefined;
      this.usage.requests++;
      return await send(AbortSignal.any([signal, patience.signal]));
    } catch (error) {
      if (signal.aborted || !patience.signal.aborted) throw error;
      return refuse(
        "timeout",
        "The page was so slow that it held up the rest of the batch. Fetching it alone may help.",
      );
    } finally {
      connection.release();
    }
  }

  async #send(
    { url, purpose }: Permit,
    headers: Record<string, string>,
    signal: AbortSignal,
  ): Promise<Response | Refusal> {
    const { platform } = this.#call;
    signal.throwIfAborted();
    const sentAt = platform.now();
    const response = await platform
      .fetch(url.href, { method: "GET", headers, redirect: "manual", cache: "no-store", signal })
      .catch(() => undefined);

    const failure = signal.aborted ? "timeout" : "fetch_failed";
    const result = response ? { status: response.status } : ({ code: failure } as const);
    log(this.#call, { event: "request", purpose, ...result }, url, sentAt);
    if (response && !isUnreached(response.status)) return response;

    if (response) discard(response);
    signal.throwIfAborted();
    return refuse(
      "fetch_failed",
      "The site could not be reached. Check the address; trying again later may help.",
    );
  }
}
