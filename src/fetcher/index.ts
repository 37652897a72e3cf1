import { BATCH_MAX_CHARS } from "../policy/limits.ts";
import { type Refusal, isRefusal } from "../policy/refusal.ts";
import type { Target } from "../policy/urls.ts";
import { type Call, withLookups } from "../lookups/index.ts";
import { startOutboundCall } from "../outbound/call.ts";
import { type Caller, createContext } from "../outbound/context.ts";
import { OutboundClient } from "../outbound/client.ts";
import { fetchPage } from "./fetch-page.ts";
import { logRefusal, reportFault } from "../log.ts";
import { MemoryLease } from "../memory/lease.ts";
import type { FetchOptions, Outcome } from "./types.ts";

function charsOf(outcome: Outcome): number {
  return isRefusal(outcome) ? 0 : (outcome.file?.data ?? outcome.content).length;
}

/** A page's result stays in memory until the whole call has its answer. */
async function fetchUrl(
  call: Call,
  rank: number,
  targets: Target[],
  options: FetchOptions,
  signal: AbortSignal,
): Promise<Outcome[]> {
  const memory = new MemoryLease(call.platform, options.timeout_ms, signal);
  const client = new OutboundClient(call, rank);
  const outcomes = await fetchPage(targets, { call, client, options, signal, memory });
  memory.keepText(outcomes.reduce((sum, outcome) => sum + charsOf(outcome), 0));
  return outcomes;
}

/** A page that is listed more than once is asked for once. */
function fetchEach(
  call: Call,
  entries: ReadonlyArray<Target | Refusal>,
  options: FetchOptions,
  signal: AbortSignal,
): Array<Promise<Outcome>> {
  const targets = entries.filter((entry): entry is Target => !isRefusal(entry));
  const byUrl = Map.groupBy(targets, ({ url }) => url.href);
  const started = new Map<Target[], Promise<Outcome[]>>();
  return entries.map(async (entry, rank) => {
    if (isRefusal(entry)) return entry;
    const group = byUrl.get(entry.url.href)!;
    if (!started.has(group)) started.set(group, fetchUrl(call, rank, group, options, signal));
    return (await started.get(group)!)[group.indexOf(entry)]!;
  });
}

/**
 * Starts the fetches side by side, under one deadline, and gives each one's outcome. An entry that
 * is already a refusal keeps its place.
 */
export async function fetchMany(
  caller: Caller,
  targets: ReadonlyArray<Target | Refusal>,
  asked: FetchOptions,
): Promise<Array<Promise<Outcome>> | Refusal> {
  const share = Math.floor(BATCH_MAX_CHARS / targets.length);
  const options = { ...asked, max_length: Math.min(asked.max_length, share) };
  let call: Call;
  try {
    call = withLookups(startOutboundCall(await createContext(caller), options.timeout_ms));
  } catch (error) {
    return logRefusal(caller, reportFault(caller, error));
  }

  const deadline = new AbortController();
  const cancelTimer = call.platform.setTimer(options.timeout_ms, () => deadline.abort());
  const outcomes = fetchEach(call, targets, options, deadline.signal);
  // The call's end also stops what it leaves running, and frees its memory.
  void Promise.allSettled(outcomes).then(() => {
    cancelTimer();
    deadline.abort();
  });
  return outcomes;
}

export async function fetchOne(
  caller: Caller,
  target: Target,
  options: FetchOptions,
): Promise<Outcome> {
  const started = await fetchMany(caller, [target], options);
  return isRefusal(started) ? started : started[0]!;
}
