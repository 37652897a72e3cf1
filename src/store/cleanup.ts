// The hourly job that removes the rows which can no longer matter.

import { CRAWL_DELAY_MAX_MS } from "../policy/limits.ts";

/**
 * It reads all of origin_files, a part at a time, because an index on `discard_at` would cost each
 * look-up two more writes. A part takes milliseconds, so the calls queued behind it do not notice,
 * and a full database has few enough parts for the 1,000 queries that one invocation may make.
 */
export const ROWS_PER_PART = 25_000;

const END_OF_PART = `SELECT max(rowid) AS last
  FROM (SELECT rowid FROM origin_files WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_PER_PART})`;
const DISCARD_FILES = "DELETE FROM origin_files WHERE rowid > ? AND rowid <= ? AND discard_at <= ?";
const DISCARD_PACES = `DELETE FROM origin_pace
  WHERE wait_until <= ?1 AND last_turn_at + ${CRAWL_DELAY_MAX_MS} <= ?1`;

/** Says how many rows it removed. */
export async function discardSpentRows(db: D1Database, now: number): Promise<number> {
  let removed = (await db.prepare(DISCARD_PACES).bind(now).run()).meta.changes;
  for (let after = 0; ;) {
    const { results } = await db.prepare(END_OF_PART).bind(after).run<{ last: number | null }>();
    const { last } = results[0]!;
    if (last === null) return removed;
    removed += (await db.prepare(DISCARD_FILES).bind(after, last, now).run()).meta.changes;
    after = last;
  }
}
