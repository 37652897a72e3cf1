// Bundles src/files into engines/file-isolate.js: the code of a file isolate, as the loader takes it.

import { createHash } from "node:crypto";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeIfChanged } from "../lib/write.mjs";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const OUTPUT = join(ROOT, "engines");

/** @param {string[]} inputs The paths of the bundle's source files. */
function licencesOf(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const notices = [...new Set(folders)].toSorted().map((folder) => {
    const file = readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence file.`);
    const name = folder.split("node_modules/").at(-1);
    return `${name}:\n\n${readFileSync(join(ROOT, folder, file), "utf8")}`;
  });
  return ["file-isolate.js contains code from these packages.\n", ...notices].join("\n");
}

const { outputFiles, metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: ["src/files/index.ts"],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2024",
  conditions: ["workerd", "worker", "browser"],
  external: ["cloudflare:*"],
  plugins: [
    {
      name: "engines beside the main module",
      setup: (plugin) =>
        plugin.onResolve({ filter: /\.wasm$/ }, ({ path }) => ({ path, external: true })),
    },
  ],
  legalComments: "none",
  metafile: true,
  write: false,
});
const code = outputFiles[0].text;
const version = createHash("sha256")
  .update(code)
  .update(readFileSync(join(OUTPUT, ".built-from")))
  .digest("hex")
  .slice(0, 16);

writeIfChanged(
  join(OUTPUT, "file-isolate.js"),
  `export const VERSION = "${version}";
export const MAIN_MODULE = "index.js";
export const loadModules = async () => ({
  "office.wasm": (await import("./office.wasm")).default,
  "pdf.wasm": (await import("./pdf.wasm")).default,
  [MAIN_MODULE]: ${JSON.stringify(code)},
});
`,
);
writeIfChanged(
  join(OUTPUT, "file-isolate.d.ts"),
  `export const VERSION: string;
export const MAIN_MODULE: string;
export function loadModules(): Promise<WorkerLoaderWorkerCode["modules"]>;
`,
);
writeIfChanged(join(OUTPUT, "file-isolate.LICENSE.txt"), licencesOf(Object.keys(metafile.inputs)));
