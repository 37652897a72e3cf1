// Runs a command with a Node.js that wrangler accepts and with the packages installed.
// This file must itself run on an old Node.js, and before anything is installed.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { findNode, handOver } from "./lib/node.mjs";

const ROOT = join(dirname(fileURLToPath(import.meta.url)), "..");
const MODULES = join(ROOT, "node_modules");
const IS_WINDOWS = process.platform === "win32";

/** @param {NodeJS.ProcessEnv} env */
function installPackages(env) {
  const stamp = join(MODULES, ".installed-from");
  const lock = createHash("sha256")
    .update(readFileSync(join(ROOT, "package-lock.json")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === lock) return;
  console.error("Installing packages");
  const { status } = spawnSync(
    "npm",
    ["ci", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"],
    {
      cwd: ROOT,
      env,
      stdio: ["ignore", 2, 2],
      shell: IS_WINDOWS,
    },
  );
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stamp, lock);
}

const [command, ...args] = process.argv.slice(2);
const env = {
  WRANGLER_SEND_METRICS: "false",
  // Local runs would otherwise ask Cloudflare for sample request metadata.
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  ...process.env,
  PATH: [findNode(), join(MODULES, ".bin"), process.env.PATH].join(delimiter),
};
installPackages(env);
// Installing runs this too, but what it builds must also follow a change to its source.
await import("./prepare.mjs");

handOver(command, args, { env, shell: IS_WINDOWS && command !== "node" });
