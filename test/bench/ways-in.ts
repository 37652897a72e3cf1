// npm run bench: what a call costs by each way in, on the same pages of a site that is already known.

import assert from "node:assert/strict";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { FetcherClient } from "../../src/client/index.ts";
import { at, bytesOf, pdfFile } from "../support/pdf.ts";
import { API_KEY, fetcherWorker, startRuntime, workerFrom } from "../support/runtime.ts";
import { lastRuntime, percentile, round, runtimeUse } from "./measure.ts";

/** The ways take turns, so that a change in the machine's load meets them all. */
const ROUNDS = 5;
const AUTHORIZATION = { authorization: `Bearer ${API_KEY}` };
const NOUNS = "tide ferry jetty anchor pilot cargo buoy lock gauge crane berth channel".split(" ");

const sentence = (n) =>
  `The ${NOUNS[n % 12]} near the ${NOUNS[(n * 5) % 11]} was logged as number ${n} by the harbour office.`;
const repeat = (count, part) => Array.from({ length: count }, (_, n) => part(n)).join("");
const section = (n) =>
  `<section class="entry"><h2>Log ${n}</h2>${repeat(5, (m) => `<p>${sentence(5 * n + m)} <a href="/log/${n}/${m}">${sentence(m)}</a></p>`)}</section>`;
const page = (sections) =>
  `<!doctype html><title>Harbour log</title><main>${repeat(sections, section)}</main>`;
const pdfPage = (n) => repeat(40, (row) => at(40, 760 - 16 * row, sentence(40 * n + row)));

const BODIES = {
  "/small": ["text/html", page(4)],
  "/large": ["text/html", page(1000)],
  "/long.pdf": [
    "application/pdf",
    bytesOf(pdfFile(Array.from({ length: 100 }, (_, n) => pdfPage(n)))),
  ],
};

const SITE = "https://harbour.example";
const CASES = [
  { name: "small page", calls: 100, request: { url: `${SITE}/small` } },
  { name: "large page", calls: 4, request: { url: `${SITE}/large`, max_length: 1_000_000 } },
  { name: "long PDF", calls: 1, request: { url: `${SITE}/long.pdf` } },
  {
    name: "excerpt",
    calls: 4,
    request: { url: `${SITE}/large`, query: "number 4321", max_length: 2000 },
  },
  {
    name: "batch of 10",
    calls: 8,
    request: { urls: Array.from({ length: 10 }, (_, n) => `https://harbour${n}.example/small`) },
  },
];

/** Every way passes this Worker, so that RPC, which needs one, pays for no more hops than the others. */
const GATEWAY = `export default { async fetch(request, env) {
  if (!request.url.endsWith("/rpc")) return env.HTTP.fetch(request);
  const asked = await request.json();
  return Response.json(await (asked.urls ? env.RPC.fetchBatch(asked) : env.RPC.fetchPage(asked)));
} }`;

function answer({ url }, response) {
  const [type, body] = BODIES[url.slice(url.lastIndexOf("/"))] ?? [];
  response.writeHead(body ? 200 : 404, { "content-type": type ?? "text/plain" }).end(body);
}

const fetcher = await fetcherWorker({ node: answer });
for (const limiter of Object.values(fetcher.ratelimits)) limiter.simple.limit = 1e9;
const gateway = await workerFrom(GATEWAY, {
  serviceBindings: { HTTP: "nodionbot", RPC: { name: "nodionbot", entrypoint: "WebFetcher" } },
});
const { address, stop } = await startRuntime([gateway, fetcher]);
const runtime = lastRuntime();

const client = new FetcherClient({ url: address, apiKey: API_KEY });
const mcp = new Client({ name: "bench", version: "1" }, { versionNegotiation: { mode: "auto" } });
await mcp.connect(
  new StreamableHTTPClientTransport(new URL("/mcp", address), {
    requestInit: { headers: AUTHORIZATION },
  }),
);

async function post(path, request) {
  const init = { method: "POST", headers: AUTHORIZATION, body: JSON.stringify(request) };
  const outcome = await (await fetch(address + path, init)).json();
  return outcome.results ?? [outcome];
}

async function callTool(request) {
  const { content } = await mcp.callTool({ name: "web_fetch", arguments: request });
  return { content: content[1]?.text };
}

/** Each gives the call's results. MCP has no batch, so it makes that many calls at once. */
const WAYS = {
  HTTP: (request) => post(request.urls ? "/v1/fetch/batch" : "/v1/fetch", request),
  MCP: (request) => Promise.all((request.urls?.map((url) => ({ url })) ?? [request]).map(callTool)),
  RPC: (request) => post("/rpc", request),
  client: async (request) =>
    request.urls ? Array.fromAsync(client.streamBatch(request)) : [await client.fetchPage(request)],
};

/** Of workerd, and of this process, which is both the caller and the sites. */
function cpuMs() {
  const { user, system } = process.cpuUsage();
  return runtimeUse(runtime).cpuMs + (user + system) / 1000;
}

async function measure(way, { calls, request }) {
  const [cpuBefore, start] = [cpuMs(), performance.now()];
  for (let call = 0; call < calls; call++) {
    for (const result of await way(request))
      assert.match(result.content ?? JSON.stringify(result), /harbour office/);
  }
  return { cpu: (cpuMs() - cpuBefore) / calls, wall: (performance.now() - start) / calls };
}

const tables = { cpu: {}, wall: {} };
for (const one of CASES) {
  const samples = [];
  // The first round only warms up.
  for (let turn = 0; turn <= ROUNDS; turn++) {
    for (const [name, way] of Object.entries(WAYS))
      samples.push({ name, turn, ...(await measure(way, one)) });
  }
  for (const [unit, table] of Object.entries(tables)) {
    const medianOf = (way) =>
      percentile(
        samples.filter(({ name, turn }) => name === way && turn > 0).map((sample) => sample[unit]),
        0.5,
      );
    table[one.name] = Object.fromEntries(
      Object.keys(WAYS).map((way) => [way, round(medianOf(way))]),
    );
  }
}

console.log(
  Object.entries(BODIES)
    .map(([path, [, body]]) => `${path}: ${round(body.length / 1000, 0)} KB`)
    .join(", "),
);
console.log("CPU ms a call, of the fetcher and its caller together:");
console.table(tables.cpu);
console.log("Elapsed ms a call:");
console.table(tables.wall);
await mcp.close();
await stop();
