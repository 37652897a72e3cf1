import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { unstable_readConfig as readConfig } from "wrangler";
import { ConfigFile } from "../../cli/config-file.ts";
import { chooseIdentity } from "../../cli/deploy/identity.ts";
import { chooseRendering, completeBindings } from "../../cli/deploy/resources.ts";

const folder = mkdtempSync(join(tmpdir(), "config-"));
const path = join(folder, "wrangler.toml");
const NAME = 'name = "quay" # Kept.\n';
const INLINE = `${NAME}vars = { BOT_NAME = "OldBot", OTHER = 1 }
d1_databases = [{ binding = "DB", database_name = "old" }]
ratelimits = [
  { name = "SITE_RATE_LIMIT", namespace_id = "7", simple = { limit = 600, period = 60 } },
]
observability = { enabled = true }`;
const TABLES = `${NAME}[vars]\nOTHER = 1\n\n[[kv_namespaces]]\nbinding = "NOTES"\nid = "1"\n\n[triggers]\ncrons = []\n`;
const QUAY = {
  "bot-name": "QuayBot",
  "info-url": 'https://quay.example/bot?"\\',
  contact: "bot@quay.example",
};

function open(text, environment) {
  writeFileSync(path, text);
  return new ConfigFile(path, environment);
}

afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ["only a name", NAME],
  ["inline tables", INLINE],
  ["tables", TABLES],
  ["a byte order mark and CRLF", `\uFEFF${TABLES.replaceAll("\n", "\r\n")}`],
  ["an environment", `${TABLES}\n[env.test]\nworkers_dev = true\n`, "test"],
  ["an environment with only variables", `${TABLES}\n[env.test.vars]\nOTHER = 2\n`, "test"],
])("a file with %s gets every binding and the identity", async (_kind, text, env) => {
  const config = open(text, env);
  await chooseIdentity(config, QUAY);
  completeBindings({ config });
  const read = readConfig({ config: path, env }, { hideWarnings: true });
  expect(read.vars).toMatchObject({ BOT_NAME: "QuayBot", BOT_INFO_URL: QUAY["info-url"] });
  expect(read.d1_databases).toMatchObject([{ binding: "DB" }]);
  expect(read.kv_namespaces.at(-1)).toEqual({ binding: "CACHE" });
  expect(read.worker_loaders).toEqual([{ binding: "LOADER" }]);
  expect(read.ratelimits.map(({ simple }) => simple.limit).toSorted((a, b) => a - b)).toEqual([
    60, 600,
  ]);
  expect(readFileSync(path, "utf8")).toContain("# Kept.");
  expect(completeBindings({ config: new ConfigFile(path, env) })).toBe("complete");
});

const NODIONS = `${NAME}vars = { BOT_NAME = "NodionBot", BOT_INFO_URL = "https://nodion.com/bot", BOT_CONTACT = "team@nodion.com" }`;

test("Nodion keeps its own address and contact by typing its bot's name", async () => {
  await chooseIdentity(open(NODIONS), { "bot-name": "NodionBot" });
  expect(readFileSync(path, "utf8")).toBe(NODIONS);
});

test("another name does not inherit them", async () => {
  await expect(chooseIdentity(open(NODIONS), { "bot-name": "QuayBot" })).rejects.toThrow(
    /--info-url[^]*--contact/,
  );
});

test.each(["\n", "\r\n"])("a new id stays with its table (%j)", (newline) => {
  const lines = [
    'name = "quay"',
    "[[kv_namespaces]]",
    'binding = "CACHE"',
    "",
    "# Hourly.",
    "[triggers]",
    "",
  ];
  open(lines.join(newline)).edit(({ kv_namespaces: [cache] }) => (cache.id = "1"));
  expect(readFileSync(path, "utf8")).toBe(lines.toSpliced(3, 0, 'id = "1"').join(newline));
});

test("a file that is not TOML is named", () => {
  expect(() => open('{ "name": "quay" }')).toThrow(/wrangler.toml is not valid TOML/);
});

test.each([INLINE, TABLES])("rendering is bound by --render, until --no-render", (text) => {
  const bindingAfter = (isWanted) => {
    chooseRendering({ config: new ConfigFile(path) }, isWanted);
    return readConfig({ config: path }).browser;
  };
  writeFileSync(path, text);
  const bound = { binding: "BROWSER" };
  expect([undefined, true, undefined, false].map(bindingAfter)).toEqual([
    undefined,
    bound,
    bound,
    undefined,
  ]);
  expect(readFileSync(path, "utf8")).toContain("# Kept.");
});
