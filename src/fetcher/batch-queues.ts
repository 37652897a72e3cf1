import pLimit, { type LimitFunction } from "p-limit";
import {
  BATCH_IN_FLIGHT,
  BATCH_IN_FLIGHT_PER_ORIGIN,
  BATCH_LARGE_BODIES,
  BATCH_STANDSTILL_SHARE,
} from "../policy/limits.ts";
import { type Platform, unlessAborted } from "./platform.ts";
import type { HopQueue, Job } from "./types.ts";

/** Ends a hop that held its place too long. */
export class GaveWay extends Error {}

/** Stalled sites could hold every place until the deadline, so at a standstill the oldest goes. */
function sharedPlaces(platform: Platform, { options, signal }: Job): HopQueue {
  const places = pLimit(BATCH_IN_FLIGHT);
  const holders = new Set<AbortController>();
  let stopWatching: (() => void) | undefined;

  const endOldest = (): void => {
    const [oldest] = holders;
    if (places.pendingCount > 0) oldest?.abort(new GaveWay());
  };
  return (work) =>
    places(async () => {
      const holder = new AbortController();
      holders.add(holder);
      stopWatching?.();
      stopWatching = platform.setTimer(options.timeout_ms * BATCH_STANDSTILL_SHARE, endOldest);
      const hopSignal = AbortSignal.any([signal, holder.signal]);
      try {
        return await unlessAborted(hopSignal, work(hopSignal));
      } finally {
        holders.delete(holder);
        if (holders.size === 0) stopWatching();
      }
    });
}

export function batchQueues(platform: Platform, job: Job): Job["queues"] {
  const inFlight = sharedPlaces(platform, job);
  const byOrigin = new Map<string, LimitFunction>();
  return {
    // Per hop, since different links often redirect to one site. A hop that waits for its
    // origin holds none of the shared places.
    hop(origin) {
      const atOrigin = byOrigin.get(origin) ?? pLimit(BATCH_IN_FLIGHT_PER_ORIGIN);
      byOrigin.set(origin, atOrigin);
      return (work) => atOrigin(() => inFlight(work));
    },
    largeBody: pLimit(BATCH_LARGE_BODIES),
    // There is one thread, so converting pages in turn costs no time and needs memory for one.
    conversion: pLimit(1),
  };
}
