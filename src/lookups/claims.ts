import { CLAIM_HOLD_MS, LOOKUP_LEASE_MS } from "../policy/limits.ts";
import type { FileState } from "../policy/schedule.ts";
import { type ClaimEnding, type FileKey, endClaims, keyName } from "../store/origin-files.ts";
import type { Connections } from "../outbound/connections.ts";
import type { CallContext } from "../outbound/context.ts";
import { coalesce } from "../outbound/coalesce.ts";
import { reportFault } from "../log.ts";

/** The right to look one file up, and the file's state when D1 granted it. */
export type Claim = { key: FileKey; state: FileState & { leaseUntil: number } };

type Held = { claim: Claim; stopHolding: () => void };

/**
 * The claims that a call has won. Each ends in one of two ways: its request is sent and the result
 * is stored, or it is given back and books nothing.
 */
export class Claims {
  readonly #context: CallContext;
  readonly #connections: Connections;
  readonly #held = new Map<string, Held>();
  readonly #end: (ending: ClaimEnding) => Promise<Set<ClaimEnding>>;

  constructor(context: CallContext, connections: Connections) {
    this.#context = context;
    this.#connections = connections;
    this.#end = coalesce((depart) =>
      connections.use({ lane: "write" }, () => {
        const endings = depart();
        const write = (): Promise<Set<ClaimEnding>> => endClaims(context.db, endings);
        // A lost write can close the site for minutes, and is safe to repeat.
        return write().catch(write);
      }),
    );
  }

  /** Keeps a claim for as long as its lease leaves room for a whole look-up. */
  hold(claim: Claim): void {
    const { platform } = this.#context;
    this.giveBack(claim.key);
    const holding = Promise.withResolvers<void>();
    // The claim must be given back even if the caller hangs up.
    platform.waitUntil(holding.promise);
    const timeLeftMs = Math.max(0, this.#timeLeftMs(claim));
    const cancelTimer = platform.setTimer(timeLeftMs, () => this.giveBack(claim.key));
    const stopHolding = (): void => {
      cancelTimer();
      holding.resolve();
    };
    this.#held.set(keyName(claim.key), { claim, stopHolding });
  }

  has(key: FileKey): boolean {
    const held = this.#held.get(keyName(key));
    return held !== undefined && this.#timeLeftMs(held.claim) > 0;
  }

  /** Hands the claim to a look-up that sends its request at once, and must then `settle` it. */
  take(key: FileKey): Claim | undefined {
    return this.has(key) ? this.#remove(key) : undefined;
  }

  giveBack(key: FileKey): void {
    const claim = this.#remove(key);
    if (claim) this.#inBackground(this.#end({ key, lease: claim.state.leaseUntil }));
  }

  /** Stores a look-up's result, which nobody waits for. */
  settle({ key, state }: Claim, result: FileState): void {
    const { cache, platform } = this.#context;
    const ending = { key, lease: state.leaseUntil, result };
    const store = async (): Promise<void> => {
      if (!(await this.#end(ending)).has(ending)) return;
      cache.remember(key, result);
      await this.#connections.use({ lane: "copy" }, () => cache.copy(key, result, platform.now()));
    };
    this.#inBackground(store());
  }

  #timeLeftMs({ state }: Claim): number {
    return state.leaseUntil - LOOKUP_LEASE_MS + CLAIM_HOLD_MS - this.#context.platform.now();
  }

  #remove(key: FileKey): Claim | undefined {
    const held = this.#held.get(keyName(key));
    this.#held.delete(keyName(key));
    held?.stopHolding();
    return held?.claim;
  }

  #inBackground(work: Promise<unknown>): void {
    const context = this.#context;
    context.platform.waitUntil(work.catch((error: unknown) => reportFault(context, error)));
  }
}
