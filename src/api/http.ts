import type { Context } from "hono";
import type { Env } from "../env.ts";
import type { Caller } from "../outbound/context.ts";
import { workersPlatform } from "../platform.ts";
import { HTTP_STATUS_BY_CODE, isRefusal } from "../policy/refusal.ts";

export type App = { Bindings: Env };

export function callerOf(c: Context<App>): Caller {
  const customer = c.req.header("x-customer-id") || undefined;
  return { env: c.env, platform: workersPlatform(c.executionCtx), customer };
}

/** The one place where a result or a refusal becomes HTTP. */
export function respond(outcome: object): Response {
  const headers = new Headers({ "Cache-Control": "no-store" });
  if (!isRefusal(outcome)) return Response.json(outcome, { headers });
  const { code, retry_after } = outcome.error;
  if (retry_after !== undefined) headers.set("Retry-After", String(retry_after));
  if (code === "unauthorized") headers.set("WWW-Authenticate", "Bearer");
  return Response.json(outcome, { status: HTTP_STATUS_BY_CODE[code], headers });
}
