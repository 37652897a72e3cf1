// Decides when a page has drawn what it is going to draw.

import { type Platform, sleep } from "../platform.ts";
import { SECOND_MS } from "../policy/limits.ts";
import type { Progress } from "./browser/messages.ts";
import type { PageReader } from "./reader.ts";
import type { Requests } from "./requests.ts";

const POLL_MS = 40;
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

/** Gives false if the page was still loading when it stalled, or at `deadline`. */
export async function settle(
  reader: PageReader,
  requests: Requests,
  platform: Platform,
  deadline: number,
): Promise<boolean> {
  // A slide show comes back to lengths that it has had, and that is no change.
  const lengths = new Set<number>();
  let changedAt = platform.now();
  let asked: Promise<Progress> | undefined;

  while (!requests.destination && !requests.isFlood) {
    const pause = sleep(platform, POLL_MS);
    const progress = await Promise.race([(asked ??= reader.progress()), pause]);
    const now = platform.now();
    const sinceLoad = now - requests.lastLoadedAt;
    if (progress) {
      asked = undefined;
      if (!lengths.has(progress.letters) && sinceLoad < CHANGES_MAX_MS) changedAt = now;
      lengths.add(progress.letters);
      const quietMs = QUIET_MS[progress.state];
      // A page that polls is never without a resource for long, so those need the short wait only.
      const isQuiet = now - changedAt >= quietMs && sinceLoad >= QUIET_MS.idle;
      if (isQuiet && requests.pending === 0) return true;
    }
    if (now >= deadline || Math.min(sinceLoad, now - changedAt) >= STALL_MS) return false;
    await pause;
  }
  return false;
}
