import { app } from "./api/app.ts";
import { type Env, required } from "./env.ts";
import { log } from "./log.ts";
import { workersPlatform } from "./platform.ts";
import { discardSpentRows } from "./store/cleanup.ts";

export { WebFetcher } from "./api/rpc.ts";
export type {
  BatchLine,
  BatchRequest,
  BatchResult,
  FetchRequest,
  FetchResult,
  GatewayLimits,
  Health,
  Outcome,
  Refusal,
} from "./api/schemas.ts";
export type { Env } from "./env.ts";
export type { RefusalCode } from "./policy/refusal.ts";

export default {
  fetch: app.fetch,

  async scheduled(_controller, env, execution): Promise<void> {
    const platform = workersPlatform(execution);
    const removed = await discardSpentRows(required(env, "DB"), platform.now());
    log({ platform }, { event: "cleanup", removed });
  },
} satisfies ExportedHandler<Env>;
