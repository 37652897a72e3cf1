import { type FileName, type FileState, GIVEN_BACK, discardTime } from "../policy/schedule.ts";
import { fromBinding } from "./failure.ts";

export type FileKey = { origin: string; file: FileName };

/** How the claim with this lease ends. Without a result, it is given back. */
export type ClaimEnding = { key: FileKey; lease: number; result?: FileState };

const OWN_CLAIM = "origin = ? AND file = ? AND lease_until = ?";

const SETTLE = `UPDATE origin_files
  SET rules = ?, fetched_at = ?, failure = ?, next_lookup_at = ?, discard_at = ?, lease_until = NULL
  WHERE ${OWN_CLAIM}`;

// The lease stays, so that the next one is longer and a repeat of this statement cannot end it.
const GIVE_BACK = `UPDATE origin_files SET next_lookup_at = ${GIVEN_BACK} WHERE ${OWN_CLAIM}`;

const DISCARD = `DELETE FROM origin_files WHERE rowid IN
  (SELECT rowid FROM origin_files WHERE discard_at <= ? LIMIT ?)`;

/** Small enough that the calls queued behind one statement do not notice it. */
const DISCARD_ROWS_PER_QUERY = 1000;
/** Half of the queries that one invocation may make. The next run takes what is left. */
const DISCARD_MAX_QUERIES = 500;

/** Also the file's key in KV. */
export function keyName({ origin, file }: FileKey): string {
  return `${file} ${origin}`;
}

function endingStatement(db: D1Database, { key, lease, result }: ClaimEnding): D1PreparedStatement {
  const claim = [key.origin, key.file, lease];
  if (!result) return db.prepare(GIVE_BACK).bind(...claim);
  const { rules, fetchedAt, failure, nextLookupAt } = result;
  const discardAt = discardTime(key.file, result);
  return db.prepare(SETTLE).bind(rules, fetchedAt, failure, nextLookupAt, discardAt, ...claim);
}

/** Ends each claim, unless another has been made since. Gives those that it did end. */
export function endClaims(db: D1Database, endings: ClaimEnding[]): Promise<Set<ClaimEnding>> {
  return fromBinding("database (DB)", async () => {
    const answers = await db.batch(endings.map((ending) => endingStatement(db, ending)));
    return new Set(endings.filter((_ending, index) => answers[index]!.meta.changes > 0));
  });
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
