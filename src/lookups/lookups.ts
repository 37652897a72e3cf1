import { LOOKUP_TIMEOUT_MS, SECOND_MS } from "../policy/limits.ts";
import { type Refusal, isRefusal } from "../policy/refusal.ts";
import type { FileState, LookupOutcome } from "../policy/schedule.ts";
import { FILE_NAMES, LOST_LOOKUP, failed, nextStep, stateAfter } from "../policy/schedule.ts";
import { type FileKey, keyName } from "../store/origin-files.ts";
import type { Claim, Claims } from "./claims.ts";
import type { Connection } from "../outbound/connections.ts";
import type { CallContext } from "../outbound/context.ts";
import { reportFault } from "../log.ts";
import { sleep, unlessAborted, withDeadline } from "../platform.ts";
import type { Records } from "./records.ts";

/** Waiting calls ask D1 less and less often: most look-ups are quick, and a slow one has many waiters. */
const POLL_FIRST_MS = 40;
const POLL_MAX_MS = 1000;

/** Sends the first request at once. `rules` is the file's last good result. */
export type Download = (deadline: AbortSignal, rules: string | null) => Promise<LookupOutcome>;

/** How to look a file up, should that fall to this call. */
export type Lookup = {
  key: FileKey;
  /** Ends the waiting. A request that has been sent outlives it. */
  signal: AbortSignal;
  connect: () => Promise<Connection>;
  /** Makes every check of the first request, and sends nothing. */
  prepare: (connection: Connection) => Promise<Download | Refusal>;
};

/** One call's part in having each file looked up once, across all isolates. */
export class Lookups {
  readonly #context: CallContext;
  readonly #records: Records;
  readonly #claims: Claims;
  readonly #attempts = new Map<string, Promise<unknown>>();
  readonly #usersByOrigin = new Map<string, number>();

  constructor(context: CallContext, records: Records, claims: Claims) {
    this.#context = context;
    this.#records = records;
    this.#claims = claims;
  }

  /** Runs work that may need an origin's claims. When the last such work ends, they go back. */
  async withClaims<T>(origin: string, work: () => Promise<T>): Promise<T> {
    const users = this.#usersByOrigin;
    users.set(origin, (users.get(origin) ?? 0) + 1);
    try {
      return await work();
    } finally {
      users.set(origin, users.get(origin)! - 1);
      if (users.get(origin) === 0) {
        for (const file of FILE_NAMES) this.#claims.giveBack({ origin, file });
      }
    }
  }

  /** The state in force, after a look-up by this call or another if one is due. */
  currentState(lookup: Lookup): Promise<FileState | Refusal> {
    return this.withClaims(lookup.key.origin, () => this.#awaitState(lookup));
  }

  #step(key: FileKey): "read" | "use" | "wait" | "claim" {
    const reading = this.#records.reading(key);
    if (this.#claims.has(key)) return "claim";
    if (!reading) return "read";
    const { state, at } = reading;
    const isDue = !state || this.#context.platform.now() >= state.nextLookupAt;
    return isDue ? "claim" : nextStep(key.file, state, at);
  }

  async #awaitState(lookup: Lookup): Promise<FileState | Refusal> {
    const { key, signal } = lookup;
    let pauseMs = POLL_FIRST_MS;
    for (;;) {
      signal.throwIfAborted();
      const attempt = this.#attempts.get(keyName(key));
      const step = this.#step(key);
      if (attempt) {
        await attempt;
      } else if (step === "use") {
        return this.#records.reading(key)!.state!;
      } else if (step === "claim") {
        const outcome = await this.#connectAndAttempt(lookup);
        if (outcome) return outcome;
      } else {
        if (step === "wait") await sleep(this.#context.platform, pauseMs);
        pauseMs = Math.min(pauseMs * 2, POLL_MAX_MS);
        await this.#records.read(key);
      }
    }
  }

  /** Gives nothing if the look-up fell to another URL or call meanwhile. */
  async #connectAndAttempt(lookup: Lookup): Promise<FileState | Refusal | undefined> {
    const { platform } = this.#context;
    const name = keyName(lookup.key);
    const connection = await lookup.connect();
    try {
      if (this.#attempts.has(name) || this.#step(lookup.key) !== "claim") return undefined;
      const attempt = this.#attempt(lookup, connection).finally(() => this.#attempts.delete(name));
      const ended = attempt.catch(() => {});
      this.#attempts.set(name, ended);
      // The look-up outlives this call, so that an impatient caller records no failure.
      platform.waitUntil(ended);
      return await attempt;
    } finally {
      // A moment later, the page that waited for this answer is in the queue too. Otherwise the
      // connection would go to a new site, which may stall.
      platform.setTimer(0, () => connection.release());
    }
  }

  async #attempt(lookup: Lookup, connection: Connection): Promise<FileState | Refusal | undefined> {
    const { key, signal } = lookup;
    if (!this.#claims.has(key)) await this.#records.claim(key);
    // D1 grants no claim on a blocked domain. The file stays due, and `prepare` says why.
    if (this.#step(key) !== "claim") return undefined;
    const download = await lookup.prepare(connection);
    if (isRefusal(download)) return download;

    signal.throwIfAborted();
    const claim = this.#claims.take(key);
    if (!claim) return undefined;
    const outcome = await this.#inTime(claim, download);
    const at = this.#context.platform.now();
    const state = stateAfter(key.file, claim.state, outcome, at);
    this.#records.note(key, { state, at });
    this.#claims.settle(claim, state);
    return state;
  }

  #inTime({ state }: Claim, download: Download): Promise<LookupOutcome> {
    return withDeadline(this.#context.platform, LOOKUP_TIMEOUT_MS, (deadline) =>
      unlessAborted(deadline, download(deadline, state.rules)).catch((error: unknown) => {
        if (deadline.aborted)
          return failed(`no whole answer in ${LOOKUP_TIMEOUT_MS / SECOND_MS} seconds`);
        reportFault(this.#context, error);
        return failed(LOST_LOOKUP);
      }),
    );
  }
}
