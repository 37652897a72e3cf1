import { type Env, required } from "../env.ts";
import { type Identity, identityFrom } from "../policy/identity.ts";
import type { RateLimiters } from "../store/rate-limits.ts";
import { StateCache } from "../store/state-cache.ts";
import type { Platform } from "../platform.ts";
import { type Signing, signingFrom } from "./signing.ts";

/** Who calls, and where. */
export type Caller = {
  env: Env;
  platform: Platform;
  customer?: string;
  requestId: string;
  /** The origin at which the call reached the Worker. A call over RPC has none. */
  origin?: string;
};

/** Everything that a fetch needs, known to be present. */
export type CallContext = Omit<Caller, "env"> & {
  identity: Identity;
  signing: Signing | undefined;
  localOrigins: string[];
  db: D1Database;
  cache: StateCache;
  limiters: RateLimiters;
  /** Only a file needs it, so pages are served without it. */
  loader: WorkerLoader | undefined;
  browser: Env["BROWSER"];
};

/** Throws `Unavailable` for a missing binding or a wrong setting, so that no check is skipped. */
export async function createContext(caller: Caller): Promise<CallContext> {
  const { env, platform, customer, requestId, origin } = caller;
  return {
    platform,
    customer,
    requestId,
    origin,
    identity: identityFrom(env),
    localOrigins: env.LOCAL_ORIGINS?.match(/[^\s,]+/g) ?? [],
    db: required(env, "DB"),
    cache: new StateCache(required(env, "CACHE"), platform.memory),
    limiters: {
      customer: required(env, "CUSTOMER_RATE_LIMIT"),
      site: required(env, "SITE_RATE_LIMIT"),
    },
    loader: env.LOADER,
    browser: env.BROWSER,
    signing: await signingFrom(env),
  };
}
