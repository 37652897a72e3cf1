import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { Database } from "./database.ts";
import { type Entry, UsageError, domainFrom, entryFrom, quoted } from "./entries.ts";
import { readList } from "./list-file.ts";
import { isPublished, newToken, recordName } from "./proof.ts";

const USAGE = `Usage: npm run blocklist -- COMMAND [--remote]

  add DOMAIN... [--reason TEXT]     block domains and their subdomains
  remove DOMAIN...                  lift blocks
  list                              show the blocklist
  import FILE [--reason TEXT]       block each domain in a list or a CSV file
  challenge DOMAIN                  issue the DNS record with which an owner proves a domain
  verify DOMAIN [--resolver IP]     check that record

Without --remote it works on the local database. --config, --env and --persist-to go to wrangler.`;

const SHOWN_DOMAINS = 10;
const WRANGLER_OPTIONS = ["config", "env", "persist-to"] as const;
const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;

function named(domains: string[]): string {
  const count = `${domains.length} ${domains.length === 1 ? "domain" : "domains"}`;
  return domains.length > 0 && domains.length <= SHOWN_DOMAINS
    ? `${count} (${domains.join(", ")})`
    : count;
}

function add(database: Database, entries: Entry[]): void {
  const added = new Set(database.add(entries));
  const known = [...new Set(entries.map(({ domain }) => domain)).difference(added)];
  console.log(`Added ${named([...added])} to ${database.name}.`);
  if (known.length > 0) console.log(`Already blocked, and left unchanged: ${named(known)}.`);
}

function remove(database: Database, domains: string[]): void {
  console.log(`Removed ${named(database.remove(domains))} from ${database.name}.`);
  const parents = database.covering(domains);
  if (parents.length > 0) console.log(`Still blocked through ${named(parents)}.`);
}

function list(database: Database): void {
  const rows = database.list();
  for (const { domain, created_at, reason } of rows)
    console.log(`${domain}\t${created_at ?? ""}\t${reason ? quoted(reason) : ""}`);
  console.error(`${rows.length} blocked in ${database.name}.`);
}

function challenge(database: Database, domain: string): void {
  const token = database.issueToken(domain, newToken());
  console.log(`Ask the owner to add this DNS record:\n\n  ${recordName(domain)}. TXT "${token}"\n`);
  console.log(`The token is stored in ${database.name}.`);
}

async function verify(
  database: Database,
  domain: string,
  resolver: string | undefined,
): Promise<void> {
  const token = database.tokenFor(domain);
  if (!token) throw new UsageError(`There is no challenge for ${domain} in ${database.name}.`);
  if (!(await isPublished(domain, token, resolver))) {
    throw new UsageError(
      `Not proven: ${recordName(domain)} has no TXT record "${token}". A new record can take hours to show.`,
    );
  }
  console.log(`Proven: ${domain} has the record. Nothing is blocked until you add it.`);
}

async function main(): Promise<void> {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: {
      remote: flag,
      local: flag,
      reason: text,
      resolver: text,
      config: text,
      env: text,
      "persist-to": text,
    },
  });
  if (values.remote && values.local) throw new UsageError("Choose --remote or --local, not both.");
  // Without the "--", npm keeps an option for itself, and the wrong database would change.
  const swallowed = ["remote", "reason"].find((name) => process.env[`npm_config_${name}`]);
  if (swallowed)
    throw new UsageError(`npm took --${swallowed} for itself. Put "--" before the command.`);

  const passedOn = WRANGLER_OPTIONS.flatMap((name) =>
    values[name] ? [`--${name}`, values[name]] : [],
  );
  const database = new Database(values.remote ?? false, passedOn);
  const [command, ...names] = positionals;
  const only = names.length === 1 ? names[0] : undefined;

  if (command === "add" && names.length > 0)
    return add(
      database,
      names.map((name) => entryFrom(name, values.reason)),
    );
  if (command === "remove" && names.length > 0) return remove(database, names.map(domainFrom));
  if (command === "list" && names.length === 0) return list(database);
  if (command === "import" && only) {
    // npm runs scripts in the project's root, wherever it was started.
    return add(
      database,
      readList(readFileSync(resolve(process.env.INIT_CWD ?? "", only)), values.reason),
    );
  }
  if (command === "challenge" && only)
    return challenge(database, entryFrom(only, undefined).domain);
  if (command === "verify" && only) return verify(database, domainFrom(only), values.resolver);
  throw new UsageError(USAGE);
}

try {
  await main();
} catch (error) {
  // Node.js gives a code to its own errors, such as a missing file or an unknown option.
  if (!(error instanceof UsageError || (error instanceof Error && "code" in error))) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
