import { LOOKUP_LEASE_MS, ROBOTS_KEEP_MS } from "../policy/limits.ts";
import type { FileName, FileState } from "../policy/schedule.ts";
import { LOST_LOOKUP, discardTime, waitAfterFailureMs } from "../policy/schedule.ts";
import { fromBinding } from "./failure.ts";

export type FileKey = { origin: string; file: FileName };
export type ClaimedState = FileState & { leaseUntil: number };

const STATE = `rules, fetched_at AS fetchedAt, failure,
  next_lookup_at AS nextLookupAt, lease_until AS leaseUntil`;

const READ = `SELECT ${STATE} FROM origin_files WHERE origin = ? AND file = ?`;

// ?3 is now and ?4 the end of the lease. The booked attempt is ?6 with a good result since ?7,
// and ?5 without one.
const CLAIM = `INSERT INTO origin_files (origin, file, lease_until, next_lookup_at, discard_at)
  VALUES (?1, ?2, ?4, ?5, ?5)
  ON CONFLICT DO UPDATE SET
    failure = iif(lease_until IS NULL, failure, ?8),
    lease_until = ?4,
    next_lookup_at = iif(fetched_at > ?7, ?6, ?5),
    discard_at = max(discard_at, ?6)
  WHERE next_lookup_at <= ?3
  RETURNING ${STATE}`;

const SETTLE = `UPDATE origin_files
  SET rules = ?, fetched_at = ?, failure = ?, next_lookup_at = ?, discard_at = ?, lease_until = NULL
  WHERE origin = ? AND file = ? AND lease_until = ?
  RETURNING 1`;

const DISCARD = `DELETE FROM origin_files WHERE rowid IN
  (SELECT rowid FROM origin_files WHERE discard_at <= ? LIMIT ?)`;

/** Small enough that the calls queued behind one statement do not notice it. */
const DISCARD_ROWS_PER_QUERY = 1000;
/** Half of the queries that one invocation may make. The next run takes what is left. */
const DISCARD_MAX_QUERIES = 500;

function firstRow<Row>(db: D1Database, sql: string, values: unknown[]): Promise<Row | null> {
  return fromBinding("database (DB)", () =>
    db
      .prepare(sql)
      .bind(...values)
      .first<Row>(),
  );
}

export function readState(db: D1Database, { origin, file }: FileKey): Promise<FileState | null> {
  return firstRow(db, READ, [origin, file]);
}

/**
 * Takes the look-up if it is due, or gives null. The same statement books the next attempt as
 * if this one failed at the end of its lease, so the wait holds even if the isolate dies.
 */
export function claimLookup(
  db: D1Database,
  { origin, file }: FileKey,
  now: number,
): Promise<ClaimedState | null> {
  const leaseUntil = now + LOOKUP_LEASE_MS;
  return firstRow(db, CLAIM, [
    origin,
    file,
    now,
    leaseUntil,
    leaseUntil + waitAfterFailureMs(file, false),
    leaseUntil + waitAfterFailureMs(file, true),
    now - ROBOTS_KEEP_MS,
    LOST_LOOKUP,
  ]);
}

/** Stores a look-up's result, unless another claim has been made since. Says whether it did. */
export async function settleLookup(
  db: D1Database,
  { origin, file }: FileKey,
  claim: ClaimedState,
  state: FileState,
): Promise<boolean> {
  const { rules, fetchedAt, failure, nextLookupAt } = state;
  const changes = [rules, fetchedAt, failure, nextLookupAt, discardTime(file, state)];
  return (await firstRow(db, SETTLE, [...changes, origin, file, claim.leaseUntil])) !== null;
}

/** Removes the rows that can no longer matter, and says how many. */
export async function discardSpentRows(db: D1Database, now: number): Promise<number> {
  let removed = 0;
  for (let query = 0; query < DISCARD_MAX_QUERIES; query++) {
    const { meta } = await db.prepare(DISCARD).bind(now, DISCARD_ROWS_PER_QUERY).run();
    removed += meta.changes;
    if (meta.changes < DISCARD_ROWS_PER_QUERY) break;
  }
  return removed;
}
