// An operator's first day, in order, with the real wrangler against a stand-in for Cloudflare's API.

import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { addressAmong } from "../../cli/deploy/upload.ts";
import { ROOT, WRANGLER } from "../../scripts/lib/paths.ts";
import { CloudflareApi } from "../support/cloudflare-api.ts";
import { nodionbot, runNode } from "../support/commands.ts";

vi.setConfig({ testTimeout: 600_000 });

const IDENTITY = [
  "--bot-name",
  "QuayBot",
  "--info-url",
  "https://quay.example/bot",
  "--contact",
  "bot@quay.example",
];
const home = mkdtempSync(join(tmpdir(), "deploy-"));
const project = join(home, "project");
const read = (name) => readFileSync(join(project, name), "utf8");
const savedKey = () => parseEnv(read(".nodionbot/nodionbot.env")).API_KEY;
let api;

const options = (env) => ({ cwd: project, env: { ...api.environment(home), ...env } });
const run = (args, env) => nodionbot(args, options(env));
// Without --url, it would verify the workers.dev address that wrangler reports.
const deploy = (...args) => run(["deploy", "--url", api.workerUrl, ...args]);
const wrangler = (args, input) => runNode([WRANGLER, ...args], { ...options(), input });
const healthWith = async (key) =>
  (await fetch(`${api.workerUrl}/health`, { headers: { authorization: `Bearer ${key}` } })).status;

beforeAll(async () => {
  api = await new CloudflareApi().start();
  mkdirSync(join(project, "node_modules"), { recursive: true });
  symlinkSync(ROOT, join(project, "node_modules/nodionbot"), "junction");
});

afterEach(() => {
  api.failing = undefined;
  api.requests.length = 0;
});

afterAll(async () => {
  await api.stop();
  rmSync(home, { recursive: true });
});

test("deploy without a wrangler.toml points to init", async () => {
  expect(await deploy()).toEqual({ failed: true, said: expect.stringContaining("init") });
});

test("a checkout's own wrangler.toml does not make a stranger NodionBot", async () => {
  const own = readFileSync(join(ROOT, "wrangler.toml"), "utf8");
  writeFileSync(
    join(project, "copy.toml"),
    own.replace(/^BOT_NAME = .*/m, 'BOT_NAME = "NodionBot"'),
  );
  const { failed, said } = await deploy("--config", "copy.toml");
  expect([failed, api.requests]).toEqual([true, []]);
  expect(said).toContain("--bot-name");
});

test("init writes a project, and replaces no file", async () => {
  expect((await run(["init"])).failed).toBe(false);
  writeFileSync(join(project, "wrangler.toml"), `# The quay's fetcher.\n${read("wrangler.toml")}`);
  expect((await run(["init"])).said).toContain("Left wrangler.toml");
  expect(read("wrangler.toml")).toMatch(/^# The quay's fetcher/);
});

test.each([
  [[], /--bot-name[^]*--info-url[^]*--contact/],
  [[...IDENTITY, "--bot-name", "Quay Bot"], /--bot-name "Quay Bot" must be one word/],
  [[...IDENTITY, "--contact", "quay.example"], /must be an e-mail address/],
  [[...IDENTITY, "--location", "europe"], /one of weur/],
  [[...IDENTITY, "--env", "staging"], /no \[env.staging\]/],
])("deploy %j stops before it changes anything", async (args, message) => {
  const before = read("wrangler.toml");
  expect(await deploy(...args)).toEqual({ failed: true, said: expect.stringMatching(message) });
  expect([read("wrangler.toml"), api.requests]).toEqual([before, []]);
});

test("a failure names its step, and the next run goes on from there", async () => {
  api.failing = /^POST \/storage/;
  const first = await deploy(...IDENTITY, "--location", "weur");
  expect(first.failed).toBe(true);
  expect(first.said).toMatch(
    /"KV namespace" failed[^]*The stand-in refuses[^]*run this command again/,
  );

  api.failing = /^PUT .*secrets/;
  expect((await deploy()).said).toContain('"API key" failed');
  const key = savedKey();

  api.failing = undefined;
  const last = await deploy();
  expect(last).toEqual({ failed: false, said: expect.stringContaining("Verification: passed\n") });
  expect(last.said.match(/^ok /gm).length).toBeGreaterThanOrEqual(7);
  expect(last.said).not.toContain(key);
  expect(api.secrets).toEqual({ API_KEY: key });
  expect(api.databases).toMatchObject([{ name: "nodionbot", primary_location_hint: "weur" }]);
  expect(api.namespaces).toMatchObject([{ title: "nodionbot-cache" }]);
  expect(api.requests.filter((asked) => asked.endsWith("/import"))).toHaveLength(2);
});

test("the deployment has the operator's name, the clean-up, and no invocation logs or traces", async () => {
  expect(await (await fetch(`${api.workerUrl}/bot`)).text()).toMatch(/QuayBot[^]*bot@quay.example/);
  expect(api.schedules).toHaveLength(1);
  expect(api.script.metadata.observability).toMatchObject({
    logs: { invocation_logs: false },
    traces: { enabled: false },
  });
  expect(read("wrangler.toml")).toMatch(/^# The quay's fetcher[^]*# Traces record/);
  expect(statSync(join(project, ".nodionbot/nodionbot.env")).mode & 0o077).toBe(0);
});

test("a domain is blocked, and stays so when a file without ids or LOADER is deployed", async () => {
  expect((await run(["blocklist", "add", "closed.example", "--remote"])).failed).toBe(false);
  const key = savedKey();
  const older = read("wrangler.toml")
    .replace(/^(?:database_)?id = .*\n/gm, "")
    .replace('[[worker_loaders]]\nbinding = "LOADER"\n', "");
  writeFileSync(join(project, "wrangler.toml"), `\uFEFF${older.replaceAll("\n", "\r\n")}`);

  expect(await deploy()).toEqual({ failed: false, said: expect.stringContaining("added LOADER") });
  expect([api.databases.length, api.namespaces.length, api.secrets.API_KEY]).toEqual([1, 1, key]);
  // An import would take the database offline.
  expect(api.requests.filter((asked) => asked.endsWith("/import"))).toEqual([]);
  const response = await fetch(`${api.workerUrl}/v1/fetch`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ url: "www.closed.example" }),
  });
  expect((await response.json()).error.code).toBe("domain_blocked");
});

test("the key changes without a moment in which neither works", async () => {
  const [old, next] = [savedKey(), "the-next-key"];
  await wrangler(["secret", "put", "SPARE_API_KEY"], next);
  expect([await healthWith(old), await healthWith(next)]).toEqual([200, 200]);
  await wrangler(["secret", "put", "API_KEY"], next);
  await wrangler(["secret", "delete", "SPARE_API_KEY"]);
  expect([await healthWith(old), await healthWith(next)]).toEqual([401, 200]);
  expect((await run(["verify", api.workerUrl])).said).toContain("FAIL health: unauthorized");
});

test("verify names a missing table", async () => {
  await api.query("DROP TABLE origin_files");
  expect(await run(["verify", api.workerUrl], { API_KEY: "the-next-key" })).toEqual({
    failed: true,
    said: expect.stringMatching(/^FAIL health: .*origin_files.*schema\.sql/),
  });
});

test("wrangler asked no other host", () => {
  expect(api.otherHosts).toEqual([]);
});

test.each([
  [
    ["https://nodionbot.quay.workers.dev", "schedule: 17 * * * *"],
    "https://nodionbot.quay.workers.dev/",
  ],
  [["fetch.quay.example (custom domain)"], "https://fetch.quay.example/"],
  [
    ["quay.example/bot*", "fetch.quay.example/* (zone name: quay.example)"],
    "https://fetch.quay.example/",
  ],
  [["*.quay.example/*", "schedule: 17 * * * *"], undefined],
])("the address among %j is %s", (targets, address) => {
  expect(addressAmong(targets)?.href).toBe(address);
});
