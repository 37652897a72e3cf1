// Decides when a page has drawn what it is going to draw.

import { type Platform, sleep } from "../platform.ts";
import { SECOND_MS } from "../policy/limits.ts";
import type { Progress } from "./browser/messages.ts";
import type { PageReader } from "./reader.ts";
import type { Requests } from "./requests.ts";

const POLL_MS = 40;
/** An answer that takes longer waited for the page's own work, and that is no time at rest. */
const ANSWER_MAX_MS = 150;
/** How long the text must have stood still, by what the page is doing. */
const QUIET_MS: Record<Progress["state"], number> = {
  loading: Infinity,
  empty: 2.5 * SECOND_MS,
  busy: 500,
  idle: 120,
};
/** Text that still changes this long after the last resource is an animation or a ticker. */
const CHANGES_MAX_MS = 3 * SECOND_MS;
/** With no new text and no resource for this long, a request hangs or a script loops. */
const STALL_MS = 10 * SECOND_MS;

/**
 * Follows a page's reports. It counts only the time in which the page neither works nor waits for a
 * resource, so a slow browser or site does not make a page look settled.
 */
class Watch {
  /** When there last was new text or a resource. */
  movedAt: number;
  /** A slide show comes back to lengths that it has had, and that is no change. */
  readonly #lengths = new Set<number>();
  #reportedAt: number;
  #msSinceChange = 0;
  #msSinceLoad = 0;

  constructor(now: number) {
    this.movedAt = this.#reportedAt = now;
  }

  isSettled({ letters, state }: Progress, requests: Requests, now: number): boolean {
    const restMs = requests.pending > 0 ? 0 : Math.min(now - this.#reportedAt, ANSWER_MAX_MS);
    const hasLoaded = requests.lastLoadedAt >= this.#reportedAt;
    this.#msSinceLoad = hasLoaded ? 0 : this.#msSinceLoad + restMs;
    const hasChanged = !this.#lengths.has(letters) && this.#msSinceLoad < CHANGES_MAX_MS;
    this.#msSinceChange = hasChanged ? 0 : this.#msSinceChange + restMs;
    this.#lengths.add(letters);
    this.#reportedAt = now;
    if (hasChanged) this.movedAt = now;

    // A page that polls is never without a resource for long, so those need the short wait only.
    const isQuiet = this.#msSinceChange >= QUIET_MS[state] && this.#msSinceLoad >= QUIET_MS.idle;
    return isQuiet && requests.pending === 0;
  }
}

/** Gives nothing if the page was still loading when it stalled, or at `deadline`. */
export async function settle(
  reader: PageReader,
  requests: Requests,
  platform: Platform,
  deadline: number,
): Promise<Progress | undefined> {
  const watch = new Watch(platform.now());
  let asked: Promise<Progress> | undefined;
  while (!requests.destination && !requests.isFlood) {
    const pause = sleep(platform, POLL_MS);
    const progress = await Promise.race([(asked ??= reader.progress()), pause]);
    const now = platform.now();
    if (progress && watch.isSettled(progress, requests, now)) return progress;
    if (progress) asked = undefined;
    const stalledMs = now - Math.max(watch.movedAt, requests.lastLoadedAt);
    if (now >= deadline || stalledMs >= STALL_MS) break;
    await pause;
  }
  return undefined;
}
