import { reportFault } from "../log.ts";
import type { OutboundCall } from "../outbound/call.ts";
import { unlessAborted } from "../platform.ts";
import { LOOKUP_TIMEOUT_MS, OWN_DELAY_MS } from "../policy/limits.ts";
import { LOST_LOOKUP, TIMED_OUT, UNREACHED, UNREADABLE } from "../policy/schedule.ts";
import { type LookupOutcome, failed } from "../policy/schedule.ts";

/** How often the clock is checked while a site is slow, the time-out itself included. */
const CLOCK_CHECKS = 4;

/**
 * A look-up's time limit, which can tell whether we used up that time ourselves.
 *
 * While the isolate computes for other calls, it hears neither the site nor its timers. In
 * production a timer's callback sees the time that was scheduled, however late it runs. Only after
 * I/O does the clock show the truth, so each check makes a trip to D1 first. An answer that has been
 * waiting is read meanwhile, and then nothing is lost at all.
 */
export class LookupTimer {
  readonly #call: OutboundCall;
  readonly #controller = new AbortController();
  readonly #cancelTimers: Array<() => void> = [];
  readonly #ownWaits = new Set<{ since: number }>();
  #longestOwnWaitMs = 0;

  constructor(call: OutboundCall, origin: string) {
    const { platform, restrictions } = call;
    this.#call = call;
    const startedAt = platform.now();
    for (let check = 1; check <= CLOCK_CHECKS; check++) {
      const afterMs = (LOOKUP_TIMEOUT_MS * check) / CLOCK_CHECKS;
      const checkClock = async (): Promise<void> => {
        await this.ownWait(restrictions.read({ origin }), startedAt + afterMs).catch(() => {});
        if (check === CLOCK_CHECKS) this.#controller.abort();
      };
      this.#cancelTimers.push(platform.setTimer(afterMs, () => void checkClock()));
    }
  }

  /** Aborts when the time is up, or when the look-up has ended. */
  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Ends a look-up in time. If it fails in a way that we may have caused, it is lost by us. */
  async run<T extends { kind: "interrupted" }>(
    lookup: Promise<LookupOutcome | T>,
  ): Promise<LookupOutcome | T> {
    try {
      const outcome = await unlessAborted(this.signal, lookup);
      // A site hangs up on a reader that has stopped reading.
      const wasCutOff =
        outcome.kind === "failed" && [UNREACHED, UNREADABLE].includes(outcome.failure);
      return wasCutOff && this.#wasDelayedByUs() ? failed(LOST_LOOKUP) : outcome;
    } catch (error) {
      if (this.signal.aborted) return failed(this.#wasDelayedByUs() ? LOST_LOOKUP : TIMED_OUT);
      reportFault(this.#call, error);
      return failed(LOST_LOOKUP);
    } finally {
      for (const cancel of this.#cancelTimers) cancel();
      this.#controller.abort();
    }
  }

  /** Times a wait that is not for the site: for D1, for memory or for a turn. */
  async ownWait<T>(work: Promise<T>, since = this.#call.platform.now()): Promise<T> {
    const wait = { since };
    this.#ownWaits.add(wait);
    try {
      return await work;
    } finally {
      this.#ownWaits.delete(wait);
      this.#longestOwnWaitMs = Math.max(this.#longestOwnWaitMs, this.#call.platform.now() - since);
    }
  }

  #wasDelayedByUs(): boolean {
    const now = this.#call.platform.now();
    const pendingMs = [...this.#ownWaits].map(({ since }) => now - since);
    return Math.max(this.#longestOwnWaitMs, ...pendingMs) > OWN_DELAY_MS;
  }
}
