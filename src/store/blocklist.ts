import { hostAndParents } from "../policy/domains.ts";
import { fromBinding } from "./failure.ts";

const FIND_BLOCK = `SELECT domain FROM blocked_domains
  WHERE domain IN (SELECT value FROM json_each(?)) LIMIT 1`;

/** Never cached and never read from a replica, so that a block holds from the next call. */
export async function isBlocked(db: D1Database, host: string): Promise<boolean> {
  const names = JSON.stringify(hostAndParents(host));
  const row = await fromBinding("blocklist (DB)", () => db.prepare(FIND_BLOCK).bind(names).first());
  return row !== null;
}
