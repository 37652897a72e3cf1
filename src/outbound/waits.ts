import { reportFault } from "../log.ts";
import { SECOND_MS } from "../policy/limits.ts";
import { askedWaitMs } from "../policy/pace.ts";
import type { Refusal } from "../policy/refusal.ts";
import { setWait } from "../store/pace.ts";
import { startsWithChallenge } from "./body.ts";
import type { OutboundCall } from "./call.ts";

/**
 * Records the wait that a page's response asks for, if any, and gives it in seconds once D1 has it.
 * The rest of this call obeys it at once.
 */
export async function recordWait(
  call: OutboundCall,
  { origin }: URL,
  response: Response,
  signal: AbortSignal,
): Promise<{ retryAfter?: number } | Refusal> {
  const { customer = "", database, platform, restrictions } = call;
  const now = platform.now();
  const waitMs = await askedWaitMs(response, now, () =>
    startsWithChallenge(response, platform, signal),
  );
  if (waitMs === undefined) return {};

  const retryAfter = Math.ceil(waitMs / SECOND_MS);
  const until = now + waitMs;
  restrictions.noteWait(origin, until);
  const stored = database
    .write((db) => setWait(db, { origin, until, customer }, now))
    .then(
      () => ({ retryAfter }),
      (error: unknown) => ({
        error: {
          ...reportFault(call, error).error,
          status: response.status,
          retry_after: retryAfter,
        },
      }),
    );
  // The site is owed its wait even if the caller hangs up.
  platform.waitUntil(stored);
  return stored;
}
