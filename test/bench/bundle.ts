// The upload's size, and the CPU time of the Worker's start by wrangler's own profile of it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WRANGLER } from "../../scripts/lib/paths.ts";
import { percentile, round } from "./measure.ts";

const STARTS = 5;
const folder = mkdtempSync(join(tmpdir(), "bundle-"));
const wrangler = (...args) =>
  execFileSync(process.execPath, [WRANGLER, ...args], { encoding: "utf8" });

function startUpMs() {
  const file = join(folder, "start.cpuprofile");
  wrangler("check", "startup", "--outfile", file);
  const { nodes, samples, timeDeltas } = JSON.parse(readFileSync(file, "utf8"));
  const idle = nodes.find(({ callFrame }) => callFrame.functionName === "(idle)")?.id;
  return (
    samples.reduce((sum, node, index) => (node === idle ? sum : sum + timeDeltas[index]), 0) / 1000
  );
}

console.log(/Total Upload.*/.exec(wrangler("deploy", "--dry-run", "--outdir", folder))[0]);
console.log(
  `Start-up: ${round(percentile(Array.from({ length: STARTS }, startUpMs), 0.5), 0)} ms, median of ${STARTS}`,
);
rmSync(folder, { recursive: true });
