// Real pages as they are, and repeated three and ten times. Each size gets a new runtime.

import { readCorpus } from "../../scripts/lib/corpus.ts";
import { API_KEY, fetcherWorker, postFetch, startRuntime } from "../support/runtime.ts";
import { pathArgument, round, runtimeUse } from "./measure.ts";

// Local workerd has no memory limit and collects lazily. This makes it fail well before production would.
process.env.MINIFLARE_WORKERD_V8_FLAGS = "--max-old-space-size=80 --max-semi-space-size=4";

const EVERY_NTH_PAGE = 20;
const LARGEST_PAGE_BYTES = 900_000;

const pages = [...readCorpus(pathArgument("npm run bench:scaling -- CORPUS"), EVERY_NTH_PAGE)]
  .filter(({ html }) => html.length < LARGEST_PAGE_BYTES)
  .map(({ html }) => html.toString());

const sitesServing = (currentBody) => ({
  node: ({ url }, response) =>
    response
      .writeHead(200, { "content-type": "text/html; charset=utf-8" })
      .end(url.endsWith("/page") ? currentBody() : ""),
});

async function measure(times) {
  const bodies = pages.map((page) => page.repeat(times));
  let body = "";
  const { address, stop } = await startRuntime([await fetcherWorker(sitesServing(() => body))]);
  const pass = async (list) => {
    const before = runtimeUse().cpuMs;
    for (const [index, next] of list.entries()) {
      body = next;
      const { error } = await postFetch(address, { url: `site${index}.example/page` });
      // A page that its owner withholds is rightly refused.
      if (error && !["content_signal", "tdm_reserved"].includes(error.code))
        throw new Error(error.message);
    }
    return (runtimeUse().cpuMs - before) / list.length;
  };
  const lines = pages.map(() => "<p>One line.");
  await pass(lines);
  const idleMb = runtimeUse().peakMb;
  await pass(pages);
  await pass(pages);
  const cpuMs = (await pass(bodies)) - (await pass(lines));
  const grownMb = runtimeUse().peakMb - idleMb;
  await stop();
  const meanKb = bodies.reduce((sum, { length }) => sum + length, 0) / bodies.length / 1000;
  return {
    "mean KB": round(meanKb, 0),
    "CPU ms a page": round(cpuMs),
    "peak growth MB": round(grownMb, 0),
  };
}

console.log(`${pages.length} pages`);
console.table({ "1×": await measure(1), "3×": await measure(3), "10×": await measure(10) });

async function measureBatch() {
  const body = pages.join("").slice(0, 9_000_000);
  const { address, stop } = await startRuntime([await fetcherWorker(sitesServing(() => body))]);
  const idleMb = runtimeUse().peakMb;
  const urls = Array.from({ length: 20 }, (_, index) => `site${index}.example/page`);
  const response = await fetch(`${address}/v1/fetch/batch`, {
    method: "POST",
    headers: { authorization: `Bearer ${API_KEY}` },
    body: JSON.stringify({ urls, scope: "page", max_length: 1_000_000, timeout_ms: 60_000 }),
  });
  const served = (await response.json()).results.filter(({ content }) => content).length;
  const size = `${round(body.length / 1e6)} MB`;
  console.log(
    `A batch of 20 pages of ${size}: ${served} served, peak growth ${round(runtimeUse().peakMb - idleMb, 0)} MB`,
  );
  await stop();
}

await measureBatch();
