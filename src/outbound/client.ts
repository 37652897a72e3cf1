import { hasChallengeHeader } from "../policy/challenge.ts";
import { registrableDomain } from "../policy/domains.ts";
import { type Refusal, isRefusal, refuse } from "../policy/refusal.ts";
import { blocked, rateLimited } from "../policy/site-refusals.ts";
import { RateCounter } from "../store/rate-limits.ts";
import type { Permit } from "./permit.ts";
import type { CallContext } from "./context.ts";
import type { Connection, Connections } from "./connections.ts";
import { type Purpose, log } from "../log.ts";
import { signRequest } from "./signing.ts";

type Call = CallContext & {
  connections: Connections;
  records: { isBlocked(host: string): Promise<boolean>; readBlocklistAhead(): void };
};

/** Never text/markdown: a converted copy loses the reservation in the page's head. */
const ACCEPT: Record<Purpose, string> = {
  page: "text/html, application/xhtml+xml, application/pdf;q=0.9, text/plain;q=0.8, */*;q=0.5",
  "robots.txt": "text/plain, */*;q=0.5",
  "tdmrep.json": "application/json, */*;q=0.5",
};

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

/** Sends one GET under the bot's name. Throws if the signal aborts. */
export type Send = (signal: AbortSignal) => Promise<Response | Refusal>;

/** Cloudflare answers with these when it did not reach the site. */
function isUnreached(status: number): boolean {
  return (status >= 520 && status <= 527) || status === 530;
}

/** Where a redirect leads. Following a challenge's would be a way around it. */
export function redirectLocation(response: Response): string | undefined {
  if (!REDIRECT_STATUSES.has(response.status) || hasChallengeHeader(response)) return undefined;
  // A repeated header arrives joined by a comma.
  const location = response.headers.get("location") ?? "";
  const repeats = new Set(location.split(", "));
  return (repeats.size === 1 ? [...repeats][0] : location) || undefined;
}

/** An unread body would keep its connection to the site open. */
export function discard(response: Response): void {
  response.body?.cancel().catch(() => {});
}

/** The only way out of the Worker, for those who have a permit. Each URL of a call has its own. */
export class OutboundClient {
  readonly call: Call;
  readonly #rank: number;
  readonly #rateCounter: RateCounter;

  /** `rank` is the URL's place in its batch. Earlier ones get a connection first. */
  constructor(call: Call, rank: number) {
    this.call = call;
    this.#rank = rank;
    this.#rateCounter = new RateCounter(call.limiters, call.customer);
  }

  /** Waits for a connection, which the caller must release. */
  async connect(signal: AbortSignal, giveWay?: () => void): Promise<Connection> {
    const { connections, records } = this.call;
    const connection = await connections.take({ lane: "site", rank: this.#rank, signal, giveWay });
    if (connections.areSitesWaiting) records.readBlocklistAhead();
    return connection;
  }

  /** The checks that cannot be made before the wait for a connection. It sends nothing itself. */
  async open(permit: Permit, signal: AbortSignal): Promise<Send | Refusal> {
    const { url, purpose, isDetour } = permit;
    const { identity, platform, records, signing } = this.call;
    if (await records.isBlocked(url.hostname)) return blocked();
    signal.throwIfAborted();
    const site = registrableDomain(url.hostname) ?? url.hostname;
    const limit = await (isDetour
      ? this.#rateCounter.countForAll(site)
      : this.#rateCounter.count(site));
    if (limit) return rateLimited(limit);

    const headers = {
      "User-Agent": identity.userAgent,
      Accept: ACCEPT[purpose],
      "Accept-Encoding": "gzip, br",
      ...(signing && (await signRequest(signing, url, platform.now()))),
    };
    return (deadline) => this.#send(permit, headers, deadline);
  }

  /** Obtains a page's response. The platform counts a connection only until the headers are in. */
  async obtain(permit: Permit, signal: AbortSignal): Promise<Response | Refusal> {
    const patience = new AbortController();
    const connection = await this.connect(signal, () => patience.abort());
    try {
      const send = await this.open(permit, signal);
      return isRefusal(send) ? send : await send(AbortSignal.any([signal, patience.signal]));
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
    const { platform } = this.call;
    signal.throwIfAborted();
    const sentAt = platform.now();
    const response = await platform
      .fetch(url.href, { method: "GET", headers, redirect: "manual", cache: "no-store", signal })
      .catch(() => undefined);

    const failure = signal.aborted ? "timeout" : "fetch_failed";
    const result = response ? { status: response.status } : ({ code: failure } as const);
    log(this.call, { event: "request", purpose, ...result }, url, sentAt);
    if (response && !isUnreached(response.status)) return response;

    if (response) discard(response);
    signal.throwIfAborted();
    return refuse(
      "fetch_failed",
      "The site could not be reached. Check the address; trying again later may help.",
    );
  }
}
