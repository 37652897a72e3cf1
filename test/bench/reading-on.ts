// What a further window or query on a long PDF costs, against its first window.

import { readFileSync } from "node:fs";
import { fetcherWorker, postFetch, startRuntime } from "../support/runtime.ts";
import { pathArgument, round, runtimeUse } from "./measure.ts";

const ROUNDS = 5;
const CALLS_PER_ROUND = 4;
const QUESTION = "How much was spent on new equipment in the last year, according to the accounts?";
const WORDINGS = ["equipment", "purchases", "staff", "debt", "taxes", "risks", "leases", QUESTION];

const file = readFileSync(pathArgument("npm run bench:reading-on -- FILE.pdf"));
const headers = { "content-type": "application/pdf", etag: '"1"' };
function sites(request) {
  if (!request.url.endsWith(".pdf")) return new Response("", { status: 404 });
  const isKnown = request.headers.has("if-none-match");
  return new Response(isKnown ? null : file, { status: isKnown ? 304 : 200, headers });
}
const { address, stop } = await startRuntime([await fetcherWorker(sites)]);

async function read(url, options) {
  const result = await postFetch(address, { url, timeout_ms: 60_000, ...options });
  if (result.error) throw new Error(result.error.message);
  return result;
}

const cpuMs = {};
async function time(name, calls, url, options) {
  const before = runtimeUse().cpuMs;
  for (let call = 0; call < calls; call++) await read(url, options);
  cpuMs[name] = (cpuMs[name] ?? 0) + (runtimeUse().cpuMs - before) / calls / ROUNDS;
}

// The first call also compiles the engine.
const { total_length, next_start_index } = await read("warm.example/file.pdf");
for (let n = 0; n < ROUNDS; n++) {
  const url = `site${n}.example/file.pdf`;
  await time("first window", 1, url);
  await time("next window", CALLS_PER_ROUND, url, { start_index: next_start_index });
  await time("one query", CALLS_PER_ROUND, url, { query: QUESTION, max_length: 8000 });
  await time("eight queries", CALLS_PER_ROUND, url, { query: WORDINGS, max_length: 8000 });
}
await stop();

console.log(`${total_length} characters`);
console.table(
  Object.entries(cpuMs).map(([call, ms]) => ({
    call,
    "CPU ms": round(ms, 0),
    "against the first": round(ms / cpuMs["first window"], 3),
    "ms per million characters": round((ms * 1e6) / total_length, 0),
  })),
);
