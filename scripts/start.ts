// npm start [-- --port N] [other options of wrangler dev]

import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { parseEnv } from "node:util";
import { unstable_readConfig as readConfig } from "wrangler";
import type { Outcome } from "../src/index.ts";
import { identityFrom } from "../src/policy/identity.ts";
import { startDevServer } from "./lib/dev-server.ts";
import { startLocalBrowser } from "./lib/local-browser.ts";
import { ROOT, WRANGLER } from "./lib/paths.ts";
import { LOOPBACK, freePort, listen } from "./lib/ports.ts";
import { findProgram } from "./lib/programs.ts";
import { sampleSite } from "./sample-site.ts";

const [WORKER_PORT, SITE_PORT] = [8787, 8788];

function developmentKey(): string {
  const file = join(ROOT, ".dev.vars");
  const stored = existsSync(file) ? parseEnv(readFileSync(file, "utf8")).API_KEY : undefined;
  if (stored) return stored;
  const key = `dev-${randomBytes(16).toString("hex")}`;
  appendFileSync(file, `\nAPI_KEY=${key}\n`, { mode: 0o600 });
  return key;
}

/** To the database that `wrangler dev` will use with these options. */
function applySchema(devOptions: string[]): void {
  const at = devOptions.indexOf("--persist-to");
  const state = at === -1 ? [] : devOptions.slice(at, at + 2);
  const args = ["d1", "execute", "DB", "--local", "--file", "schema.sql", ...state];
  execFileSync(process.execPath, [WRANGLER, ...args], {
    cwd: ROOT,
    stdio: ["ignore", "ignore", "inherit"],
  });
}

async function showFetch(address: string, key: string, url: string): Promise<void> {
  const response = await fetch(`${address}/v1/fetch`, {
    method: "POST",
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ url }),
  });
  const outcome: Outcome = await response.json();
  const shown = "error" in outcome ? JSON.stringify(outcome, null, 2) : outcome.content;
  console.log(`\n${url} gives HTTP ${response.status}:\n\n${shown.replace(/^(?=.)/gm, "    ")}`);
}

/** Gives the address of a stand-in for the BROWSER binding, or says why there is none. */
async function startBrowser(): Promise<string | undefined> {
  const path = findProgram("CHROMIUM");
  if (!path) {
    console.log(
      "Rendering is off: there is no Chromium. Install one, or set CHROMIUM to its path.",
    );
    return undefined;
  }
  try {
    const { address } = await startLocalBrowser(path);
    console.log(`Rendering is on, with ${path}`);
    return address;
  } catch (error) {
    console.log(`Rendering is off: ${path} did not start. ${(error as Error).message}`);
    return undefined;
  }
}

const shellQuoted = (text: string): string => `'${text.replaceAll("'", String.raw`'\''`)}'`;

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));

const args = process.argv
  .slice(2)
  .flatMap((arg) => (/^--(?:port|persist-to)=/.test(arg) ? arg.split("=") : arg));
const askedPort = args.includes("--port")
  ? Number(args.splice(args.indexOf("--port"), 2)[1])
  : undefined;
if (
  askedPort !== undefined &&
  !(askedPort > 0 && askedPort < 65_536 && (await freePort(askedPort)) === askedPort)
) {
  console.error("--port needs the number of a port that is free.");
  process.exit(2);
}

// The part before the hyphen makes a local run obey the deployed bot's rules, without passing for it.
const name = `${identityFrom(readConfig({ config: join(ROOT, "wrangler.toml") }).vars).name}-Dev`;
console.log(`Starting ${name}`);
const key = developmentKey();
applySchema(args);
const port = askedPort ?? (await freePort(WORKER_PORT));
const site = `http://${LOOPBACK}:${await listen(sampleSite(), port === SITE_PORT ? 0 : SITE_PORT)}`;
const browser = await startBrowser();
const { address, child } = await startDevServer(ROOT, port, [
  "scripts/dev-worker.ts",
  ...(browser ? ["--var", `LOCAL_BROWSER:${browser}`] : []),
  "--var",
  `BOT_NAME:${name}`,
  "--var",
  // `verify` has the Worker fetch its own sample pages.
  `LOCAL_ORIGINS:${site},http://${LOOPBACK}:${port},http://localhost:${port}`,
  ...args,
]);
child.on("exit", (code) => process.exit(code ?? 0));

await showFetch(address, key, `${site}/tides`);
await showFetch(address, key, `${site}/private/notes`);
if (browser) await showFetch(address, key, `${site}/app`);
console.log(`
Try it, with this URL or any public one:

    curl ${address}/v1/fetch -H ${shellQuoted(`Authorization: Bearer ${key}`)} -H 'Content-Type: application/json' -d '{"url": "${site}/tides"}'

Check it from outside: npm run verify -- ${address}
For site owners: ${address}/bot, whose menu leads to their tools
The log follows. Ctrl-C stops everything.
`);
createInterface(child.stdout!).on("line", (line) => console.log(line));
