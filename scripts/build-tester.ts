// npm run build:tester [-- --check]
// The result is committed, so that the package needs no build step in the project that installs it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./lib/paths.ts";

const TARGET = join(ROOT, "src/site/tester-script.json");

const { outputFiles } = await build({
  entryPoints: [join(ROOT, "src/site/browser/main.ts")],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2023",
  write: false,
});
const built = `${JSON.stringify({ writtenBy: "npm run build:tester", script: outputFiles[0]!.text })}\n`;

if (!process.argv.includes("--check")) {
  writeFileSync(TARGET, built);
} else if (readFileSync(TARGET, "utf8") !== built) {
  console.error("The tester's script is older than its source. Run: npm run build:tester");
  process.exit(1);
}
