import type { MiddlewareHandler } from "hono";
import type { Env } from "../env.ts";
import { HTTP_STATUS_BY_CODE, isRefusal } from "../policy/refusal.ts";
import { type ApiCaller, identifyCaller } from "./caller.ts";
import { CUSTOMER_HEADER, NDJSON, REQUEST_ID_HEADER, limitsFromHeaders } from "./headers.ts";

export type App = { Bindings: Env; Variables: { caller: ApiCaller } };

/** Reads who calls, and puts the call's id on whatever the answer is. */
export const withCaller: MiddlewareHandler<App> = async (c, next) => {
  const caller = identifyCaller(c.env, c.executionCtx, {
    customer: c.req.header(CUSTOMER_HEADER) || undefined,
    requestId: c.req.header(REQUEST_ID_HEADER) || undefined,
    limits: limitsFromHeaders(c.req.raw.headers),
  });
  c.set("caller", { ...caller, origin: new URL(c.req.url).origin });
  await next();
  c.res.headers.set(REQUEST_ID_HEADER, caller.requestId);
};

/** The one place where a result, a refusal or a stream of them becomes HTTP. */
export function respond(outcome: object): Response {
  const headers = new Headers({ "Cache-Control": "no-store" });
  if (outcome instanceof ReadableStream) {
    headers.set("Content-Type", NDJSON);
    // Compression would hold a line back until more follow.
    headers.set("Content-Encoding", "identity");
    return new Response(outcome, { headers });
  }
  if (!isRefusal(outcome)) return Response.json(outcome, { headers });
  const { code, retry_after } = outcome.error;
  if (retry_after !== undefined) headers.set("Retry-After", String(retry_after));
  if (code === "unauthorized") headers.set("WWW-Authenticate", "Bearer");
  return Response.json(outcome, { status: HTTP_STATUS_BY_CODE[code], headers });
}
