// What the calls of one isolate hold together. It keeps numbers only: one request may not touch
// another's promises or I/O, and a reference would keep a cancelled request's bytes alive.

import {
  MEMORY_FOR_LARGE_BYTES,
  MEMORY_FOR_SMALL_BYTES,
  MEMORY_LEASE_MS,
  SMALL_PAGE_BYTES,
} from "../policy/limits.ts";

/** One lease, as the budget sees it. */
export type Entry = {
  heldBytes: number;
  /** More than `heldBytes` while it waits for room. */
  requestedBytes: number;
  /** Whether it has waited so long that stalled downloads must make way. */
  isOverdue: boolean;
  renewedAt: number;
};

type Pool = { size: number; partOf: (bytes: number) => number };
type Kept = { bytes: number; until: number; onEvict: () => void };

// No size is known in advance, so the start of every lease comes from a pool that only starts use.
const SMALL: Pool = {
  size: MEMORY_FOR_SMALL_BYTES,
  partOf: (bytes) => Math.min(bytes, SMALL_PAGE_BYTES),
};
const LARGE: Pool = {
  size: MEMORY_FOR_LARGE_BYTES,
  partOf: (bytes) => Math.max(bytes - SMALL_PAGE_BYTES, 0),
};

export const isWaiting = ({ heldBytes, requestedBytes }: Entry): boolean =>
  requestedBytes > heldBytes;

export class MemoryBudget {
  readonly #entries = new Set<Entry>();
  readonly #kept = new Set<Kept>();
  /**
   * The one entry that stands outside the pools and gets all that it asks for. Without it, pages
   * that each hold a part could wait for each other for ever.
   */
  #overdrawn: Entry | undefined;

  get heldBytes(): number {
    return this.#entries.values().reduce((sum, { heldBytes }) => sum + heldBytes, 0);
  }

  /** Enters it, or shows that its request still lives. */
  renew(entry: Entry, now: number): void {
    entry.renewedAt = now;
    this.#entries.add(entry);
  }

  remove(entry: Entry): void {
    this.#entries.delete(entry);
    if (this.#overdrawn === entry) this.#overdrawn = undefined;
  }

  /** Gives the entry what it has requested, if there is room. */
  tryToGrant(entry: Entry, now: number): boolean {
    this.renew(entry, now);
    this.#removeLapsed(now);
    if (this.#overdrawn && this.#fullPools(this.#overdrawn).length === 0)
      this.#overdrawn = undefined;
    if (this.#fullPools(entry).length > 0) {
      if (!this.#overdrawn && this.#needsLeast(entry)) this.#overdrawn = entry;
      if (this.#overdrawn !== entry) return false;
    }
    entry.heldBytes = entry.requestedBytes;
    this.#evictKept(now);
    return true;
  }

  /** Whether an overdue lease waits for room that this entry could free. */
  isInTheWay(entry: Entry): boolean {
    const couldFree = ({ partOf }: Pool): boolean =>
      entry === this.#overdrawn || partOf(entry.heldBytes) > 0;
    return this.#entries
      .values()
      .some(
        (other) => other.isOverdue && isWaiting(other) && this.#fullPools(other).some(couldFree),
      );
  }

  /**
   * Reserves spare room, without waiting, for something that is kept beyond its call. Gives the
   * function that returns the room, or nothing if there is none. `onEvict` must let go of the thing:
   * it is called once `until` has passed, or when a page or a newer thing needs the room. That
   * happens in another request, so it may do no I/O.
   */
  tryKeep(
    bytes: number,
    until: number,
    now: number,
    onEvict: () => void,
  ): (() => void) | undefined {
    this.#removeLapsed(now);
    if (this.#usedOf(LARGE) + bytes > LARGE.size) return undefined;
    const kept = { bytes, until, onEvict };
    this.#kept.add(kept);
    this.#evictKept(now);
    return () => void this.#kept.delete(kept);
  }

  /** A request that the platform cancels runs no more code, and cannot release its lease. */
  #removeLapsed(now: number): void {
    for (const entry of this.#entries) {
      if (now - entry.renewedAt > MEMORY_LEASE_MS) this.remove(entry);
    }
  }

  /** The oldest goes first. */
  #evictKept(now: number): void {
    if (this.#kept.size === 0) return;
    const keptBytes = this.#kept.values().reduce((sum, { bytes }) => sum + bytes, 0);
    let excess = this.#usedOf(LARGE) + keptBytes - LARGE.size;
    for (const kept of this.#kept) {
      if (excess <= 0 && now < kept.until) continue;
      excess -= kept.bytes;
      this.#kept.delete(kept);
      kept.onEvict();
    }
  }

  #usedOf({ partOf }: Pool, except?: Entry): number {
    let used = 0;
    for (const entry of this.#entries) {
      if (entry !== except && entry !== this.#overdrawn) used += partOf(entry.heldBytes);
    }
    return used;
  }

  /** The pools that have no room for what an entry has requested. */
  #fullPools(entry: Entry): Pool[] {
    return [SMALL, LARGE].filter((pool) => {
      const needed = pool.partOf(entry.requestedBytes);
      return needed > 0 && this.#usedOf(pool, entry) + needed > pool.size;
    });
  }

  /** Of the waiting leases, the one that needs least may overdraw, since it should be done soonest. */
  #needsLeast({ requestedBytes }: Entry): boolean {
    return !this.#entries
      .values()
      .some((other) => isWaiting(other) && other.requestedBytes < requestedBytes);
  }
}
