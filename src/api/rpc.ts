import { WorkerEntrypoint } from "cloudflare:workers";
import type { Env } from "../env.ts";
import { type ApiCaller, identifyCaller } from "./caller.ts";
import { callBatch, callFetch, streamBatch } from "./calls.ts";
import { checkHealth } from "./health.ts";
import type {
  BatchRequest,
  BatchResult,
  FetchRequest,
  Health,
  Outcome,
  Refusal,
  RpcOptions,
} from "./schemas.ts";

type Customer = string | null;

/** For service bindings. Only Workers of the same account can bind to it, so it takes no API key. */
export class WebFetcher extends WorkerEntrypoint<Env> {
  fetchPage(request: FetchRequest, customerId?: Customer, options?: RpcOptions): Promise<Outcome> {
    return callFetch(this.#caller(customerId, options), request);
  }

  fetchBatch(
    request: BatchRequest,
    customerId?: Customer,
    options?: RpcOptions,
  ): Promise<BatchResult | Refusal> {
    return callBatch(this.#caller(customerId, options), request);
  }

  /** RPC can stream only bytes, so this gives the same NDJSON as HTTP does. */
  streamBatch(
    request: BatchRequest,
    customerId?: Customer,
    options?: RpcOptions,
  ): Promise<ReadableStream<Uint8Array> | Refusal> {
    return streamBatch(this.#caller(customerId, options), request);
  }

  health(options?: RpcOptions): Promise<Health | Refusal> {
    return checkHealth(this.#caller(null, options));
  }

  #caller(customer?: Customer, options?: RpcOptions): ApiCaller {
    return identifyCaller(this.env, this.ctx, { ...options, customer });
  }
}
