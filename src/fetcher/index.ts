import { BATCH_MAX_CHARS } from "../policy/limits.ts";
import { type Refusal, isRefusal } from "../policy/refusal.ts";
import { batchQueues } from "./batch-queues.ts";
import { type Caller, type Context, createContext } from "./context.ts";
import { fetchPage } from "./fetch-page.ts";
import { logRefusal, reportFault } from "./log.ts";
import { withDeadline } from "./platform.ts";
import type { FetchOptions, FetchResult } from "./types.ts";

export type Outcome = FetchResult | Refusal;
export type BatchResult = { results: Outcome[] };

async function runCall<T>(
  caller: Caller,
  { timeout_ms }: FetchOptions,
  work: (context: Context, signal: AbortSignal) => Promise<T>,
): Promise<T | Refusal> {
  try {
    const context = await createContext(caller);
    return await withDeadline(caller.platform, timeout_ms, (signal) => work(context, signal));
  } catch (error) {
    return logRefusal(caller, reportFault(caller, error));
  }
}

export function fetchOne(caller: Caller, url: URL, options: FetchOptions): Promise<Outcome> {
  return runCall(caller, options, (context, signal) =>
    fetchPage(context, url, { options, signal }),
  );
}

/** Fetches side by side, under one deadline. An entry that is already a refusal keeps its place. */
export function fetchMany(
  caller: Caller,
  urls: ReadonlyArray<URL | Refusal>,
  asked: FetchOptions,
): Promise<BatchResult | Refusal> {
  const share = Math.floor(BATCH_MAX_CHARS / urls.length);
  const options = { ...asked, max_length: Math.min(asked.max_length, share) };
  return runCall(caller, options, async (context, signal) => {
    const job = { options, signal, queues: batchQueues(caller.platform, { options, signal }) };
    const fetches = urls.map(async (url) => (isRefusal(url) ? url : fetchPage(context, url, job)));
    return { results: await Promise.all(fetches) };
  });
}
