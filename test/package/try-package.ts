// npm run test:package: installs the package in an empty project, from a tarball and from git, and
// uses it as the docs say. Cloudflare's API is a stand-in on loopback.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseEnv, promisify } from "node:util";
import manifest from "../../package.json" with { type: "json" };
import { ROOT } from "../../scripts/lib/paths.ts";
import { CloudflareApi } from "../support/cloudflare-api.ts";

const TSC = join(ROOT, "node_modules/.bin/tsc");
const IDENTITY = [
  "--bot-name",
  "QuayBot",
  "--info-url",
  "https://quay.example/bot",
  "--contact",
  "bot@quay.example",
];

/** The Worker's own types are TypeScript source, and need these. The client's need none. */
const WORKER_SETTINGS = [
  "--module",
  "esnext",
  "--lib",
  "esnext",
  "--moduleResolution",
  "bundler",
  "--types",
  "@cloudflare/workers-types",
  "--allowImportingTsExtensions",
  "--skipLibCheck",
];

const clientProgram = (url, apiKey) => `
import { FetcherClient, anthropicTool, refuseUnknownUrl, toText } from "nodionbot/client";

const fetcher = new FetcherClient({ url: "${url}", apiKey: "${apiKey}" });
const urls = ["${url}/samples/page", "closed.example"];
for await (const line of fetcher.streamBatch({ urls })) console.log(toText(line));
console.log(anthropicTool().name, refuseUnknownUrl("quay.dev", ["Read quay.dev"]));

// @ts-expect-error: the types are real.
const wrong = () => fetcher.fetchPage({ url: "quay.dev", format: "docx" });
`;

async function run(command, args, options) {
  try {
    return (await promisify(execFile)(command, args, options)).stdout;
  } catch (error) {
    throw new Error(error.stdout, { cause: error });
  }
}

async function tryInstall(home, source, api) {
  const cwd = join(home, "project");
  mkdirSync(cwd, { recursive: true });
  const write = (name, content) => writeFileSync(join(cwd, name), content);
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  write("package.json", '{ "private": true, "type": "module" }');
  const types = `@cloudflare/workers-types@${manifest.devDependencies["@cloudflare/workers-types"]}`;
  await run("npm", ["install", "--loglevel=error", "--allow-git=root", source, types], { cwd });

  const options = { cwd, env: api.environment(home) };
  const nodionbot = (...args) => run(join(cwd, "node_modules/.bin/nodionbot"), args, options);
  await nodionbot("init");
  assert.match(
    await nodionbot("deploy", "--url", api.workerUrl, ...IDENTITY),
    /Verification: passed\n/,
  );
  assert.match(await nodionbot("verify", api.workerUrl), /^ok {3}file/m);
  assert.match(await nodionbot("blocklist", "add", "closed.example", "--remote"), /Added 1 domain/);
  assert.equal(JSON.parse(await nodionbot("keygen")).crv, "Ed25519");

  write(
    "client.ts",
    clientProgram(api.workerUrl, parseEnv(read(".nodionbot/nodionbot.env")).API_KEY),
  );
  await run(TSC, ["--noEmit", "client.ts"], options);
  const printed = await run(process.execPath, ["client.ts"], options);
  for (const expected of [/High water/, /domain_blocked/, /web_fetch undefined/])
    assert.match(printed, expected);

  const guide = readFileSync(join(ROOT, "docs/gateway.md"), "utf8");
  write("gateway.ts", /```ts\n(import type \{ WebFetcher[^]*?)```/.exec(guide)[1]);
  await run(TSC, ["--noEmit", ...WORKER_SETTINGS, "index.ts", "gateway.ts"], options);

  assert.match(
    read("node_modules/nodionbot/engines/pdf.LICENSE.txt"),
    /PDFium Authors[^]*Redistributions in binary form[^]*Apache License/,
  );
  assert.deepEqual(api.otherHosts, []);
  console.log(`Installed from ${source}, deployed, verified, and called with the client.`);
}

const folder = mkdtempSync(join(tmpdir(), "nodionbot-package-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
const tarball = await run("npm", ["pack", "--silent", "--pack-destination", folder], { cwd: ROOT });
const sources = {
  tarball: join(folder, tarball.trim()),
  // This one installs the last commit, not the working tree.
  git: `git+${pathToFileURL(ROOT).href}`,
};
for (const [name, source] of Object.entries(sources)) {
  const api = await new CloudflareApi().start();
  await tryInstall(join(folder, name), source, api).finally(() => api.stop());
}
