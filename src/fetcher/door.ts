import { hasChallengeHeader } from "../policy/challenge.ts";
import { type Refusal, refuse, refuseForGood } from "../policy/refusal.ts";
import { guardUrl } from "../policy/url-guard.ts";
import { isBlocked } from "../store/blocklist.ts";
import type { Context } from "./context.ts";
import { type Purpose, log } from "./log.ts";
import { signRequest } from "./signing.ts";

/** Never text/markdown: a converted copy loses the reservation in the page's head. */
const ACCEPT: Record<Purpose, string> = {
  page: "text/html, application/xhtml+xml, application/pdf;q=0.9, text/plain;q=0.8, */*;q=0.5",
  "robots.txt": "text/plain, */*;q=0.5",
  "tdmrep.json": "application/json, */*;q=0.5",
};

const REDIRECT_STATUSES = new Set([301, 302, 303, 307, 308]);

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

/** An unread body would hold on to one of the call's six connections. */
export function discard(response: Response): void {
  response.body?.cancel().catch(() => {});
}

/**
 * The only way out of the Worker. A door serves one hop, so that the hop's page and look-ups
 * share one reading of the blocklist, and the next hop reads it anew.
 */
export class Door {
  readonly #context: Context;
  readonly #clearedHosts = new Set<string>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Applies the URL guard and the blocklist, and sends nothing. */
  async check(url: URL): Promise<Refusal | undefined> {
    const refusal = guardUrl(url, this.#context.localOrigins);
    if (refusal || this.#clearedHosts.has(url.hostname)) return refusal;
    if (await isBlocked(this.#context.db, url.hostname)) {
      return refuseForGood("domain_blocked", "This domain is on the fetcher's blocklist.");
    }
    this.#clearedHosts.add(url.hostname);
    return undefined;
  }

  /** One GET under the bot's name. Throws if the signal aborts. */
  async get(url: URL, purpose: Purpose, signal: AbortSignal): Promise<Response | Refusal> {
    const refusal = await this.check(url);
    if (refusal) return refusal;

    const { identity, signing, platform } = this.#context;
    const sentAt = platform.now();
    const headers = {
      "User-Agent": identity.userAgent,
      Accept: ACCEPT[purpose],
      "Accept-Encoding": "gzip, br",
      ...(signing && (await signRequest(signing, url, sentAt))),
    };
    signal.throwIfAborted();
    const response = await platform
      .fetch(url.href, { method: "GET", headers, redirect: "manual", cache: "no-store", signal })
      .catch(() => undefined);

    const failure = signal.aborted ? "timeout" : "fetch_failed";
    const result = response ? { status: response.status } : ({ code: failure } as const);
    log(this.#context, { event: "request", purpose, ...result }, url, sentAt);
    if (response && !isUnreached(response.status)) return response;

    if (response) discard(response);
    signal.throwIfAborted();
    return refuse(
      "fetch_failed",
      "The site could not be reached. Check the address; trying again later may help.",
    );
  }
}
