// CPU time for each file in a folder, beside that of another checkout with its packages installed.

import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "../../scripts/lib/paths.ts";
import { fetcherWorker, postFetch, startRuntime } from "../support/runtime.ts";
import { pathArgument, round, runtimeUse } from "./measure.ts";

const folder = pathArgument("npm run bench:documents -- FOLDER [CHECKOUT]");
const files = readdirSync(folder).map((name) => readFileSync(join(folder, name)));

async function measure(checkout) {
  let body;
  const sites = {
    node: ({ url }, response) =>
      response
        .writeHead(200, { "content-type": "application/octet-stream" })
        .end(url.endsWith("/file") ? body : ""),
  };
  const source = `export { default } from ${JSON.stringify(resolve(checkout, "src/index.ts"))}`;
  const { address, stop } = await startRuntime([await fetcherWorker(sites, source)]);
  const pass = async (bodies) => {
    const before = runtimeUse().cpuMs;
    let whole = 0;
    for (const [index, next] of bodies.entries()) {
      body = next;
      const { warnings } = await postFetch(address, { url: `site${index}.example/file` });
      if (warnings?.length === 0) whole++;
    }
    return { whole, ms: (runtimeUse().cpuMs - before) / bodies.length };
  };
  const lines = files.map(() => "<p>One line.");
  await pass(lines);
  const [first, warm, bare] = [await pass(files), await pass(files), await pass(lines)];
  await stop();
  return {
    "read whole": `${warm.whole} of ${files.length}`,
    "CPU ms a file, new isolate": round(first.ms - bare.ms),
    "CPU ms a file, warm": round(warm.ms - bare.ms),
  };
}

const results = {};
for (const checkout of [ROOT, ...process.argv.slice(3)])
  results[checkout] = await measure(checkout);
console.table(results);
