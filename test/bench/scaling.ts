// Real pages as they are, and repeated three and ten times. Each size gets a new runtime.

import { readCorpus } from "../../scripts/lib/corpus.ts";
import { fetcherWorker, postFetch, startRuntime } from "../support/runtime.ts";
import { pathArgument, round, runtimeUse } from "./measure.ts";

const EVERY_NTH_PAGE = 20;
const LARGEST_PAGE_BYTES = 900_000;

const pages = [...readCorpus(pathArgument("npm run bench:scaling -- CORPUS"), EVERY_NTH_PAGE)]
  .filter(({ html }) => html.length < LARGEST_PAGE_BYTES)
  .map(({ html }) => html.toString());

async function measure(times) {
  const bodies = pages.map((page) => page.repeat(times));
  let body = "";
  const sites = ({ url }) =>
    new Response(url.endsWith("/page") ? body : "", {
      headers: { "content-type": "text/html; charset=utf-8" },
    });
  const { address, stop } = await startRuntime([await fetcherWorker(sites)]);
  const pass = async (list) => {
    const before = runtimeUse().cpuMs;
    for (const [index, next] of list.entries()) {
      body = next;
      const { error } = await postFetch(address, { url: `site${index}.example/page` });
      if (error) throw new Error(error.message);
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
