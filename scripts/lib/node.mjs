// This file must itself run on an old Node.js, and before anything is installed.

import { spawn } from "node:child_process";
import { constants } from "node:os";
import { dirname } from "node:path";
import { condaEnvironment } from "./conda.mjs";

const [MIN_MAJOR, MIN_MINOR] = [22, 19];

/** @returns {string} The folder of a `node` that wrangler accepts. */
export function findNode() {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major > MIN_MAJOR || (major === MIN_MAJOR && minor >= MIN_MINOR))
    return dirname(process.execPath);
  const installed = condaEnvironment("node-24", ["nodejs=24"]);
  if (installed) return installed;
  console.error(
    `Install Node.js ${MIN_MAJOR}.${MIN_MINOR} or later (this is ${process.versions.node}), or micromamba to have it fetched.`,
  );
  process.exit(1);
}

/**
 * Runs a command in this process's place: it gets the signals, and gives the exit code.
 *
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} [options]
 */
export function handOver(command, args, options) {
  const child = spawn(command, args, { stdio: "inherit", ...options });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.on(signal, () => child.kill(signal));
  child.on("error", (error) => {
    console.error(`Cannot run ${command}: ${error.message}`);
    process.exit(1);
  });
  child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
}
