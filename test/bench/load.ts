// 100 callers make 10,000 calls over 500 origins on loopback, beside a Worker that only passes pages through.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { fetcherWorker, postFetch, startRuntime, workerFrom } from "../support/runtime.ts";
import { percentile, round, runtimeUse } from "./measure.ts";

const [CALLERS, CALLS, ORIGINS, BLOCKED_DOMAINS] = [100, 10_000, 500, 100_000];
const FURTHER_ORIGINS = 2000;
const TIME_LIMIT_MS = 10 * 60_000;
const FILLER =
  "<p>The harbour office logs each boat that passes the north jetty, with its draught.</p>".repeat(
    40,
  );

const PASS_THROUGH = `export default { async fetch(request) {
  const { url } = await request.json();
  return Response.json({ content: await (await fetch(url)).text() });
} }`;

const COUNTING_FETCHER = `import worker from "./src/index.ts";
const counts = { reads: 0, writes: 0, kvReads: 0, kvWrites: 0 };
export default { fetch(request, env, execution) {
  // Repeated, because the trace is written only once it fills a buffer.
  if (request.url.endsWith("/collect")) for (let turn = 0; turn < 50; turn++) gc();
  if (request.method === "GET") return Response.json(counts);
  const DB = { batch: (statements) => env.DB.batch(statements), prepare(sql) { counts[sql.startsWith("SELECT") ? "reads" : "writes"]++; return env.DB.prepare(sql); } };
  const CACHE = {
    get(...given) { counts.kvReads++; return env.CACHE.get(...given); },
    put(...given) { counts.kvWrites++; return env.CACHE.put(...given); },
  };
  return worker.fetch(request, { ...env, DB, CACHE }, execution);
} }`;

const robotsRequests = new Map();

function answer({ url, headers }, response) {
  if (url.endsWith("/robots.txt"))
    robotsRequests.set(headers.host, (robotsRequests.get(headers.host) ?? 0) + 1);
  const [, call] = /\/call(\d+)$/.exec(url) ?? [];
  response.writeHead(200, { "content-type": call ? "text/html" : "text/plain" });
  response.end(
    call
      ? `<h1>Answer ${call} of ${headers.host}</h1>${FILLER}`
      : "User-agent: *\nDisallow: /private/",
  );
}

/** Calls for one origin come in pairs, so that a new origin is raced for. */
async function drive(address, calls, origins, prefix) {
  const times = [];
  let next = 0;
  const before = { time: performance.now(), cpuMs: runtimeUse().cpuMs };
  const caller = async () => {
    for (let call = next++; call < calls; call = next++) {
      const host = `${prefix}${(call >> 1) % origins}.example`;
      const start = performance.now();
      const outcome = await postFetch(address, { url: `https://${host}/call${call}` });
      times.push(performance.now() - start);
      assert.ok(
        outcome.content?.includes(`Answer ${call} of ${host}`),
        `call ${call} got ${JSON.stringify(outcome).slice(0, 300)}`,
      );
    }
  };
  await Promise.all(Array.from({ length: CALLERS }, caller));
  const { cpuMs, peakMb } = runtimeUse();
  return {
    answers: times.length,
    "calls a second": round((1000 * calls) / (performance.now() - before.time), 0),
    "median ms": round(percentile(times, 0.5), 0),
    "p99 ms": round(percentile(times, 0.99), 0),
    "CPU ms a call": round((cpuMs - before.cpuMs) / calls),
    "process peak MB": round(peakMb, 0),
  };
}

/** What the fetcher's isolate still holds after a forced collection, by V8's own trace of it. */
async function liveHeapMb(address, trace) {
  trace.length = 0;
  await fetch(`${address}/collect`);
  await pause(500);
  return /-> ([\d.]+) /.exec(trace.findLast((line) => line.includes("testing")))[1];
}

setTimeout(() => assert.fail("The benchmark took too long."), TIME_LIMIT_MS).unref();

const bare = await startRuntime([
  await workerFrom(PASS_THROUGH, { outboundService: { node: answer } }),
]);
const passThrough = await drive(bare.address, CALLS, ORIGINS, "site");
await bare.stop();

const trace = [];
process.env.MINIFLARE_WORKERD_V8_FLAGS = "--expose-gc --trace-gc";
const { address, db, stop } = await startRuntime(
  [await fetcherWorker({ node: answer }, COUNTING_FETCHER)],
  {
    handleStructuredLogs: ({ message }) => message.includes("Mark-Compact") && trace.push(message),
  },
);
await db
  .prepare(
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
     INSERT INTO blocked_domains (domain) SELECT 'blocked' || i || '.example' FROM n`,
  )
  .bind(BLOCKED_DOMAINS)
  .run();
console.table({
  "pass-through": passThrough,
  nodionbot: await drive(address, CALLS, ORIGINS, "site"),
});
const counts = Object.entries(await (await fetch(address)).json());
console.log(
  "D1 and KV operations a call:",
  Object.fromEntries(counts.map(([name, count]) => [name, round(count / CALLS, 2)])),
);
assert.equal(
  (await postFetch(address, { url: `www.blocked${BLOCKED_DOMAINS}.example` })).error.code,
  "domain_blocked",
);

console.log(`Live heap after ${ORIGINS} origins: ${await liveHeapMb(address, trace)} MB`);
for (const prefix of ["second", "third"]) {
  await drive(address, 2 * FURTHER_ORIGINS, FURTHER_ORIGINS, prefix);
  console.log(
    `Live heap after ${robotsRequests.size} origins: ${await liveHeapMb(address, trace)} MB`,
  );
}
assert.deepEqual(
  [robotsRequests.size, new Set(robotsRequests.values())],
  [ORIGINS + 2 * FURTHER_ORIGINS, new Set([1])],
);
console.log(
  "Every answer was its caller's own, and every origin got exactly one request for robots.txt.",
);
await stop();
