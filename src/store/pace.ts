// The writes to origin_pace. A hop reads that table together with the blocklist, in inquiry.ts.

import { runBatch } from "./failure.ts";

/** schema.sql describes each field. */
export type Pace = {
  origin: string;
  waitUntil: number;
  waitCustomer: string | null;
  lastTurnAt: number;
};

export type TurnRequest = {
  origin: string;
  delayMs: number;
  earliest: number;
  latest: number;
  /** The caller's own earlier turn, which it could not use. */
  missed?: number;
};

const SET_WAIT = `INSERT INTO origin_pace (origin, wait_until, wait_customer) VALUES (?1, ?2, ?3)
  ON CONFLICT DO UPDATE SET
    wait_customer = iif(wait_until <= ?4 OR wait_customer = ?3, ?3, NULL),
    wait_until = max(wait_until, ?2)`;

// Turns only grow, so a time names one turn. A missed one that is still the last leaves no gap.
const FREE_TURN = "iif(last_turn_at = ?5, max(?3, ?5 + 1), max(?3, last_turn_at + ?2))";
const TAKE_TURN = `INSERT INTO origin_pace (origin, last_turn_at) VALUES (?1, ?3)
  ON CONFLICT DO UPDATE SET last_turn_at = ${FREE_TURN} WHERE ${FREE_TURN} <= ?4`;
const LAST_TURN = "SELECT last_turn_at AS at FROM origin_pace WHERE origin = ?";

/** Sets a wait for one customer, or for all if another's wait still lasts. It is safe to repeat. */
export async function setWait(
  db: D1Database,
  wait: { origin: string; until: number; customer: string },
  now: number,
): Promise<void> {
  await runBatch(db, () => [
    db.prepare(SET_WAIT).bind(wait.origin, wait.until, wait.customer, now),
  ]);
}

/** Takes the first free turn, unless that is after `latest`. Either way it gives the last turn taken. */
export async function takeTurn(
  db: D1Database,
  { origin, delayMs, earliest, latest, missed }: TurnRequest,
): Promise<{ isTaken: boolean; lastTurnAt: number }> {
  const [taken, last] = await runBatch<{ at: number }>(db, () => [
    db.prepare(TAKE_TURN).bind(origin, delayMs, earliest, latest, missed ?? null),
    db.prepare(LAST_TURN).bind(origin),
  ]);
  return { isTaken: taken!.meta.changes > 0, lastTurnAt: last!.results[0]!.at };
}
