// Each step finds what an earlier run made before it makes anything, and says what it did.

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { UsageError, packageFile } from "../command.ts";
import { type ConfigFile, templateSettings } from "../config-file.ts";
import { keyFileOf, saveKey, savedKeyOf } from "../saved-keys.ts";
import type { Wrangler } from "../wrangler.ts";
import { ask, canAsk } from "./prompt.ts";

export type Project = { config: ConfigFile; wrangler: Wrangler };

export const LOCATIONS = ["weur", "eeur", "wnam", "enam", "apac", "oc"];
const BINDING_LISTS = ["d1_databases", "kv_namespaces", "ratelimits", "worker_loaders"] as const;
const API_KEY_BYTES = 32;
const CREATED_NAME = /^CREATE (?:UNIQUE )?\w+ IF NOT EXISTS (\w+)/m;
const DROPPED_NAME = /^DROP \w+ IF EXISTS (\w+)/m;

type Binding = { binding: string } | { name: string };
const nameOf = (entry: Binding): string => ("binding" in entry ? entry.binding : entry.name);

export function locationProblem(location: string): string | undefined {
  return !location || LOCATIONS.includes(location) ? undefined : `one of ${LOCATIONS.join(", ")}`;
}

/** A new release can need a binding that the operator's file does not have yet. */
export function completeBindings({ config }: Project): string {
  const needed = templateSettings();
  needed.d1_databases = [{ binding: "DB", database_name: config.workerName }];
  const added: string[] = [];
  config.edit((settings) => {
    for (const list of BINDING_LISTS) {
      const present: Binding[] = settings[list] ?? [];
      const missing = (needed[list] ?? []).filter(
        (entry) => !present.map(nameOf).includes(nameOf(entry)),
      );
      if (missing.length > 0) Object.assign(settings, { [list]: [...present, ...missing] });
      added.push(...missing.map(nameOf));
    }
  });
  return added.length > 0 ? `added ${added.join(", ")} to ${config.path}` : "complete";
}

/** Without `isWanted`, the file's own choice stands. */
export function chooseRendering({ config }: Project, isWanted: boolean | undefined): string {
  config.edit((settings) => {
    if (isWanted) settings.browser = { binding: "BROWSER" };
    if (isWanted === false) delete settings.browser;
  });
  const isOn = config.settings.browser?.binding === "BROWSER";
  return isOn ? "on, with Browser Run" : "off. --render turns it on";
}

async function askLocation(): Promise<string> {
  const question = `Where is your gateway? The database goes there (${LOCATIONS.join(", ")}, or Enter for near here)`;
  return canAsk() ? ask(question, locationProblem) : "";
}

export async function provideDatabase(
  { config, wrangler }: Project,
  location: string | undefined,
): Promise<string> {
  const entry = config.settings.d1_databases!.find(({ binding }) => binding === "DB")!;
  const name = entry.database_name ?? config.workerName;
  const find = (): string | undefined =>
    wrangler
      .list<{ uuid: string; name: string }>(["d1", "list", "--json"])
      .find((one) => (entry.database_id ? one.uuid === entry.database_id : one.name === name))
      ?.uuid;

  const existing = find();
  if (!existing && entry.database_id) {
    throw new UsageError(
      `This account has no database with the id in ${config.path}. Check the account, or remove database_id to start with an empty blocklist.`,
    );
  }
  if (!existing) {
    const place = location ?? (await askLocation());
    wrangler.run(["d1", "create", name, ...(place ? ["--location", place] : [])]);
  }
  const id = existing ?? find();
  if (!id) throw new UsageError(`The new database ${name} is not listed yet.`);
  config.edit(() => (entry.database_id = id));
  if (!existing) return `made ${name}`;
  return location ? `${name} exists, and stays where it is` : `${name} exists`;
}

export function provideCache({ config, wrangler }: Project): string {
  const entry = config.settings.kv_namespaces!.find(({ binding }) => binding === "CACHE")!;
  if (entry.id) return `${entry.id} is in ${config.path}`;
  // A plain `wrangler deploy` would have given it this title.
  const title = `${config.workerName}-cache`;
  // `kv namespace create` puts the environment's name first.
  const titles = [title, ...(config.environment ? [`${config.environment}-${title}`] : [])];
  const find = (): string | undefined =>
    wrangler
      .list<{ id: string; title: string }>(["kv", "namespace", "list"])
      .find((one) => titles.includes(one.title))?.id;

  const existing = find();
  if (!existing) wrangler.run(["kv", "namespace", "create", title]);
  const id = existing ?? find();
  if (!id) throw new UsageError(`The new namespace ${title} is not listed yet.`);
  config.edit(() => (entry.id = id));
  return existing ? `${title} exists` : `made ${title}`;
}

/** The database is offline while a file runs, so one that could change nothing is not run. */
export async function applySchema({ wrangler }: Project): Promise<string> {
  const file = packageFile("schema.sql");
  const { unstable_splitSqlQuery: splitSql } = await import("wrangler");
  const rows = wrangler.query<{ name: string }>("--remote", "SELECT name FROM sqlite_master");
  const names = new Set<string | undefined>(rows.map(({ name }) => name));
  const isApplied = (statement: string): boolean => {
    const dropped = DROPPED_NAME.exec(statement)?.[1];
    return dropped ? !names.has(dropped) : names.has(CREATED_NAME.exec(statement)?.[1]);
  };
  if (splitSql(readFileSync(file, "utf8")).every(isApplied)) return "up to date";
  wrangler.run(["d1", "execute", "DB", "--remote", "--yes", "--file", file]);
  return "applied schema.sql";
}

export function provideApiKey({ config, wrangler }: Project, address: URL | undefined): string {
  const worker = config.workerName;
  const secrets = wrangler.list<{ name: string }>(["secret", "list", "--format", "json"]);
  const saved = savedKeyOf(worker);
  if (secrets.some(({ name }) => name === "API_KEY")) {
    if (saved && address) saveKey(worker, saved, address);
    return "the Worker has one, and keeps it";
  }
  const key = saved ?? randomBytes(API_KEY_BYTES).toString("hex");
  // Saved first, so that the Worker never has a key that nobody knows.
  saveKey(worker, key, address);
  wrangler.run(["secret", "put", "API_KEY"], { input: key });
  return `stored as a secret, with your copy in ${keyFileOf(worker)}`;
}
