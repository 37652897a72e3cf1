// Bundles the scripts that run in a rendered page into src/render/scripts.json, which the Worker imports.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeIfChanged } from "./lib/write.mjs";

const FOLDER = new URL("../src/render/", import.meta.url);
const TARGET = new URL("scripts.json", FOLDER);

/**
 * @param {string} name
 * @param {string} [globalName] The variable that gets its exports.
 * @returns {Promise<string>}
 */
async function bundle(name, globalName) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`browser/${name}.ts`, FOLDER))],
    bundle: true,
    minify: true,
    format: "iife",
    globalName,
    target: "es2024",
    write: false,
  });
  return outputFiles[0].text;
}

const scripts = { prelude: await bundle("prelude"), reader: await bundle("reader", "reader") };
writeIfChanged(TARGET, `${JSON.stringify(scripts, null, 1)}\n`);
