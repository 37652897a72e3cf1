// The two ways in which a site sets our pace.

import { type Robots, crawlDelayOf } from "../robots/index.ts";
import { hasChallengeHeader } from "./challenge.ts";
import { CRAWL_DELAY_MAX_MS, SECOND_MS, WAIT_DEFAULT_MS, WAIT_MAX_MS } from "./limits.ts";
import { readRetryAfterMs } from "./schedule.ts";

export function crawlDelayMsOf(robots: Robots, agent: string): number | undefined {
  const delay = crawlDelayOf(robots, agent);
  return delay && Math.min(Math.ceil(delay.seconds * SECOND_MS), CRAWL_DELAY_MAX_MS);
}

/**
 * For how long a page's response asks us to leave its origin alone, if it does.
 * `hasChallengeBody` is called only where the headers cannot decide.
 */
export async function askedWaitMs(
  response: Response,
  now: number,
  hasChallengeBody: () => Promise<boolean>,
): Promise<number | undefined> {
  const { status, headers } = response;
  const isChallenge = hasChallengeHeader(response);
  if (status !== 429 && status !== 503 && !isChallenge) return undefined;
  const statedMs = readRetryAfterMs(headers.get("retry-after"), now);
  if (statedMs !== undefined) return Math.min(statedMs, WAIT_MAX_MS);
  // Some challenges come as a 429, but they ask for a browser and not for a pause.
  if (status !== 429 || isChallenge || (await hasChallengeBody())) return undefined;
  return WAIT_DEFAULT_MS;
}
