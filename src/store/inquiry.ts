// All that a hop needs from D1, in one trip: the blocklist, the origin's pace, and its files' states
// and claims.

import { hostAndParents } from "../policy/domains.ts";
import { LOOKUP_LEASE_MS, ROBOTS_KEEP_MS, SMALL_RULES_BYTES } from "../policy/limits.ts";
import type { FileName, FileState } from "../policy/schedule.ts";
import { GIVEN_BACK, LOST_LOOKUP, waitAfterFailureMs } from "../policy/schedule.ts";
import { runBatch } from "./failure.ts";
import { type FileKey, keyName } from "./origin-files.ts";
import type { Pace } from "./pace.ts";

export type Inquiry = {
  origin: string;
  /** The files of that origin whose states are wanted. */
  files?: FileName[];
  /** Claims each of them that is due, provided that this one is due. */
  claimIfDue?: FileName;
};

export type Findings = {
  /** When they were asked for. */
  at: number;
  /** The entries of the blocklist that cover any of the origins. */
  blockedDomains: string[];
  /** Only origins that have asked us to slow down have one. */
  paces: Pace[];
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

// The three tables are read in one statement, since D1's capacity is counted in queries. Each row
// comes as JSON, with the name of its kind.
const READ_RESTRICTIONS = `SELECT 'block' AS kind, json_quote(domain) AS json
  FROM blocked_domains WHERE domain IN (SELECT value FROM json_each(?1))
  UNION ALL
  SELECT 'pace', json_object('origin', origin, 'waitUntil', wait_until,
    'waitCustomer', wait_customer, 'lastTurnAt', last_turn_at)
  FROM origin_pace WHERE origin IN (SELECT value FROM json_each(?2))`;

const RULES_BYTES = "length(CAST(rules AS BLOB))";
const READ_WITH_FILES = `${READ_RESTRICTIONS}
  UNION ALL
  SELECT 'file', json_object('origin', origin, 'file', file,
    'rules', iif(${RULES_BYTES} > ${SMALL_RULES_BYTES}, NULL, rules), 'bytes', ${RULES_BYTES},
    'fetchedAt', fetched_at, 'failure', failure,
    'nextLookupAt', next_lookup_at, 'leaseUntil', lease_until)
  FROM json_each(?3) AS wanted
  CROSS JOIN origin_files ON origin = wanted.value ->> 'origin' AND file = wanted.value ->> 'file'`;

type Row = { kind: "block" | "pace" | "file"; json: string };
type FileRow = FileKey & FileState & { bytes: number | null };

function stateIn({
  rules,
  bytes,
  fetchedAt,
  failure,
  nextLookupAt,
  leaseUntil,
}: FileRow): FileState {
  const carried = bytes === null ? null : (rules ?? { bytes });
  return { rules: carried, fetchedAt, failure, nextLookupAt, leaseUntil };
}

function domainsOf(origin: string): string[] {
  return hostAndParents(new URL(origin).hostname);
}

function claimStatements(db: D1Database, inquiries: Inquiry[], now: number): D1PreparedStatement[] {
  const wanted = inquiries.flatMap(({ origin, files = [], claimIfDue }) =>
    (claimIfDue ? files : []).map((file) => ({
      origin,
      file,
      ifDue: claimIfDue,
      domains: domainsOf(origin),
      waitMs: waitAfterFailureMs(file, false),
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

function readStatement(db: D1Database, inquiries: Inquiry[], keys: FileKey[]): D1PreparedStatement {
  const origins = [...new Set(inquiries.map(({ origin }) => origin))];
  const restricted = [JSON.stringify(origins.flatMap(domainsOf)), JSON.stringify(origins)];
  if (keys.length === 0) return db.prepare(READ_RESTRICTIONS).bind(...restricted);
  return db.prepare(READ_WITH_FILES).bind(...restricted, JSON.stringify(keys));
}

/** Never read from a replica, so that a block holds from the next hop. */
export async function inquire(
  db: D1Database,
  inquiries: Inquiry[],
  now: number,
): Promise<Findings> {
  const asked = inquiries.flatMap(({ origin, files = [] }) =>
    files.map((file) => ({ origin, file })),
  );
  const keys = [...new Map(asked.map((key) => [keyName(key), key])).values()];
  const answers = await runBatch(db, () => [
    ...claimStatements(db, inquiries, now),
    readStatement(db, inquiries, keys),
  ]);

  const rows = answers.at(-1)!.results as Row[];
  const claimed = new Set((answers.at(-2)?.results as FileKey[] | undefined)?.map(keyName));
  const ofKind = <T>(wanted: Row["kind"]): T[] =>
    rows.filter(({ kind }) => kind === wanted).map(({ json }) => JSON.parse(json) as T);
  const states = new Map(ofKind<FileRow>("file").map((row) => [keyName(row), stateIn(row)]));
  return {
    at: now,
    blockedDomains: ofKind<string>("block"),
    paces: ofKind<Pace>("pace"),
    files: keys.map((key) => ({
      key,
      state: states.get(keyName(key)) ?? null,
      isClaimed: claimed.has(keyName(key)),
    })),
  };
}
