// Answers each request that a tab makes. None is ever let through to the network.

import type { Protocol } from "devtools-protocol";
import { PAGE_MAX_REDIRECTS } from "../policy/limits.ts";
import type { ResourceKind } from "../policy/rendering.ts";
import type { Tab } from "./tab.ts";

export type Resource = { status: number; headers: Record<string, string>; body: Uint8Array };

export type PageToRender = {
  /** With its fragment, since apps route by it. */
  url: string;
  contentType: string;
  body: Uint8Array;
  /** Makes one request, and follows no redirect. Undefined if the browser may not have it. */
  load: (url: URL, kind: ResourceKind, signal: AbortSignal) => Promise<Resource | undefined>;
  /** Whether the page may leave for this address. If not, it stays as it is. */
  mayLeaveFor: (url: URL) => boolean;
};

type Paused = Protocol.Fetch.RequestPausedEvent;

/** These close the ways out that pass neither interception nor the proxy: pop-ups and WebRTC. */
const PAGE_HEADERS = {
  "Connection-Allowlist": '("*://*:*");webrtc=block;redirects=allow',
  "Content-Security-Policy": [
    "sandbox allow-scripts allow-same-origin",
    // What would be refused anyway then costs no message.
    ...["img", "font", "media", "frame", "object"].map((kind) => `${kind}-src data: blob:`),
  ].join("; "),
};

/** A page that keeps asking after this many requests gets no more answers. */
const MAX_ANSWERS = 2000;
const NO_CONTENT: Resource = { status: 204, headers: {}, body: new Uint8Array() };

/** Undefined for what is never loaded. */
function kindOf(type: Paused["resourceType"], asked: Headers): ResourceKind | undefined {
  const accept = asked.get("Accept");
  // Both pass for data. A prefetch is for another page, and a stream of events never ends.
  if (asked.has("Sec-Purpose") || accept === "text/event-stream") return undefined;
  // A worker's script has no type of its own.
  if (type === "Script" || (type === "Other" && accept === "*/*")) return "script";
  if (type === "Stylesheet") return "stylesheet";
  return type === "XHR" || type === "Fetch" ? "data" : undefined;
}

/** A site is sent no Origin, so it cannot allow one. What any visitor may load is open to all. */
function corsHeaders(asked: Headers): Record<string, string> {
  return {
    "Access-Control-Allow-Origin": asked.get("Origin") ?? "*",
    "Access-Control-Allow-Credentials": "true",
    "Access-Control-Allow-Headers": asked.get("Access-Control-Request-Headers") ?? "",
  };
}

export class Requests {
  /** The requests whose answer the browser does not have yet. */
  pending = 0;
  lastLoadedAt: number;
  /** Where the page wants to go instead. */
  destination: URL | undefined;
  /** Whether it was denied something that it may have needed: a script, data or a reload. */
  wasDenied = false;
  readonly #tab: Tab;
  readonly #page: PageToRender;
  readonly #now: () => number;
  readonly #signal: AbortSignal;
  /** For each request, the redirects that led to it. */
  readonly #redirects = new Map<string | undefined, number>();
  #hasPage = false;

  constructor(tab: Tab, page: PageToRender, now: () => number, signal: AbortSignal) {
    this.#tab = tab;
    this.#page = page;
    this.#now = now;
    this.#signal = signal;
    this.lastLoadedAt = now();
    // An answer fails if the page has withdrawn its request, or the tab is closed.
    tab.on("Fetch.requestPaused", (paused) => void this.#answer(paused).catch(() => {}));
  }

  get isFlood(): boolean {
    return this.#redirects.size >= MAX_ANSWERS;
  }

  async #answer(paused: Paused): Promise<void> {
    const { requestId, redirectedRequestId, resourceType, frameId } = paused;
    if (this.isFlood) return;
    const redirects = (this.#redirects.get(redirectedRequestId) ?? -1) + 1;
    this.#redirects.set(requestId, redirects);
    if (resourceType === "Document" && frameId === this.#tab.id)
      return this.#fulfil(requestId, this.#navigate(paused));

    this.pending++;
    try {
      const resource = await this.#load(paused, redirects);
      await (resource ? this.#fulfil(requestId, resource) : this.#refuse(requestId));
      if (resource) this.lastLoadedAt = this.#now();
    } finally {
      this.pending--;
    }
  }

  #fulfil(requestId: string, { status, headers, body }: Resource): Promise<void> {
    return this.#tab.send("Fetch.fulfillRequest", {
      requestId,
      responseCode: status,
      // Chromium refuses a status that it has no phrase for.
      responsePhrase: String(status),
      responseHeaders: Object.entries(headers).map(([name, value]) => ({ name, value })),
      body: body.toBase64(),
    });
  }

  #refuse(requestId: string): Promise<void> {
    return this.#tab.send("Fetch.failRequest", { requestId, errorReason: "BlockedByClient" });
  }

  /** A failed navigation would replace the page with an error. A 204 leaves it in place. */
  #navigate({ request }: Paused): Resource {
    const { contentType, body, mayLeaveFor } = this.#page;
    if (!this.#hasPage) {
      this.#hasPage = true;
      return { status: 200, headers: { "Content-Type": contentType, ...PAGE_HEADERS }, body };
    }
    const url = new URL(request.url + (request.urlFragment ?? ""));
    if (mayLeaveFor(url)) this.destination ??= url;
    else this.wasDenied = true;
    return NO_CONTENT;
  }

  async #load({ request, resourceType }: Paused, redirects: number): Promise<Resource | undefined> {
    const asked = new Headers(request.headers);
    const kind = kindOf(resourceType, asked);
    if (!kind) return undefined;
    const isPreflight = request.method === "OPTIONS" && asked.has("Access-Control-Request-Method");
    if (isPreflight) return { ...NO_CONTENT, headers: corsHeaders(asked) };

    const mayLoad = request.method === "GET" && redirects <= PAGE_MAX_REDIRECTS;
    const url = new URL(request.url);
    const resource = mayLoad ? await this.#page.load(url, kind, this.#signal) : undefined;
    this.wasDenied ||= kind !== "stylesheet" && (!resource || resource.status >= 400);
    return resource && { ...resource, headers: { ...resource.headers, ...corsHeaders(asked) } };
  }
}
