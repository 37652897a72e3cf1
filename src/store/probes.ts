// For /health: the cheapest use of each binding that shows whether it works. None of them writes.

import { misconfigured } from "../env.ts";

/** A test keeps this equal to the tables of schema.sql. */
export const TABLES = ["blocked_domains", "domain_proofs", "origin_files", "origin_pace"];

/** No site's key looks like this one. */
const PROBE_KEY = "/health";

export async function probeDatabase(db: D1Database): Promise<void> {
  const { results } = await db
    .prepare("SELECT name FROM sqlite_master WHERE type = 'table'")
    .all<{ name: string }>();
  const missing = TABLES.filter((table) => !results.some(({ name }) => name === table));
  if (missing.length === 0) return;
  throw misconfigured(
    `The fetcher's database has no table ${missing.join(" or ")}. Apply schema.sql, as \`nodionbot deploy\` does.`,
  );
}

export async function probeCache(kv: KVNamespace): Promise<void> {
  await kv.get(PROBE_KEY);
}

export async function probeRateLimiter(limiter: RateLimit): Promise<void> {
  await limiter.limit({ key: PROBE_KEY });
}
