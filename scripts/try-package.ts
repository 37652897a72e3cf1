// npm run test:package: installs the package as docs/deployment.md says, from a tarball and from git.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../package.json" with { type: "json" };
import { startDevServer } from "./lib/dev-server.ts";
import { ROOT, WRANGLER } from "./lib/paths.ts";
import { LOOPBACK, freePort, listen } from "./lib/ports.ts";
import { sampleSite } from "./sample-site.ts";

const CONSUMER_TSCONFIG = {
  compilerOptions: {
    target: "esnext",
    lib: ["esnext"],
    module: "esnext",
    moduleResolution: "bundler",
    types: ["@cloudflare/workers-types"],
    allowImportingTsExtensions: true,
    strict: true,
    skipLibCheck: true,
    noEmit: true,
  },
};

function run(folder: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, {
    cwd: folder,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
}

function example(doc: string, language: string): string {
  return new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(
    readFileSync(join(ROOT, "docs", doc), "utf8"),
  )![1]!;
}

async function tryInstall(project: string, source: string, site: string): Promise<void> {
  mkdirSync(project);
  const files = {
    "package.json": '{ "private": true, "type": "module" }',
    "wrangler.toml": example("deployment.md", "toml"),
    "index.ts": example("deployment.md", "ts"),
    "gateway.ts": example("gateway.md", "ts"),
    "tsconfig.json": JSON.stringify(CONSUMER_TSCONFIG),
    ".dev.vars": `API_KEY=trial\nLOCAL_ORIGINS=${site}\n`,
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(project, name), content);
  const types = `@cloudflare/workers-types@${manifest.devDependencies["@cloudflare/workers-types"]}`;
  run(project, "npm", "install", "--loglevel=error", "--allow-git=root", source, types);
  run(project, join(ROOT, "node_modules/.bin/tsc"));
  run(
    project,
    process.execPath,
    WRANGLER,
    "d1",
    "execute",
    "DB",
    "--local",
    "--file",
    "node_modules/nodionbot/schema.sql",
  );

  const { address, child } = await startDevServer(project, await freePort(), []);
  const post = async (path: string): Promise<string> => {
    const body = JSON.stringify({ url: site + path });
    return (
      await fetch(`${address}/v1/fetch`, {
        method: "POST",
        headers: { authorization: "Bearer trial" },
        body,
      })
    ).text();
  };
  assert.match(await post("/tides"), /# Reading a tide table/);
  assert.match(await post("/tides.pdf"), /High water is at 06:12/);
  assert.match(await post("/tides.docx"), /Low water is at 12:31/);
  assert.match(
    readFileSync(join(project, "node_modules/nodionbot/engines/pdf.LICENSE.txt"), "utf8"),
    /PDFium Authors[^]*Redistributions in binary form[^]*Apache License/,
  );
  assert.match(await post("/private/notes"), /robots_disallowed/);
  assert.match(await (await fetch(`${address}/robots-tester`)).text(), /<script type="module">/);
  child.kill();
  await once(child, "exit");
  console.log(`Installed from ${source}, and fetched a page, a PDF and a Word file.`);
}

const folder = mkdtempSync(join(tmpdir(), "nodionbot-package-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
const site = `http://${LOOPBACK}:${await listen(sampleSite().unref())}`;
const tarball = run(ROOT, "npm", "pack", "--silent", "--pack-destination", folder).trim();
await tryInstall(join(folder, "from-tarball"), join(folder, tarball), site);
// This one installs the last commit, not the working tree.
await tryInstall(join(folder, "from-git"), `git+${pathToFileURL(ROOT).href}`, site);
