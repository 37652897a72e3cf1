// Tries every binding, setting and table that a fetch depends on, and asks no site.

import { type Env, Unavailable, required } from "../env.ts";
import { browserFor } from "../fetcher/browser.ts";
import { pingIsolate } from "../formats/file-isolates.ts";
import { logRefusal, reportFault } from "../log.ts";
import { keyDirectory, signingFrom } from "../outbound/signing.ts";
import { unlessAborted, withDeadline } from "../platform.ts";
import { identityFrom } from "../policy/identity.ts";
import { SECOND_MS } from "../policy/limits.ts";
import { refuse } from "../policy/refusal.ts";
import { probeCache, probeDatabase, probeRateLimiter } from "../store/probes.ts";
import type { ApiCaller } from "./caller.ts";
import { identifyRefusal, invalidRequest } from "./calls.ts";
import { VERSION } from "./openapi.ts";
import type { Health, Refusal } from "./schemas.ts";

/** A monitor should hear of a binding that hangs, before its own time-out. */
const PROBE_TIMEOUT_MS = 10 * SECOND_MS;

/** Throws if its part of the deployment does not work. */
type Probe = (env: Env, caller: ApiCaller) => unknown;

async function probeSigning(env: Env): Promise<void> {
  await signingFrom(env);
  // The spare key is read only for the directory.
  await keyDirectory(env, new Request("https://health.invalid"), Date.now());
}

async function probeBrowser(env: Env, caller: ApiCaller): Promise<void> {
  const { checkBrowser } = await import("../render/index.ts");
  const browser = browserFor({ ...caller, browser: env.BROWSER, identity: identityFrom(env) });
  const failed = await checkBrowser(browser, caller.platform.now() + PROBE_TIMEOUT_MS);
  if (failed) throw new Unavailable(`BROWSER cannot render pages. ${failed.failure}`);
}

const PROBES: Record<string, Probe> = {
  identity: identityFrom,
  signing: probeSigning,
  DB: (env) => probeDatabase(required(env, "DB")),
  CACHE: (env) => probeCache(required(env, "CACHE")),
  CUSTOMER_RATE_LIMIT: (env) => probeRateLimiter(required(env, "CUSTOMER_RATE_LIMIT")),
  SITE_RATE_LIMIT: (env) => probeRateLimiter(required(env, "SITE_RATE_LIMIT")),
  LOADER: (env) => pingIsolate(env.LOADER),
};

async function problemWith(caller: ApiCaller, name: string, probe: Probe): Promise<string[]> {
  try {
    await withDeadline(caller.platform, PROBE_TIMEOUT_MS, (signal) =>
      unlessAborted(signal, Promise.resolve(probe(caller.env, caller))),
    );
    return [];
  } catch (cause) {
    const silent = new Unavailable(`${name} did not answer.`, { cause });
    return [reportFault(caller, cause instanceof Unavailable ? cause : silent).error.message];
  }
}

export async function checkHealth(caller: ApiCaller): Promise<Health | Refusal> {
  if (caller.problem) return invalidRequest(caller, caller.problem);
  const isRendering = caller.env.BROWSER !== undefined;
  const chosen = isRendering ? { ...PROBES, BROWSER: probeBrowser } : PROBES;
  const probes = Object.entries(chosen).map(([name, probe]) => problemWith(caller, name, probe));
  const problems = (await Promise.all(probes)).flat();
  if (problems.length > 0) {
    return identifyRefusal(caller, logRefusal(caller, refuse("unavailable", problems.join("\n"))));
  }
  return {
    status: "ok",
    version: VERSION,
    checks: Object.keys(chosen),
    ...(isRendering && { browser: "sealed" }),
    request_id: caller.requestId,
  };
}
