// Makes engines/ from the pinned packages, unless it is up to date. It is the package's `prepare`
// script, so it runs under whichever Node.js installs the package.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const ROOT = join(HERE, "../..");
const OUTPUT = join(ROOT, "engines");
const STAMP = join(OUTPUT, ".built-from");

const ENGINES = [
  {
    name: "pdf",
    from: "@llamaindex/liteparse-wasm",
    stem: "pkg/liteparse_wasm",
    // Its package leaves out the text of the Apache License, which binaryen's has.
    licence: "binaryen/LICENSE",
    contains: `It contains PDFium and the libraries that PDFium bundles. Portions of this software are
copyright The FreeType Project (www.freetype.org). PDFium's licence:

${readFileSync(join(HERE, "pdfium.LICENSE.txt"), "utf8")}`,
  },
  {
    name: "office",
    from: "@firecrawl/anydoc-wasm",
    stem: "anydoc_wasm",
    licence: "@firecrawl/anydoc-wasm/LICENSE",
    contains: "It contains the Rust crates that its source names.",
  },
];

/** @param {string} path */
const installed = (path) => readFileSync(join(ROOT, "node_modules", path));
/** @param {string} name */
const manifestOf = (name) => JSON.parse(installed(`${name}/package.json`).toString());

function fingerprint() {
  const packages = ["binaryen", ...ENGINES.map(({ from }) => from)];
  const scripts = ["build.mjs", "bounds.mjs", "pdfium.LICENSE.txt"].map((name) =>
    readFileSync(join(HERE, name), "utf8"),
  );
  const inputs = [...packages.map((name) => manifestOf(name).version), ...scripts];
  return createHash("sha256").update(inputs.join("\n")).digest("hex");
}

/**
 * An engine's own JavaScript holds one instance for good. Wrapped in a function, it gives each file
 * a new one, and takes the globals through which it would log a file's text or lose a trap.
 *
 * @param {string} name
 * @param {string} glue
 */
async function asFactory(name, glue) {
  const { transform } = await import("esbuild");
  const { code } = await transform(glue, { format: "cjs", define: { "import.meta.url": '""' } });
  return `export const loadModule = async () => (await import("./${name}.wasm")).default;
export function createGlue({ console, queueMicrotask, FinalizationRegistry }, adaptImports) {
const module = {};
${code}
const ownImports = __wbg_get_imports;
__wbg_get_imports = () => adaptImports(ownImports());
return module.exports;
}
`;
}

/** @param {string} name */
const factoryTypes = (name) => `export type * from "./${name}-glue.js";
export function loadModule(): Promise<WebAssembly.Module>;
export function createGlue(
  globals: object,
  adaptImports: (imports: WebAssembly.Imports) => WebAssembly.Imports,
): typeof import("./${name}-glue.js");
`;

/** @param {(typeof ENGINES)[number]} engine */
function notice({ name, from, licence, contains }) {
  const { version, license, repository } = manifestOf(from);
  return `${name}.wasm, ${name}.js and ${name}-glue.d.ts come from ${from} ${version} (${license}).
Source: ${repository.url}
Changes: the module counts its steps and checks its memory, and its JavaScript is wrapped in a function.
${contains}

${installed(licence).toString()}`;
}

async function build() {
  const { withBounds } = await import("./bounds.mjs");
  rmSync(OUTPUT, { recursive: true, force: true });
  mkdirSync(OUTPUT);
  for (const engine of ENGINES) {
    const { name, from, stem } = engine;
    const files = {
      ".wasm": withBounds(installed(`${from}/${stem}_bg.wasm`)),
      ".js": await asFactory(name, installed(`${from}/${stem}.js`).toString()),
      ".d.ts": factoryTypes(name),
      "-glue.d.ts": installed(`${from}/${stem}.d.ts`),
      ".LICENSE.txt": notice(engine),
    };
    for (const [ending, content] of Object.entries(files))
      writeFileSync(join(OUTPUT, name + ending), content);
  }
}

const wanted = fingerprint();
if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== wanted) {
  console.error("Building the document engines");
  await build();
  writeFileSync(STAMP, wanted);
}
