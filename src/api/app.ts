import { type Context, Hono } from "hono";
import { accepts } from "hono/accepts";
import { bodyLimit } from "hono/body-limit";
import { reportFault } from "../log.ts";
import { KIB, REQUEST_MAX_BYTES, URL_MAX_BYTES } from "../policy/limits.ts";
import { refuse } from "../policy/refusal.ts";
import { site } from "../site/routes.ts";
import { refuseForeignOrigin, requireApiKey } from "./auth.ts";
import type { ApiCaller } from "./caller.ts";
import { callBatch, callFetch, identifyRefusal, invalidRequest, streamBatch } from "./calls.ts";
import { NDJSON } from "./headers.ts";
import { checkHealth } from "./health.ts";
import { type App, respond, withCaller } from "./http.ts";
import { openApiDocument } from "./openapi.ts";
import { samples } from "./samples.ts";

const JSON_TYPE = "application/json";

const limitBody = bodyLimit({
  maxSize: REQUEST_MAX_BYTES,
  onError(c: Context<App>) {
    const problem = `The body is over ${REQUEST_MAX_BYTES / KIB} KiB. A url may be ${URL_MAX_BYTES / KIB} KiB at most.`;
    return respond(invalidRequest(c.var.caller, problem));
  },
});

async function serveJson(
  c: Context<App>,
  call: (caller: ApiCaller, input: unknown) => Promise<object>,
): Promise<Response> {
  const { caller } = c.var;
  const input = await c.req.json().catch(() => undefined);
  if (input === undefined) return respond(invalidRequest(caller, "The body is not valid JSON."));
  return respond(await call(caller, input));
}

export const app = new Hono<App>()
  .use(withCaller)
  .post("/v1/fetch", requireApiKey, limitBody, (c) => serveJson(c, callFetch))
  .post("/v1/fetch/batch", requireApiKey, limitBody, (c) => {
    const type = accepts(c, {
      header: "Accept",
      supports: [JSON_TYPE, NDJSON],
      default: JSON_TYPE,
    });
    return serveJson(c, type === NDJSON ? streamBatch : callBatch);
  })
  .all("/mcp", refuseForeignOrigin, requireApiKey, limitBody, async (c) => {
    // The SDK is large, and most deployments never need it.
    const { serveMcp } = await import("./mcp.ts");
    return serveMcp(c.var.caller, c.req.raw);
  })
  .get("/health", requireApiKey, async (c) => respond(await checkHealth(c.var.caller)))
  .get("/openapi.json", (c) => c.json(openApiDocument()))
  .route("/", samples)
  .route("/", site)
  .notFound((c) => {
    const message = "There is no such route. Use POST /v1/fetch; /openapi.json describes the API.";
    return c.json(identifyRefusal(c.var.caller, refuse("invalid_request", message)), 404);
  })
  .onError((error, { var: { caller } }) =>
    respond(identifyRefusal(caller, reportFault(caller, error))),
  );
