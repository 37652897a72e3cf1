// The isolate's account of what its calls hold. It is numbers only: one request may not touch
// another's promises or I/O, and a reference would keep a cancelled request's bytes alive.

import {
  MEMORY_FOR_LARGE_BYTES,
  MEMORY_FOR_SMALL_BYTES,
  SHARE_LEASE_MS,
  SMALL_SHARE_BYTES,
} from "../policy/limits.ts";

/** One page's line in the account. */
export type Entry = {
  held: number;
  /** More than `held` while it waits for room. */
  wanted: number;
  /** Whether it has waited so long that stalled bodies must make way. */
  isOverdue: boolean;
  seenAt: number;
};

/** No size is known in advance, so the start of every share comes from a pool that only starts use. */
const POOLS = [
  { size: MEMORY_FOR_SMALL_BYTES, partOf: (bytes: number) => Math.min(bytes, SMALL_SHARE_BYTES) },
  {
    size: MEMORY_FOR_LARGE_BYTES,
    partOf: (bytes: number) => Math.max(bytes - SMALL_SHARE_BYTES, 0),
  },
];

export const isWaiting = ({ held, wanted }: Entry): boolean => wanted > held;

export class MemoryBudget {
  readonly #entries = new Set<Entry>();
  /**
   * The one entry that stands outside the pools and gets all that it asks for. So calls that each
   * hold a part cannot deadlock, and a file's engine, which fits in no pool, runs alone.
   */
  #overdrawn: Entry | undefined;

  get heldBytes(): number {
    return [...this.#entries].reduce((sum, { held }) => sum + held, 0);
  }

  /** Enters it, or shows that its request still lives. */
  renew(entry: Entry, now: number): void {
    entry.seenAt = now;
    this.#entries.add(entry);
    // A request that the platform cancels runs no more code, and cannot give its share back.
    for (const other of this.#entries) if (now - other.seenAt > SHARE_LEASE_MS) this.remove(other);
  }

  remove(entry: Entry): void {
    this.#entries.delete(entry);
    if (this.#overdrawn === entry) this.#overdrawn = undefined;
  }

  /** Gives the entry what it wants, if there is room. */
  tryToGrant(entry: Entry, now: number): boolean {
    this.renew(entry, now);
    if (this.#overdrawn && this.#fits(this.#overdrawn)) this.#overdrawn = undefined;

    if (!this.#fits(entry)) {
      if (!this.#overdrawn && this.#isNextToOverdraw(entry)) this.#overdrawn = entry;
      if (this.#overdrawn !== entry) return false;
    }
    entry.held = entry.wanted;
    return true;
  }

  /** Whether an overdue call waits for room that this entry could free. */
  isInTheWay(entry: Entry): boolean {
    const holdsMuch = entry === this.#overdrawn || entry.held > SMALL_SHARE_BYTES;
    return holdsMuch && [...this.#entries].some((other) => other.isOverdue && isWaiting(other));
  }

  #fits(entry: Entry): boolean {
    return POOLS.every(({ size, partOf }) => {
      let used = partOf(entry.wanted);
      if (used === 0) return true;
      for (const other of this.#entries)
        if (other !== entry && other !== this.#overdrawn) used += partOf(other.held);
      return used <= size;
    });
  }

  /** The smallest request goes first, since it is likely to be done soonest. */
  #isNextToOverdraw({ wanted }: Entry): boolean {
    return ![...this.#entries].some((other) => isWaiting(other) && other.wanted < wanted);
  }
}
