import { reportFault } from "../log.ts";
import type { OutboundCall } from "../outbound/call.ts";
import { coalesce } from "../outbound/coalesce.ts";
import { CLAIM_HOLD_MS, LOOKUP_LEASE_MS } from "../policy/limits.ts";
import { FILE_NAMES, type FileState, hasSmallRules } from "../policy/schedule.ts";
import { type ClaimEnding, type FileKey, endClaims, keyName } from "../store/origin-files.ts";

/** The right to look one file up, and the file's state when D1 granted it. */
export type Claim = { key: FileKey; state: FileState & { leaseUntil: number } };

/** The origins whose claims one piece of work may still need. */
export type ClaimScope = Set<string>;

type Held = { claim: Claim; stopHolding: () => void };

/**
 * The claims that a call has won. Each ends in one of two ways: its look-up's result is stored, or
 * it is given back and books nothing.
 */
export class Claims {
  readonly #call: OutboundCall;
  readonly #held = new Map<string, Held>();
  readonly #scopes = new Set<ClaimScope>();
  readonly #end: (ending: ClaimEnding) => Promise<Set<ClaimEnding>>;

  constructor(call: OutboundCall) {
    this.#call = call;
    this.#end = coalesce((takeItems) => call.database.write((db) => endClaims(db, takeItems())));
  }

  /** Runs work that may win claims. When it ends, those that no other work may need go back. */
  async withScope<T>(work: (scope: ClaimScope) => Promise<T>): Promise<T> {
    const scope: ClaimScope = new Set();
    this.#scopes.add(scope);
    try {
      return await work(scope);
    } finally {
      this.#scopes.delete(scope);
      for (const origin of scope) {
        if (this.#scopes.values().some((other) => other.has(origin))) continue;
        for (const file of FILE_NAMES) this.#drop({ origin, file });
      }
    }
  }

  /** Keeps a claim for as long as its lease leaves room for a whole look-up. */
  hold(claim: Claim): void {
    const { platform } = this.#call;
    this.#drop(claim.key);
    const holding = Promise.withResolvers<void>();
    // The claim must be given back even if the caller hangs up.
    platform.waitUntil(holding.promise);
    const timeLeftMs = Math.max(0, this.#timeLeftMs(claim));
    const cancelTimer = platform.setTimer(timeLeftMs, () => this.#drop(claim.key));
    const stopHolding = (): void => {
      cancelTimer();
      holding.resolve();
    };
    this.#held.set(keyName(claim.key), { claim, stopHolding });
  }

  /** The claim on a file, if there is still time to use it. */
  find(key: FileKey): Claim | undefined {
    const claim = this.#held.get(keyName(key))?.claim;
    return claim && this.#timeLeftMs(claim) > 0 ? claim : undefined;
  }

  /** Hands the claim to a look-up that starts at once, and must then `settle` it or `giveBack`. */
  take(key: FileKey): Claim | undefined {
    return this.find(key) && this.#remove(key);
  }

  /** `note` is for whoever claims the file next. */
  giveBack({ key, state }: Claim, note?: string): void {
    void this.#inBackground(this.#end({ key, lease: state.leaseUntil, note }));
  }

  /** Stores a look-up's result. No caller waits for that, so a fault is only logged. */
  settle({ key, state }: Claim, result: FileState): Promise<void> {
    const { cache, connections, platform } = this.#call;
    const ending = { key, lease: state.leaseUntil, result };
    const store = async (): Promise<void> => {
      if (!(await this.#end(ending)).has(ending)) return;
      cache.remember(key, result);
      // KV is read for many sites at once, which must not bring in large rules.
      if (hasSmallRules(result)) {
        const copy = (): Promise<void> => cache.copy(key, result, platform.now());
        void this.#inBackground(connections.use({ lane: "kv" }, copy));
      }
    };
    return this.#inBackground(store());
  }

  #timeLeftMs({ state }: Claim): number {
    return state.leaseUntil - LOOKUP_LEASE_MS + CLAIM_HOLD_MS - this.#call.platform.now();
  }

  #drop(key: FileKey): void {
    const claim = this.#remove(key);
    if (claim) this.giveBack(claim);
  }

  #remove(key: FileKey): Claim | undefined {
    const held = this.#held.get(keyName(key));
    this.#held.delete(keyName(key));
    held?.stopHolding();
    return held?.claim;
  }

  #inBackground(work: Promise<unknown>): Promise<void> {
    const ended = work.then(
      () => {},
      (error: unknown) => void reportFault(this.#call, error),
    );
    this.#call.platform.waitUntil(ended);
    return ended;
  }
}
