import { LOOKUP_TIMEOUT_MS, SECOND_MS } from "../policy/limits.ts";
import { type FileState, type LookupOutcome, nextStep, stateAfter } from "../policy/schedule.ts";
import type { ClaimedState, FileKey } from "../store/origin-files.ts";
import { claimLookup, readState, settleLookup } from "../store/origin-files.ts";
import type { Context } from "./context.ts";
import { failed } from "./download-file.ts";
import { reportFault } from "./log.ts";
import { sleep, unlessAborted, withDeadline } from "./platform.ts";

/** Waiting calls ask D1 less and less often: most look-ups are quick, and a slow one has many waiters. */
const POLL_FIRST_MS = 40;
const POLL_MAX_MS = 1000;

type Download = (signal: AbortSignal) => Promise<LookupOutcome>;

async function downloadWithinLease(
  context: Context,
  claim: ClaimedState,
  download: Download,
): Promise<LookupOutcome> {
  const { platform } = context;
  // The booked wait counts from the end of the lease, so no request may go out after that.
  const timeLeftMs = Math.min(LOOKUP_TIMEOUT_MS, claim.leaseUntil - platform.now());
  if (timeLeftMs <= 0) return failed("our own store was too slow");
  return withDeadline(platform, timeLeftMs, (signal) =>
    unlessAborted(signal, download(signal)).catch((error: unknown) => {
      if (signal.aborted)
        return failed(`no whole answer in ${LOOKUP_TIMEOUT_MS / SECOND_MS} seconds`);
      reportFault(context, error);
      return failed("a fault on our side");
    }),
  );
}

/** Does the look-up if this call wins the claim. */
async function claimAndLookUp(
  context: Context,
  key: FileKey,
  download: Download,
): Promise<FileState | undefined> {
  const { db, cache, platform } = context;
  const claim = await claimLookup(db, key, platform.now());
  if (!claim) return undefined;

  const outcome = await downloadWithinLease(context, claim, download);
  const state = stateAfter(key.file, claim, outcome, platform.now());
  // A lost result can close the site for minutes, and the write is safe to repeat.
  const settle = (): Promise<boolean> => settleLookup(db, key, claim, state);
  try {
    if (await settle().catch(settle)) platform.waitUntil(cache.put(key, state, platform.now()));
  } catch (error) {
    reportFault(context, error);
  }
  return state;
}

/** What is stored about a file, however old. Asks the site nothing. */
export async function storedState(context: Context, key: FileKey): Promise<FileState | null> {
  return (await context.cache.get(key, context.platform.now)) ?? readState(context.db, key);
}

/** The state that is in force, after a look-up by this call or another if one is due. */
export async function currentState(
  context: Context,
  key: FileKey,
  download: Download,
  signal: AbortSignal,
): Promise<FileState> {
  const { db, cache, platform } = context;
  const cached = await cache.get(key, platform.now);
  if (cached) return cached;

  for (let pauseMs = POLL_FIRST_MS; ; pauseMs = Math.min(pauseMs * 2, POLL_MAX_MS)) {
    // After a slow answer, a lease that has since been settled would look as if it had run out.
    const askedAt = platform.now();
    const state = await readState(db, key);
    signal.throwIfAborted();
    const step = state ? nextStep(key.file, state, askedAt) : "claim";
    if (state && step === "use") {
      // After a wait, the call that did the look-up fills the cache.
      const wasCacheLost = pauseMs === POLL_FIRST_MS && state.leaseUntil === null;
      if (wasCacheLost) platform.waitUntil(cache.put(key, state, platform.now()));
      return state;
    }
    if (step === "claim") {
      // The look-up outlives this call, so that an impatient caller records no failure.
      const lookup = claimAndLookUp(context, key, download);
      platform.waitUntil(lookup.catch(() => {}));
      const result = await lookup;
      if (result) return result;
    }
    await sleep(platform, pauseMs);
  }
}
