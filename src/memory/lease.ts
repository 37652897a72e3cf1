import { ROOM_PATIENCE_SHARE, SECOND_MS, STALLED_BYTES_PER_SECOND } from "../policy/limits.ts";
import { type Platform, sleep } from "../platform.ts";
import { type Entry, type MemoryBudget, isWaiting } from "./budget.ts";

/** No other request may wake this one, so it looks for room this often. */
const RETRY_MS = 20;
const BEAT_MS = 100;
/** Counted in beats, because the clock jumps after another call's computing. */
const STALLED_AFTER_BEATS = SECOND_MS / BEAT_MS;
/** A string takes two bytes a character at most. */
const CHAR_BYTES = 2;

export type Download = { readonly bytesRead: number; readonly hasEnded: boolean; giveWay(): void };

/** One page's part of the isolate's memory, from its first byte until the call's signal aborts. */
export class MemoryLease {
  readonly #platform: Platform;
  readonly #budget: MemoryBudget;
  readonly #signal: AbortSignal;
  readonly #entry: Entry = { held: 0, wanted: 0, isOverdue: false, seenAt: 0 };
  #patienceMs: number;
  #stopBeating: (() => void) | undefined;
  #download: Download | undefined;
  #progress = { bytesRead: 0, beatsAgo: 0 };

  constructor(platform: Platform, timeoutMs: number, signal: AbortSignal) {
    this.#platform = platform;
    this.#budget = platform.budget;
    this.#signal = signal;
    this.#patienceMs = timeoutMs * ROOM_PATIENCE_SHARE;
    signal.addEventListener("abort", () => this.#release());
  }

  /** Waits until the page may hold so many bytes in all. Throws if the signal aborts first. */
  async hold(bytes: number): Promise<void> {
    const [entry, platform] = [this.#entry, this.#platform];
    this.#signal.throwIfAborted();
    entry.wanted = Math.max(entry.wanted, bytes);
    if (!this.#stopBeating) this.#beat();
    while (isWaiting(entry) && !this.#budget.tryToGrant(entry, platform.now())) {
      const since = platform.now();
      await sleep(platform, RETRY_MS);
      this.#signal.throwIfAborted();
      this.#patienceMs -= platform.now() - since;
      entry.isOverdue = this.#patienceMs <= 0;
    }
  }

  /** From now on the page holds only a text of this length. It exists already, so nothing waits. */
  keepText(chars: number): void {
    this.#release();
    if (this.#signal.aborted) return;
    this.#entry.held = this.#entry.wanted = chars * CHAR_BYTES;
    if (chars > 0) this.#beat();
  }

  /** Has the download give way if its site stalls while an overdue call needs the room. */
  watch(download: Download): void {
    this.#download = download;
    this.#progress = { bytesRead: 0, beatsAgo: 0 };
  }

  #beat(): void {
    this.#budget.renew(this.#entry, this.#platform.now());
    this.#stopBeating = this.#platform.setTimer(BEAT_MS, () => {
      this.#beat();
      this.#checkDownload();
    });
  }

  #checkDownload(): void {
    const download = this.#download;
    if (!download || download.hasEnded) return;
    const { bytesRead } = download;
    const hasMoved = bytesRead - this.#progress.bytesRead >= STALLED_BYTES_PER_SECOND;
    // Our own wait for room is not the site's slowness.
    if (hasMoved || isWaiting(this.#entry)) this.#progress = { bytesRead, beatsAgo: 0 };
    const isStalled = this.#progress.beatsAgo++ >= STALLED_AFTER_BEATS;
    if (isStalled && this.#budget.isInTheWay(this.#entry)) download.giveWay();
  }

  #release(): void {
    this.#stopBeating?.();
    this.#stopBeating = this.#download = undefined;
    this.#budget.remove(this.#entry);
  }
}
