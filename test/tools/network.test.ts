// What only a real connection shows: the runtime's own decompression, and a body that never ends.

import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { fetcherWorker, postFetch, startRuntime } from "../support/runtime.ts";

const PAGE = "<body><p>High water is at six.";
const INFLATING = PAGE.padEnd(50_000_000);
const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

const compressed = (encoding, body) => (response) =>
  response.writeHead(200, { "content-type": "text/html", "content-encoding": encoding }).end(body);

const REPLIES = {
  "/gzip": compressed("gzip", gzipSync(PAGE)),
  "/gzip-bomb": compressed("gzip", gzipSync(INFLATING)),
  "/br-bomb": compressed("br", brotliCompressSync(INFLATING, QUICKLY)),
  "/damaged": compressed("gzip", gzipSync(PAGE).subarray(0, 20)),
  "/stalls": (response) => response.writeHead(200, { "content-type": "text/html" }).write(PAGE),
};

let worker;

beforeAll(async () => {
  const node = ({ url }, response) => {
    const reply = REPLIES[url.slice(url.lastIndexOf("/"))];
    return reply ? reply(response) : response.writeHead(404).end();
  };
  worker = await startRuntime([await fetcherWorker({ node })]);
});

afterAll(() => worker.stop());

const SERVED = { content: "High water is at six." };

test.each([
  ["/gzip-bomb", {}, { ...SERVED, warnings: ["source_truncated"] }],
  ["/br-bomb", {}, { ...SERVED, warnings: ["source_truncated"] }],
  ["/damaged", {}, { error: { code: "fetch_failed" } }],
  ["/stalls", { timeout_ms: 1000 }, { error: { code: "timeout" } }],
])("%s gets a clear answer, and the next call is served", async (path, options, expected) => {
  expect(await postFetch(worker.address, { url: `site.example${path}`, ...options })).toMatchObject(
    expected,
  );
  expect(await postFetch(worker.address, { url: "site.example/gzip" })).toMatchObject(SERVED);
});
