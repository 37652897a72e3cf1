// npm run test:mutations [-- PART_OF_A_NAME...]
// Plants one bug at a time in a copy of the project, and expects a test to fail.

import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ROOT, VITEST } from "./lib/paths.ts";
import { PLANTED_BUGS, type PlantedBug } from "./planted-bugs.ts";

const COPIED = [
  "src",
  "engines",
  "scripts",
  "test",
  "package.json",
  "schema.sql",
  "tsconfig.json",
  "vitest.config.ts",
  "wrangler.toml",
];

const copy = mkdtempSync(join(tmpdir(), "nodionbot-mutations-"));
process.on("exit", () => rmSync(copy, { recursive: true }));
for (const name of COPIED) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"));

/** The name of the first test that fails, if any does. */
function firstFailure(tests: string): string | undefined {
  const config = tests.startsWith("test/browser/") ? "test/browser/" : "";
  const args = [VITEST, "run", "--bail=1", `--config=${config}vitest.config.ts`, tests];
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: copy,
    env: { ...process.env, NO_COLOR: "1", SEEDS: "1-200" },
    encoding: "utf8",
  });
  const name = /FAIL .*?\.test\.ts > (.*)/.exec(stderr)?.[1];
  if (status !== 0 && !name) throw new Error(`The tests did not run.\n${stderr}`);
  return name;
}

function isChosen([name]: PlantedBug): boolean {
  const parts = process.argv.slice(2);
  return parts.length === 0 || parts.some((part) => name.includes(part));
}

function plantEach(bugs: PlantedBug[], tests: string): void {
  if (bugs.length === 0) return;
  if (firstFailure(tests)) throw new Error("The tests fail without a planted bug.");
  for (const [name, file, right, wrong] of bugs) {
    const path = join(copy, "src", file);
    const source = readFileSync(path, "utf8");
    if (!source.includes(right)) throw new Error(`${file} no longer has: ${right}`);
    writeFileSync(path, source.replace(right, wrong));
    const failure = firstFailure(tests);
    writeFileSync(path, source);
    console.log(failure ? `caught: ${name} (${failure})` : `MISSED: ${name}`);
    if (!failure) process.exitCode = 1;
  }
}

for (const [tests, bugs] of Object.entries(PLANTED_BUGS)) plantEach(bugs.filter(isChosen), tests);
