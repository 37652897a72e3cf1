import { type Platform, sleep } from "../platform.ts";
import { ROOM_PATIENCE_SHARE, SECOND_MS, SMALL_PAGE_BYTES } from "../policy/limits.ts";
import { SMALL_PAGE_PATIENCE_MS, STALLED_BYTES_PER_SECOND } from "../policy/limits.ts";
import { type Entry, isWaiting } from "./budget.ts";

/** No other request may wake this one, so it looks for room this often. */
const RETRY_MS = 20;
const RENEW_MS = 100;
/** Counted in renewals, because the clock jumps after another call's computing. */
const STALLED_AFTER_RENEWALS = SECOND_MS / RENEW_MS;
/** A string takes two bytes a character at most. */
export const CHAR_BYTES = 2;

export type Download = {
  readonly bytesRead: number;
  readonly isWaitingForSite: boolean;
  /** Ends the download, to free its memory. */
  giveWay(): void;
};

/** One download's part of the isolate's memory, until it is released or the signal aborts. */
export class MemoryLease {
  readonly #platform: Platform;
  readonly #timeoutMs: number;
  readonly #signal: AbortSignal | undefined;
  readonly #entry: Entry = { heldBytes: 0, requestedBytes: 0, isOverdue: false, renewedAt: 0 };
  #waitedMs = 0;
  #stopRenewing: (() => void) | undefined;
  #watched: { download: Download; bytesRead: number; idleRenewals: number } | undefined;

  /** `timeoutMs` is the time that the holder has in all, of which it spends only a part on patience. */
  constructor(platform: Platform, timeoutMs: number, signal?: AbortSignal) {
    this.#platform = platform;
    this.#timeoutMs = timeoutMs;
    this.#signal = signal;
    signal?.addEventListener("abort", () => this.release());
  }

  /** Waits until the lease covers so many bytes in all. Throws if the signal aborts first. */
  async hold(bytes: number): Promise<void> {
    const [entry, platform] = [this.#entry, this.#platform];
    this.#signal?.throwIfAborted();
    entry.requestedBytes = Math.max(entry.requestedBytes, bytes);
    if (!this.#stopRenewing) this.#renew();
    while (isWaiting(entry) && !platform.budget.tryToGrant(entry, platform.now())) {
      const since = platform.now();
      await sleep(platform, RETRY_MS);
      this.#signal?.throwIfAborted();
      this.#waitedMs += platform.now() - since;
      entry.isOverdue = this.#waitedMs >= this.#patienceMs();
    }
  }

  /** From now on the lease covers only a text of this length. It exists already, so nothing waits. */
  keepText(chars: number): void {
    this.release();
    if (chars === 0 || this.#signal?.aborted) return;
    this.#entry.heldBytes = this.#entry.requestedBytes = chars * CHAR_BYTES;
    this.#renew();
  }

  /** Has the download give way if its site stalls while an overdue lease needs the room. */
  watch(download: Download): void {
    this.#watched = { download, bytesRead: 0, idleRenewals: 0 };
  }

  release(): void {
    this.#stopRenewing?.();
    this.#stopRenewing = this.#watched = undefined;
    this.#entry.heldBytes = this.#entry.requestedBytes = 0;
    this.#platform.budget.remove(this.#entry);
  }

  #patienceMs(): number {
    const share = this.#timeoutMs * ROOM_PATIENCE_SHARE;
    const isSmall = this.#entry.requestedBytes <= SMALL_PAGE_BYTES;
    return isSmall ? Math.min(share, SMALL_PAGE_PATIENCE_MS) : share;
  }

  #renew(): void {
    this.#platform.budget.renew(this.#entry, this.#platform.now());
    this.#stopRenewing = this.#platform.setTimer(RENEW_MS, () => {
      this.#renew();
      this.#giveWayIfStalled();
    });
  }

  #giveWayIfStalled(): void {
    const watched = this.#watched;
    if (!watched) return;
    const { bytesRead, isWaitingForSite } = watched.download;
    // Our own wait, for room or for a reader, is not the site's slowness.
    if (!isWaitingForSite || bytesRead - watched.bytesRead >= STALLED_BYTES_PER_SECOND) {
      Object.assign(watched, { bytesRead, idleRenewals: 0 });
    }
    const isStalled = watched.idleRenewals++ >= STALLED_AFTER_RENEWALS;
    if (isStalled && this.#platform.budget.isInTheWay(this.#entry)) watched.download.giveWay();
  }
}
