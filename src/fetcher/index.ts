import { BATCH_MAX_CHARS } from "../policy/limits.ts";
import { type Refusal, isRefusal } from "../policy/refusal.ts";
import type { Target } from "../policy/urls.ts";
import { type Call, startCall } from "./call.ts";
import { type Caller, createContext } from "../outbound/context.ts";
import { OutboundClient } from "../outbound/client.ts";
import { fetchPage } from "./fetch-page.ts";
import { logRefusal, reportFault } from "../log.ts";
import { MemoryLease } from "../memory/lease.ts";
import { withDeadline } from "../platform.ts";
import type { FetchOptions, FetchResult } from "./types.ts";

export type Outcome = FetchResult | Refusal;
export type BatchResult = { results: Outcome[] };

async function runCall<T>(
  caller: Caller,
  { timeout_ms }: FetchOptions,
  work: (call: Call, signal: AbortSignal) => Promise<T>,
): Promise<T | Refusal> {
  try {
    const call = startCall(await createContext(caller), timeout_ms);
    return await withDeadline(caller.platform, timeout_ms, (signal) => work(call, signal));
  } catch (error) {
    return logRefusal(caller, reportFault(caller, error));
  }
}

/** A page's result stays in memory until the whole call has its answer. */
async function fetchUrl(
  call: Call,
  rank: number,
  target: Target,
  options: FetchOptions,
  signal: AbortSignal,
): Promise<Outcome> {
  const memory = new MemoryLease(call.platform, options.timeout_ms, signal);
  const client = new OutboundClient(call, rank);
  const deadline = call.platform.now() + options.timeout_ms;
  const outcome = await fetchPage(target, { call, client, options, signal, deadline, memory });
  memory.keepText(isRefusal(outcome) ? 0 : outcome.content.length);
  return outcome;
}

export function fetchOne(caller: Caller, target: Target, options: FetchOptions): Promise<Outcome> {
  return runCall(caller, options, (call, signal) => fetchUrl(call, 0, target, options, signal));
}

/** Fetches side by side, under one deadline. An entry that is already a refusal keeps its place. */
export function fetchMany(
  caller: Caller,
  targets: ReadonlyArray<Target | Refusal>,
  asked: FetchOptions,
): Promise<BatchResult | Refusal> {
  const share = Math.floor(BATCH_MAX_CHARS / targets.length);
  const options = { ...asked, max_length: Math.min(asked.max_length, share) };
  return runCall(caller, options, async (call, signal) => {
    const fetches = targets.map(async (target, rank) =>
      isRefusal(target) ? target : fetchUrl(call, rank, target, options, signal),
    );
    return { results: await Promise.all(fetches) };
  });
}
