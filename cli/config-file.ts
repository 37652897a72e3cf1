import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { parse, patch } from "@decimalturn/toml-patch";
import { UsageError, commandLine, packageFile } from "./command.ts";

/** The part of wrangler.toml, or of one of its `[env.NAME]` tables, that the commands use. */
export type Settings = {
  name?: string;
  main?: string;
  vars?: Record<string, unknown>;
  d1_databases?: Array<{ binding: string; database_name?: string; database_id?: string }>;
  kv_namespaces?: Array<{ binding: string; id?: string }>;
  ratelimits?: Array<{ name: string }>;
  browser?: { binding: string };
  worker_loaders?: Array<{ binding: string }>;
};

type Document = Settings & { env?: Record<string, Settings> };

/** `patch` adds a table's new key last, which is below the comment that belongs to the next table. */
const ID_UNDER_NEXT_COMMENT = /^(\r?\n(?:#.*\r?\n)+)((?:database_)?id = .*\r?\n)(?=\[)/gm;

/** They let a new project run locally, and `deploy` takes them for questions without an answer. */
export const PLACEHOLDER_IDENTITY = {
  BOT_NAME: "YourBot",
  BOT_INFO_URL: "https://your.example/bot",
  BOT_CONTACT: "bot@your.example",
};

/** The package's own wrangler.toml, as a project that imports the package needs it. */
export function projectTemplate(main: string): string {
  const text = readFileSync(packageFile("wrangler.toml"), "utf8");
  const own: Settings = parse(text);
  return patch(text, {
    ...own,
    main,
    vars: { ...own.vars, ...PLACEHOLDER_IDENTITY },
    // A package that was made from a deployed checkout holds that deployment's ids.
    d1_databases: [{ binding: "DB", database_name: own.name }],
    kv_namespaces: [{ binding: "CACHE" }],
  });
}

export function templateSettings(): Settings {
  return parse(projectTemplate(""));
}

/** `patch` throws on a list of tables that is new at the top level, so its headers are added first. */
function withNewLists(text: string, document: Document): string {
  const before: Document = parse(text);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const headers = Object.entries(document)
    .filter(([key, value]) => Array.isArray(value) && !(key in before))
    .flatMap(([key, tables]) => (tables as object[]).map(() => `${newline}[[${key}]]${newline}`));
  return text + headers.join("");
}

/** An operator's wrangler.toml. Edits keep its comments and layout. */
export class ConfigFile {
  readonly path: string;
  readonly environment: string | undefined;
  readonly #document: Document;
  #text: string;

  constructor(path: string, environment: string | undefined) {
    if (!existsSync(path)) {
      throw new UsageError(`There is no ${path}. \`${commandLine("init")}\` writes one.`);
    }
    this.path = path;
    this.environment = environment;
    this.#text = readFileSync(path, "utf8");
    try {
      this.#document = parse(this.#text);
    } catch (error) {
      throw new UsageError(`${path} is not valid TOML. ${(error as Error).message}`);
    }
    if (!this.#document.name) throw new UsageError(`${path} gives the Worker no name.`);
    if (environment && !this.#document.env?.[environment]) {
      throw new UsageError(`${path} has no [env.${environment}].`);
    }
  }

  get settings(): Settings {
    return this.environment ? this.#document.env![this.environment]! : this.#document;
  }

  get workerName(): string {
    return this.settings.name ?? `${this.#document.name}-${this.environment}`;
  }

  /** Saves at once, so that a later failure loses nothing. */
  edit(change: (settings: Settings) => void): void {
    change(this.settings);
    const patched = patch(withNewLists(this.#text, this.#document), this.#document);
    const text = patched.replace(ID_UNDER_NEXT_COMMENT, "$2$1");
    if (text !== this.#text) writeFileSync(this.path, text);
    this.#text = text;
  }
}
