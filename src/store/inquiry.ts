// All that a hop needs from D1, in one trip: the blocklist, the files' states and their claims.

import { hostAndParents } from "../policy/domains.ts";
import { LOOKUP_LEASE_MS, ROBOTS_KEEP_MS } from "../policy/limits.ts";
import type { FileName, FileState } from "../policy/schedule.ts";
import { GIVEN_BACK, LOST_LOOKUP, waitAfterFailureMs } from "../policy/schedule.ts";
import { fromBinding } from "./failure.ts";
import { type FileKey, keyName } from "./origin-files.ts";

export type Inquiry = {
  host: string;
  /** The files of that host whose states are wanted. */
  files: FileKey[];
  /** Claims each of them that is due, provided that this file of its origin is due. */
  claimIfDue?: FileName;
};

export type Findings = {
  /** The entries of the blocklist that cover any of the hosts. */
  blockedDomains: string[];
  /** A file without a row has no state. */
  files: Array<{ key: FileKey; state: FileState | null; isClaimed: boolean }>;
};

// The same statement books the next attempt as if this one failed at the end of its lease, so the
// wait holds even if the isolate dies. A row's leases always grow, so a lease names one claim.
// ?2 is now, ?3 the end of the lease, and ?5 the wait with a good result since ?4.
const CLAIM = `INSERT INTO origin_files (origin, file, lease_until, next_lookup_at, discard_at)
  SELECT value ->> 'origin', value ->> 'file', ?3, ?3 + (value ->> 'waitMs'), ?3 + (value ->> 'waitMs')
  FROM json_each(?1) AS wanted
  WHERE NOT EXISTS (SELECT 1 FROM blocked_domains
      WHERE domain IN (SELECT value FROM json_each(wanted.value, '$.domains')))
    AND NOT EXISTS (SELECT 1 FROM origin_files
      WHERE origin = wanted.value ->> 'origin' AND file = wanted.value ->> 'ifDue' AND next_lookup_at > ?2)
  ON CONFLICT DO UPDATE SET
    failure = iif(lease_until IS NULL OR next_lookup_at = ${GIVEN_BACK}, failure, ?6),
    lease_until = max(?3, coalesce(lease_until + 1, 0)),
    next_lookup_at = iif(fetched_at > ?4, ?3 + ?5, excluded.next_lookup_at),
    discard_at = max(discard_at, ?3 + ?5)
  WHERE next_lookup_at <= ?2
  RETURNING origin, file`;

// One statement for both tables, since D1's capacity is counted in queries.
const READ = `SELECT NULL AS domain, origin, file, rules, fetched_at AS fetchedAt, failure,
    next_lookup_at AS nextLookupAt, lease_until AS leaseUntil
  FROM json_each(?2) AS wanted
  CROSS JOIN origin_files ON origin = wanted.value ->> 'origin' AND file = wanted.value ->> 'file'
  UNION ALL
  SELECT domain, NULL, NULL, NULL, NULL, NULL, NULL, NULL
  FROM blocked_domains WHERE domain IN (SELECT value FROM json_each(?1))`;

type Row = { domain: string | null } & FileKey & FileState;

function stateIn({ rules, fetchedAt, failure, nextLookupAt, leaseUntil }: Row): FileState {
  return { rules, fetchedAt, failure, nextLookupAt, leaseUntil };
}

function claimStatements(db: D1Database, inquiries: Inquiry[], now: number): D1PreparedStatement[] {
  const wanted = inquiries.flatMap(({ host, files, claimIfDue }) =>
    (claimIfDue ? files : []).map((key) => ({
      ...key,
      ifDue: claimIfDue,
      domains: hostAndParents(host),
      waitMs: waitAfterFailureMs(key.file, false),
    })),
  );
  if (wanted.length === 0) return [];
  const statement = db
    .prepare(CLAIM)
    .bind(
      JSON.stringify(wanted),
      now,
      now + LOOKUP_LEASE_MS,
      now - ROBOTS_KEEP_MS,
      waitAfterFailureMs("robots.txt", true),
      LOST_LOOKUP,
    );
  return [statement];
}

/** Never read from a replica, so that a block holds from the next hop. */
export function inquire(db: D1Database, inquiries: Inquiry[], now: number): Promise<Findings> {
  const domains = new Set(inquiries.flatMap(({ host }) => hostAndParents(host)));
  const byName = new Map(inquiries.flatMap(({ files }) => files.map((key) => [keyName(key), key])));
  const keys = [...byName.values()];

  return fromBinding("database (DB)", async () => {
    const read = db.prepare(READ).bind(JSON.stringify([...domains]), JSON.stringify(keys));
    const answers = await db.batch<Row>([...claimStatements(db, inquiries, now), read]);
    const rows = answers.pop()!.results;
    const claimed = new Set(answers.pop()?.results.map(keyName));
    const states = new Map(rows.map((row) => [keyName(row), stateIn(row)]));
    return {
      blockedDomains: rows.flatMap(({ domain }) => domain ?? []),
      files: keys.map((key) => ({
        key,
        state: states.get(keyName(key)) ?? null,
        isClaimed: claimed.has(keyName(key)),
      })),
    };
  });
}
