// For tests and benchmarks that run in Node.js and start workerd themselves.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { Miniflare, convertV4MiniflareOptions } from "miniflare";
import {
  unstable_getMiniflareWorkerOptions as readWorkerOptions,
  unstable_splitSqlQuery as splitSql,
} from "wrangler";
import { ROOT } from "../../scripts/lib/paths.ts";

export const API_KEY = "test-key";

const { workerOptions } = readWorkerOptions(join(ROOT, "wrangler.toml"));
const {
  compatibilityDate,
  compatibilityFlags,
  d1Databases,
  kvNamespaces,
  ratelimits,
  workerLoaders,
} = workerOptions;

/** Miniflare's options for a Worker with this source, whose imports start at the project's root. */
export async function workerFrom(source, options = {}) {
  const { outputFiles } = await build({
    stdin: { contents: source, loader: "ts", resolveDir: ROOT },
    bundle: true,
    minify: true,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*", "node:*", "@napi-rs/canvas"],
    loader: { ".wasm": "copy" },
    outdir: ROOT,
    write: false,
  });
  // The first module is the one that starts.
  const modules = outputFiles
    .map(({ path, contents }) => ({
      type: path.endsWith(".wasm") ? "CompiledWasm" : "ESModule",
      path,
      contents,
    }))
    .toSorted((one, other) => other.type.localeCompare(one.type));
  return {
    modules,
    modulesRoot: ROOT,
    compatibilityDate,
    compatibilityFlags,
    ...options,
  };
}

/** The fetcher with the bindings of wrangler.toml. `sites` answers its outbound requests. */
export function fetcherWorker(
  sites,
  source = 'export { default, WebFetcher } from "./src/index.ts"',
) {
  return workerFrom(source, {
    name: "nodionbot",
    bindings: { API_KEY },
    d1Databases,
    kvNamespaces,
    ratelimits,
    workerLoaders,
    outboundService: sites,
  });
}

/** The first Worker answers at `address`. */
export async function startRuntime(workers, options = {}) {
  const runtime = new Miniflare(
    convertV4MiniflareOptions({ cf: false, handleStructuredLogs() {}, workers, ...options }),
  );
  const address = (await runtime.ready).origin;
  let db;
  if (workers.some(({ name }) => name === "nodionbot")) {
    db = await runtime.getD1Database("DB", "nodionbot");
    await db.batch(
      splitSql(readFileSync(join(ROOT, "schema.sql"), "utf8")).map((sql) => db.prepare(sql)),
    );
  }
  return { runtime, address, db, stop: () => runtime.dispose() };
}

export async function postFetch(address, request) {
  const response = await fetch(`${address}/v1/fetch`, {
    method: "POST",
    headers: { authorization: `Bearer ${API_KEY}` },
    body: JSON.stringify(request),
  });
  return response.json();
}
