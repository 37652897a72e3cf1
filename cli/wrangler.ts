import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { UsageError } from "./command.ts";

const PASSED_ON = ["config", "env", "persist-to"] as const;

type Options = Partial<Record<(typeof PASSED_ON)[number], string>>;
type Run = { input?: string; env?: Record<string, string>; showsWarnings?: boolean };

function findWrangler(): string {
  try {
    const manifest = createRequire(import.meta.url).resolve("wrangler/package.json");
    return join(manifest, "../bin/wrangler.js");
  } catch {
    throw new UsageError("wrangler is not installed. Run: npm install wrangler");
  }
}

/** The commands' only way to Cloudflare's API, with the operator's own login. */
export class Wrangler {
  readonly #options: string[];

  constructor(options: Options) {
    this.#options = PASSED_ON.flatMap((name) =>
      options[name] ? [`--${name}`, options[name]] : [],
    );
  }

  /** Returns what it printed. Its input is never a terminal, so it asks no questions. */
  run(args: string[], { input = "", env, showsWarnings }: Run = {}): string {
    const { status, stdout, stderr, error } = spawnSync(
      process.execPath,
      [findWrangler(), ...args, ...this.#options],
      {
        input,
        encoding: "utf8",
        maxBuffer: Infinity,
        env: { ...process.env, WRANGLER_HIDE_BANNER: "true", FORCE_COLOR: "0", ...env },
      },
    );
    if (status !== 0) {
      throw new UsageError(error?.message ?? stripVTControlCharacters(stdout + stderr).trim());
    }
    if (showsWarnings) process.stderr.write(stderr);
    return stdout;
  }

  /** Runs a command that prints a JSON array. */
  list<Item>(args: string[]): Item[] {
    const printed = this.run(args);
    // A notice, as about a proxy, can come before the JSON.
    return JSON.parse(printed.slice(printed.search(/^\[/m))) as Item[];
  }

  /** Never by --file: with --remote, that takes the database offline while it runs. */
  query<Row>(place: "--local" | "--remote", sql: string): Row[] {
    const args = ["d1", "execute", "DB", place, "--json", "--command", sql];
    return this.list<{ results: Row[] }>(args)[0]!.results;
  }
}
