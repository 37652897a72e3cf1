// The hourly job that removes the rows which can no longer matter.

import { CRAWL_DELAY_MAX_MS } from "../policy/limits.ts";

const DISCARD_PACES = `DELETE FROM origin_pace
  WHERE wait_until <= ?1 AND last_turn_at + ${CRAWL_DELAY_MAX_MS} <= ?1`;

const DISCARD_FILES = `DELETE FROM origin_files WHERE rowid IN
  (SELECT rowid FROM origin_files WHERE discard_at <= ? LIMIT ?)`;

/** Small enough that the calls queued behind one statement do not notice it. */
const DISCARD_ROWS_PER_QUERY = 1000;
/** Half of the queries that one invocation may make. The next run takes what is left. */
const DISCARD_MAX_QUERIES = 500;

/** Says how many rows it removed. */
export async function discardSpentRows(db: D1Database, now: number): Promise<number> {
  let removed = (await db.prepare(DISCARD_PACES).bind(now).run()).meta.changes;
  for (let query = 0; query < DISCARD_MAX_QUERIES; query++) {
    const { meta } = await db.prepare(DISCARD_FILES).bind(now, DISCARD_ROWS_PER_QUERY).run();
    removed += meta.changes;
    if (meta.changes < DISCARD_ROWS_PER_QUERY) break;
  }
  return removed;
}
