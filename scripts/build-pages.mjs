// Bundles the scripts of the owners' tools into src/site/scripts.json, which the Worker imports.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, transform } from "esbuild";
import { writeIfChanged } from "./lib/write.mjs";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TARGET = join(ROOT, "src/site/scripts.json");
const TOOLS = ["tester", "llms-txt", "bot-key"];

/**
 * @param {string} tool
 * @returns {Promise<string>}
 */
async function scriptFor(tool) {
  const options = { format: "esm", target: "es2024" };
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
  return (await transform(outputFiles[0].text, { ...options, minify: true })).code;
}

const scripts = {};
for (const tool of TOOLS) scripts[tool] = await scriptFor(tool);
writeIfChanged(TARGET, `${JSON.stringify(scripts, null, 1)}\n`);
