import { WorkerEntrypoint } from "cloudflare:workers";
import type { Env } from "../env.ts";
import type { Caller } from "../outbound/context.ts";
import type { BatchResult, Outcome } from "../fetcher/index.ts";
import { workersPlatform } from "../platform.ts";
import type { Refusal } from "../policy/refusal.ts";
import { callBatch, callFetch } from "./calls.ts";
import type { BatchRequest, FetchRequest } from "./schemas.ts";

/** For service bindings. Only Workers of the same account can bind to it, so it takes no API key. */
export class WebFetcher extends WorkerEntrypoint<Env> {
  fetchPage(request: FetchRequest, customerId?: string | null): Promise<Outcome> {
    return callFetch(this.#caller(customerId), request);
  }

  fetchBatch(request: BatchRequest, customerId?: string | null): Promise<BatchResult | Refusal> {
    return callBatch(this.#caller(customerId), request);
  }

  #caller(customerId?: string | null): Caller {
    const customer = customerId ?? undefined;
    return { env: this.env, platform: workersPlatform(this.ctx), customer };
  }
}
