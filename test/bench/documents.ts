// CPU time for each file in a folder, beside that of other checkouts with their packages installed.

import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "../../scripts/lib/paths.ts";
import { fetcherWorker, postFetch, startRuntime } from "../support/runtime.ts";
import { lastRuntime, pathArgument, round, runtimeUse } from "./measure.ts";

const folder = pathArgument("npm run bench:documents -- FOLDER [CHECKOUT]");
const files = readdirSync(folder).map((name) => readFileSync(join(folder, name)));

let body;
const sites = {
  node: ({ url }, response) =>
    response
      .writeHead(200, { "content-type": "application/octet-stream" })
      .end(url.endsWith("/file") ? body : ""),
};

const readers = [];
for (const checkout of [ROOT, ...process.argv.slice(3)]) {
  const source = `export { default } from ${JSON.stringify(resolve(checkout, "src/index.ts"))}`;
  const runtime = await startRuntime([await fetcherWorker(sites, source)]);
  readers.push({ ...runtime, checkout, pid: lastRuntime() });
}

/** All read each file at once, so that a slow spell of the machine falls on all of them. */
async function pass(bodies) {
  const before = readers.map(({ pid }) => runtimeUse(pid).cpuMs);
  const answers = [];
  for (const [index, next] of bodies.entries()) {
    body = next;
    const request = { url: `site${index}.example/file`, timeout_ms: 60_000 };
    answers.push(await Promise.all(readers.map(({ address }) => postFetch(address, request))));
  }
  return readers.map(({ pid }, at) => ({
    whole: answers.filter((all) => all[at].warnings?.length === 0).length,
    ms: (runtimeUse(pid).cpuMs - before[at]) / bodies.length,
  }));
}

const lines = files.map(() => "<p>One line.");
await pass(lines);
const [first, warm, bare] = [await pass(files), await pass(files), await pass(lines)];
await Promise.all(readers.map(({ stop }) => stop()));

function costOf(results, at) {
  const costs = results.map(({ ms }, index) => ms - bare[index].ms);
  return `${round(costs[at])} (${round(costs[at] / costs.at(-1), 2)} times the last)`;
}

console.table(
  readers.map(({ checkout }, at) => ({
    checkout,
    "read whole": `${warm[at].whole} of ${files.length}`,
    "CPU ms a file, new isolate": costOf(first, at),
    "CPU ms a file, warm": costOf(warm, at),
  })),
);
