import { type FileName, type FileState, GIVEN_BACK, discardTime } from "../policy/schedule.ts";
import { Unavailable } from "../env.ts";
import { runBatch } from "./failure.ts";

export type FileKey = { origin: string; file: FileName };

/** How the claim with this lease ends. Without a result it is given back, perhaps with a note. */
export type ClaimEnding = { key: FileKey; lease: number; result?: FileState; note?: string };

const OWN_CLAIM = "origin = ? AND file = ? AND lease_until = ?";

const SETTLE = `UPDATE origin_files
  SET rules = coalesce(?, rules), fetched_at = ?, failure = ?, next_lookup_at = ?, discard_at = ?,
    lease_until = NULL
  WHERE ${OWN_CLAIM}`;

// The lease stays, so that the next one is longer and a repeat of this statement cannot end it.
const GIVE_BACK = `UPDATE origin_files SET next_lookup_at = ${GIVEN_BACK}, failure = coalesce(?, failure)
  WHERE ${OWN_CLAIM}`;

const READ_RULES =
  "SELECT rules FROM origin_files WHERE origin = ? AND file = ? AND fetched_at >= ?";

/** Also the file's key in KV. */
export function keyName({ origin, file }: FileKey): string {
  return `${file} ${origin}`;
}

function endingStatement(
  db: D1Database,
  { key, lease, result, note }: ClaimEnding,
): D1PreparedStatement {
  const claim = [key.origin, key.file, lease];
  if (!result) return db.prepare(GIVE_BACK).bind(note ?? null, ...claim);
  const { fetchedAt, failure, nextLookupAt } = result;
  // A failure leaves the last good result as it is.
  const rules = failure === null ? result.rules : null;
  const discardAt = discardTime(key.file, result);
  return db.prepare(SETTLE).bind(rules, fetchedAt, failure, nextLookupAt, discardAt, ...claim);
}

/** Ends each claim, unless another has been made since. Gives those that it did end. */
export async function endClaims(db: D1Database, endings: ClaimEnding[]): Promise<Set<ClaimEnding>> {
  const answers = await runBatch(db, () => endings.map((ending) => endingStatement(db, ending)));
  return new Set(endings.filter((_ending, index) => answers[index]!.meta.changes > 0));
}

/** The rules that were fetched at this time, or later ones. */
export async function readRules(db: D1Database, key: FileKey, fetchedAt: number): Promise<string> {
  const [answer] = await runBatch<{ rules: string }>(db, () => [
    db.prepare(READ_RULES).bind(key.origin, key.file, fetchedAt),
  ]);
  const row = answer!.results[0];
  if (!row) throw new Unavailable("The fetcher could not store the site's rules. Try again later.");
  return row.rules;
}
