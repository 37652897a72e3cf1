import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import {
  type Command,
  FLAG_OPTION,
  TEXT_OPTION,
  UsageError,
  commandLine,
  quoted,
  readArguments,
} from "../command.ts";
import { Wrangler } from "../wrangler.ts";
import { Database } from "./database.ts";
import { type Entry, domainFrom, entryFrom } from "./entries.ts";
import { readList } from "./list-file.ts";
import { isPublished, newToken, recordName } from "./proof.ts";

const USAGE = `Usage: ${commandLine("blocklist", "COMMAND [--remote]")}

  add DOMAIN... [--reason TEXT]     block domains and their subdomains
  remove DOMAIN...                  lift blocks
  list                              show the blocklist
  import FILE [--reason TEXT]       block each domain in a list or a CSV file
  challenge DOMAIN                  issue the DNS record with which an owner proves a domain
  verify DOMAIN [--resolver IP]     check that record

Without --remote it works on the local database. --config, --env and --persist-to go to wrangler.`;

const SHOWN_DOMAINS = 10;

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

async function run(args: string[]): Promise<void> {
  const { positionals, values } = readArguments({
    args,
    allowPositionals: true,
    options: {
      remote: FLAG_OPTION,
      local: FLAG_OPTION,
      reason: TEXT_OPTION,
      resolver: TEXT_OPTION,
      config: TEXT_OPTION,
      env: TEXT_OPTION,
      "persist-to": TEXT_OPTION,
    },
  });
  if (values.remote && values.local) throw new UsageError("Choose --remote or --local, not both.");

  const database = new Database(values.remote ?? false, new Wrangler(values));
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

export const blocklist: Command = {
  summary: "Block domains, lift blocks, and check an owner's proof.",
  usage: USAGE,
  run,
};
