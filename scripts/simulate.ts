// npm run simulate -- FIRST[-LAST]

import { spawnSync } from "node:child_process";
import { ROOT, VITEST } from "./lib/paths.ts";

/** A fresh runtime for each part keeps a long run's memory flat. */
const SEEDS_PER_PART = 1000;

const [, from, to = from] = /^(\d+)(?:-(\d+))?$/.exec(process.argv[2] ?? "") ?? [];
const [first, last] = [Number(from), Number(to)];
if (!(first <= last)) {
  console.error("Usage: npm run simulate -- FIRST[-LAST], such as 17 or 1-10000");
  process.exit(2);
}

for (let start = first; start <= last; start += SEEDS_PER_PART) {
  const SEEDS = `${start}-${Math.min(last, start + SEEDS_PER_PART - 1)}`;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [VITEST, "run", "--reporter=dot", "test/simulation"],
    {
      cwd: ROOT,
      env: { ...process.env, SEEDS },
      encoding: "utf8",
    },
  );
  console.log(status === 0 ? `Seeds ${SEEDS} keep every promise.` : stdout + stderr);
  if (status !== 0) process.exit(1);
}
