// Guards a file isolate's 128 MB, which any number of the fetcher's isolates may send files to.

import { FILE_ISOLATE_HELD_BYTES, SECOND_MS } from "../policy/limits.ts";

/** One request may not resolve another's promise, so a file that waits asks again this often. */
const RETRY_MS = 20;
/** How long after its deadline a conversion may still be in the middle of a step. */
const OVERRUN_MS = 10 * SECOND_MS;

/** Nobody waits for the file's text any more: its deadline has passed, or its download failed. */
export class CallEnded extends Error {}

/** Numbers only, because a reference would keep a cancelled request's bytes alive. */
export type Lease = {
  stage: "downloading" | "waiting" | "converting";
  heldBytes: number;
  /** The most that it may come to hold. */
  maxBytes: number;
  deadline: number;
};

/** The files' own bytes share a pool. The rest of the isolate is for one conversion at a time. */
export class FileMemory {
  readonly #leases = new Set<Lease>();

  open(maxBytes: number, deadline: number): Lease {
    const lease: Lease = { stage: "downloading", heldBytes: 0, maxBytes, deadline };
    this.#leases.add(lease);
    return lease;
  }

  close(lease: Lease): void {
    this.#leases.delete(lease);
  }

  /** Waits until the file may hold so many bytes in all, or its `maxBytes` if that is less. */
  async hold(lease: Lease, bytes: number): Promise<void> {
    const heldBytes = Math.min(bytes, lease.maxBytes);
    await this.#waitFor(lease, (others) => canAllFinish([...others, { ...lease, heldBytes }]), {
      heldBytes,
    });
  }

  /** Waits until no other file is being converted. The shortest of those that wait goes first. */
  async startConverting(lease: Lease, length: number): Promise<void> {
    Object.assign(lease, { stage: "waiting", heldBytes: length, maxBytes: length });
    const goesBefore = ({ stage, heldBytes }: Lease): boolean =>
      stage === "converting" || (stage === "waiting" && heldBytes < length);
    await this.#waitFor(lease, (others) => !others.some(goesBefore), { stage: "converting" });
  }

  /** The change is made in the same turn as the test, so that two files cannot both pass it. */
  async #waitFor(
    lease: Lease,
    isPossible: (others: Lease[]) => boolean,
    change: Partial<Lease>,
  ): Promise<void> {
    while (!isPossible(this.#leasesBeside(lease))) {
      await scheduler.wait(RETRY_MS);
      if (Date.now() >= lease.deadline) throw new CallEnded();
    }
    Object.assign(lease, change);
  }

  #leasesBeside(lease: Lease): Lease[] {
    // A request that the platform cancels runs no more code, and cannot close its lease.
    for (const other of this.#leases)
      if (Date.now() > other.deadline + OVERRUN_MS) this.close(other);
    return [...this.#leases].filter((other) => other !== lease);
  }
}

/** The banker's algorithm. Without it, downloads that each hold a part could wait for each other. */
function canAllFinish(leases: Lease[]): boolean {
  const needOf = ({ maxBytes, heldBytes }: Lease): number => maxBytes - heldBytes;
  let free = leases.reduce((left, { heldBytes }) => left - heldBytes, FILE_ISOLATE_HELD_BYTES);
  for (const lease of leases.toSorted((one, other) => needOf(one) - needOf(other))) {
    if (needOf(lease) > free) return false;
    free += lease.heldBytes;
  }
  return true;
}
