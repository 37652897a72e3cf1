import { relative } from "node:path";
import { hostAndParents } from "../../src/policy/domains.ts";
import { UsageError, commandLine, packageFile } from "../command.ts";
import type { Wrangler } from "../wrangler.ts";
import type { Entry } from "./entries.ts";

/** Under D1's 100 KB for a statement and Windows's 32 KB for a command line, after escaping. */
const VALUES_MAX_BYTES = process.platform === "win32" ? 12_000 : 80_000;

export type Row = Entry & { created_at: string | null };

/** wrangler takes no parameters, so values travel as one JSON literal with its quotes doubled. */
function literal(value: unknown): string {
  return `'${JSON.stringify(value).replaceAll("'", "''")}'`;
}

const valuesOf = (list: unknown[]): string => `(SELECT value FROM json_each(${literal(list)}))`;

function inChunks<T>(items: T[]): T[][] {
  const chunks: T[][] = [];
  let bytes = Infinity;
  for (const item of items) {
    const size = Buffer.byteLength(literal(item));
    if (bytes + size > VALUES_MAX_BYTES) {
      chunks.push([]);
      bytes = 0;
    }
    chunks.at(-1)!.push(item);
    bytes += size;
  }
  return chunks;
}

/** The blocklist in the local or the deployed database, through `wrangler d1 execute`. */
export class Database {
  readonly name: string;
  readonly #place: "--local" | "--remote";
  readonly #wrangler: Wrangler;

  constructor(isRemote: boolean, wrangler: Wrangler) {
    this.name = isRemote
      ? "the REMOTE database"
      : "the LOCAL database (add --remote for the deployed one)";
    this.#place = isRemote ? "--remote" : "--local";
    this.#wrangler = wrangler;
  }

  /** Returns the domains that were not there yet. */
  add(entries: Entry[]): string[] {
    return inChunks(entries.map(({ domain, reason }) => [domain, reason])).flatMap((chunk) =>
      this.#domains(`INSERT OR IGNORE INTO blocked_domains (domain, reason)
        SELECT value ->> 0, value ->> 1 FROM json_each(${literal(chunk)}) RETURNING domain`),
    );
  }

  remove(domains: string[]): string[] {
    return this.#domains(
      `DELETE FROM blocked_domains WHERE domain IN ${valuesOf(domains)} RETURNING domain`,
    );
  }

  /** The blocked names that cover any of these domains. */
  covering(domains: string[]): string[] {
    return this.#domains(
      `SELECT domain FROM blocked_domains WHERE domain IN ${valuesOf(domains.flatMap(hostAndParents))}`,
    );
  }

  list(): Row[] {
    return this.#run("SELECT domain, reason, created_at FROM blocked_domains ORDER BY domain");
  }

  /** Keeps a token that was issued before, since the owner may be publishing it right now. */
  issueToken(domain: string, token: string): string {
    const [row] = this.#run<{ token: string }>(`INSERT INTO domain_proofs (domain, token)
      VALUES (${literal(domain)} ->> '$', ${literal(token)} ->> '$')
      ON CONFLICT DO UPDATE SET token = token RETURNING token`);
    return row!.token;
  }

  tokenFor(domain: string): string | undefined {
    return this.#run<{ token: string }>(
      `SELECT token FROM domain_proofs WHERE domain IN ${valuesOf([domain])}`,
    )[0]?.token;
  }

  #domains(sql: string): string[] {
    return this.#run<Row>(sql).map(({ domain }) => domain);
  }

  #run<Result>(sql: string): Result[] {
    try {
      return this.#wrangler.query(this.#place, sql);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const apply = `d1 execute DB ${this.#place} --file ${relative(".", packageFile("schema.sql"))}`;
      const hint = error.message.includes("no such table")
        ? `\nApply schema.sql first: ${commandLine("wrangler", apply)}`
        : "";
      throw new UsageError(
        `wrangler failed on ${this.name}. The command is safe to repeat.\n${error.message}${hint}`,
      );
    }
  }
}
