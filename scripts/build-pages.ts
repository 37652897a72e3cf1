// npm run build:pages [-- --check]
// The result is committed, so that the package needs no build step in the project that installs it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, transform } from "esbuild";
import { ROOT } from "./lib/paths.ts";

const TARGET = join(ROOT, "src/site/scripts.json");
const TOOLS = ["tester", "llms-txt", "bot-key"];

async function scriptFor(tool: string): Promise<string> {
  const options = { format: "esm", target: "es2024" } as const;
  const { outputFiles } = await build({
    ...options,
    entryPoints: [join(ROOT, "src/site/browser", tool, "main.ts")],
    absWorkingDir: ROOT,
    bundle: true,
    // The suffix list is large, and no page uses the function of domains.ts that needs it.
    plugins: [
      {
        name: "unused-suffix-list",
        setup: (bundler) =>
          bundler.onResolve({ filter: /^tldts$/ }, () => ({ external: true, sideEffects: false })),
      },
    ],
    write: false,
  });
  // In one pass, the short names would also depend on code that the bundle leaves out.
  return (await transform(outputFiles[0]!.text, { ...options, minify: true })).code;
}

const scripts: Record<string, string> = { writtenBy: "npm run build:pages" };
for (const tool of TOOLS) scripts[tool] = await scriptFor(tool);
const built = `${JSON.stringify(scripts, null, 1)}\n`;

if (!process.argv.includes("--check")) {
  writeFileSync(TARGET, built);
} else if (readFileSync(TARGET, "utf8") !== built) {
  console.error("The pages' scripts are older than their source. Run: npm run build:pages");
  process.exit(1);
}
