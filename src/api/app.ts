import { type Handler, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Caller } from "../outbound/context.ts";
import { reportFault } from "../log.ts";
import { KIB, REQUEST_MAX_BYTES, URL_MAX_BYTES } from "../policy/limits.ts";
import { refuse } from "../policy/refusal.ts";
import { site } from "../site/routes.ts";
import { refuseForeignOrigin, requireApiKey } from "./auth.ts";
import { callBatch, callFetch, invalidRequest } from "./calls.ts";
import { type App, callerOf, respond } from "./http.ts";
import { openApiDocument } from "./openapi.ts";

const limitBody = bodyLimit({
  maxSize: REQUEST_MAX_BYTES,
  onError(c) {
    const problem = `The body is over ${REQUEST_MAX_BYTES / KIB} KiB. A url may be ${URL_MAX_BYTES / KIB} KiB at most.`;
    return respond(invalidRequest(callerOf(c), problem));
  },
});

function jsonRoute(call: (caller: Caller, input: unknown) => Promise<object>): Handler<App> {
  return async (c) => {
    const caller = callerOf(c);
    const input = await c.req.json().catch(() => undefined);
    if (input === undefined) return respond(invalidRequest(caller, "The body is not valid JSON."));
    return respond(await call(caller, input));
  };
}

export const app = new Hono<App>()
  .post("/v1/fetch", requireApiKey, limitBody, jsonRoute(callFetch))
  .post("/v1/fetch/batch", requireApiKey, limitBody, jsonRoute(callBatch))
  .all("/mcp", refuseForeignOrigin, requireApiKey, limitBody, async (c) => {
    // The SDK is large, and most deployments never need it.
    const { serveMcp } = await import("./mcp.ts");
    return serveMcp(callerOf(c), c.req.raw);
  })
  .get("/openapi.json", (c) => c.json(openApiDocument()))
  .route("/", site)
  .notFound((c) => {
    const message = "There is no such route. Use POST /v1/fetch; /openapi.json describes the API.";
    return c.json(refuse("invalid_request", message), 404);
  })
  .onError((error, c) => respond(reportFault(callerOf(c), error)));
