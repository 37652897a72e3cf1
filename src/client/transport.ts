// The two ways to a fetcher. Both throw if it cannot be reached.

import {
  CUSTOMER_HEADER,
  LIMIT_HEADERS,
  NDJSON,
  REQUEST_ID_HEADER,
  limitsToHeaders,
} from "../api/headers.ts";
import type { GatewayLimits, RpcOptions } from "../api/schemas.ts";

type RpcMethod = (request: never, customerId?: string, options?: RpcOptions) => Promise<unknown>;

/** A service binding to the entry point `WebFetcher`. */
export type FetcherBinding = {
  fetchPage: RpcMethod;
  fetchBatch: RpcMethod;
  streamBatch: RpcMethod;
  health: (options?: RpcOptions) => Promise<unknown>;
};

type HttpConnection = {
  url: string | URL;
  apiKey: string;
  /** In place of the global one. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
};

export type Connection = HttpConnection | { binding: FetcherBinding };
export type Method = keyof FetcherBinding;

/** What goes beside the request. */
export type Envelope = {
  customerId?: string;
  requestId: string;
  limits: GatewayLimits;
  signal?: AbortSignal;
};

/** Resolves to the fetcher's JSON, or to its NDJSON stream. */
export type Transport = (method: Method, request: unknown, envelope: Envelope) => Promise<unknown>;

const PATHS: Record<Method, string> = {
  fetchPage: "/v1/fetch",
  fetchBatch: "/v1/fetch/batch",
  streamBatch: "/v1/fetch/batch",
  health: "/health",
};

const HEADER_TEXT = /^[ -~]*$/;

/** What a header cannot carry. A misspelled limit would otherwise be dropped without a word. */
function problemWith({ customerId = "", requestId, limits }: Envelope): string | undefined {
  if (!HEADER_TEXT.test(customerId + requestId)) return "customerId and requestId must be ASCII.";
  const unknown = Object.keys(limits).find((field) => !Object.hasOwn(LIMIT_HEADERS, field));
  return unknown && `There is no limit called ${JSON.stringify(unknown)}.`;
}

function overHttp({ url, apiKey, fetch: send }: HttpConnection): Transport {
  if (!url || !apiKey || !HEADER_TEXT.test(apiKey.trim())) {
    throw new TypeError("FetcherClient needs a url and an apiKey in ASCII, or a binding.");
  }
  const base = new URL(url).href.replace(/\/$/, "");
  return async (method, request, envelope) => {
    const { customerId, requestId, limits, signal } = envelope;
    const message = problemWith(envelope);
    if (message) return { error: { code: "invalid_request", message, request_id: requestId } };

    const response = await (send ?? fetch)(base + PATHS[method], {
      ...(method !== "health" && { method: "POST", body: JSON.stringify(request ?? null) }),
      headers: {
        Authorization: `Bearer ${apiKey.trim()}`,
        "Content-Type": "application/json",
        Accept: method === "streamBatch" ? NDJSON : "application/json",
        [REQUEST_ID_HEADER]: requestId,
        ...(customerId && { [CUSTOMER_HEADER]: customerId }),
        ...limitsToHeaders(limits),
      },
      redirect: "manual",
      signal,
    });
    // A proxy's or the platform's own error page has no such header, whatever its type.
    if (!response.headers.has(REQUEST_ID_HEADER)) {
      await response.body?.cancel();
      throw new Error(`something else answered in its place, with HTTP ${response.status}`);
    }
    const isStream = response.headers.get("content-type")?.startsWith(NDJSON);
    return isStream ? response.body : response.json();
  };
}

function overBinding(binding: FetcherBinding): Transport {
  return (method, request, { customerId, requestId, limits }) =>
    method === "health"
      ? binding.health({ requestId })
      : binding[method](request as never, customerId, { requestId, limits });
}

export function transportFor(connection: Connection): Transport {
  return "binding" in connection ? overBinding(connection.binding) : overHttp(connection);
}
