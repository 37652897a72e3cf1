// Keeps the calls to an origin its Crawl-delay apart, across all isolates. D1 hands out turns: each
// is the time at which one call may send its first request there.

import { sleep } from "../platform.ts";
import { BLOCKLIST_FRESH_MS, TURN_GRACE_MS, TURN_WAIT_MAX_MS } from "../policy/limits.ts";
import type { Refusal } from "../policy/refusal.ts";
import { noTurn } from "../policy/site-refusals.ts";
import { takeTurn } from "../store/pace.ts";
import type { OutboundCall } from "./call.ts";
import type { Permit } from "./permit.ts";

type Turn = {
  /** The time that D1 gave. */
  at?: number;
  /** Settles when the turn has come. The requests of one URL share it. */
  arrival?: Promise<Refusal | undefined>;
  hasCome: boolean;
  isUsed: boolean;
};

/** One URL's turns: one at each origin that it reaches, whatever its redirects. */
export class Turns {
  readonly #call: OutboundCall;
  readonly #byOrigin = new Map<string, Turn>();

  constructor(call: OutboundCall) {
    this.#call = call;
  }

  isNeededFor({ url, crawlDelayMs }: Permit): boolean {
    return crawlDelayMs !== undefined && !this.#byOrigin.get(url.origin)?.isUsed;
  }

  /** Takes a turn and waits for it, or refuses if none is near enough. */
  awaitTurn({ url: { origin }, crawlDelayMs = 0 }: Permit): Promise<Refusal | undefined> {
    const turn = this.#byOrigin.get(origin) ?? { hasCome: false, isUsed: false };
    this.#byOrigin.set(origin, turn);
    return (turn.arrival ??= this.#takeAndWait(origin, crawlDelayMs, turn));
  }

  /**
   * Whether the request may leave now. One that has waited for a connection since its turn would be
   * too close to the next call's, and must take another.
   */
  tryToUse(permit: Permit): boolean {
    if (!this.isNeededFor(permit)) return true;
    const turn = this.#byOrigin.get(permit.url.origin);
    if (!turn?.hasCome) return false;
    turn.isUsed = this.#call.platform.now() <= turn.at! + TURN_GRACE_MS;
    if (!turn.isUsed) Object.assign(turn, { arrival: undefined, hasCome: false });
    return turn.isUsed;
  }

  async #takeAndWait(origin: string, delayMs: number, turn: Turn): Promise<Refusal | undefined> {
    const { database, deadline, platform, restrictions } = this.#call;
    const now = platform.now();
    // A turn that has passed by the time that D1 answers would be of no use.
    const earliest = now + Math.min(restrictions.tripMs, TURN_WAIT_MAX_MS);
    const latest = Math.max(earliest, Math.min(now + TURN_WAIT_MAX_MS, deadline - TURN_GRACE_MS));
    const request = { origin, delayMs, earliest, latest, missed: turn.at };

    // The hop's own reading often shows that there is no turn, which spares D1 a write.
    const known = restrictions.lastTurnAt(origin);
    const { isTaken, lastTurnAt } =
      turn.at === undefined && known + delayMs > latest
        ? { isTaken: false, lastTurnAt: known }
        : await database.query((db) => takeTurn(db, request));
    if (!isTaken) return noTurn(lastTurnAt + delayMs - platform.now());

    turn.at = lastTurnAt;
    // The last check before sending must not need a trip to D1, or the turn would pass meanwhile.
    await this.#sleepUntil(turn.at - BLOCKLIST_FRESH_MS / 2);
    await restrictions.refresh(origin, BLOCKLIST_FRESH_MS / 4);
    await this.#sleepUntil(turn.at);
    turn.hasCome = true;
    return undefined;
  }

  async #sleepUntil(time: number): Promise<void> {
    const { platform } = this.#call;
    if (time > platform.now()) await sleep(platform, time - platform.now());
  }
}
