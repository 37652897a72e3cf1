// npm run bench:render [-- PART_OF_A_NAME]
// Whether each app's main text comes out, and how soon, beside plain Puppeteer in the same Chromium.
// With a name, it also prints the Markdown.

import { createServer } from "node:http";
import { connect } from "puppeteer-core";
import { startLocalBrowser } from "../../scripts/lib/local-browser.ts";
import { LOOPBACK, listen } from "../../scripts/lib/ports.ts";
import { requireProgram } from "../../scripts/lib/programs.ts";
import { fetcherWorker, postFetch, startRuntime } from "../support/runtime.ts";
import { APPS, siteOf } from "./apps.ts";
import { percentile, round, runtimeUse } from "./measure.ts";

const ROUNDS = 5;
const chosen = process.argv[2];

let site;
function answer(request, response) {
  const found = site(new URL(request.url, "http://app").pathname);
  response.writeHead(found ? 200 : 404, { "content-type": found?.type ?? "text/plain" });
  response.end(found?.body);
}
const server = createServer(answer);
const origin = `http://${LOOPBACK}:${await listen(server)}`;

const browser = await startLocalBrowser(requireProgram("CHROMIUM"));
const options = await fetcherWorker({ node: answer });
Object.assign(options.bindings, { LOCAL_ORIGINS: origin, BOT_INFO_URL: `${origin}/bot` });
options.serviceBindings = { BROWSER: { external: { address: browser.address, http: {} } } };
options.ratelimits = structuredClone(options.ratelimits);
for (const { simple } of Object.values(options.ratelimits)) simple.limit = 1e6;
const worker = await startRuntime([options]);

async function withBot(url) {
  const [start, { cpuMs }] = [performance.now(), runtimeUse()];
  const { content = "", error } = await postFetch(worker.address, { url });
  if (error) console.error(error);
  return { ms: performance.now() - start, cpuMs: runtimeUse().cpuMs - cpuMs, content };
}

/** Connecting and closing are not timed, and neither is any conversion to Markdown. */
async function withPuppeteer(url) {
  const chromium = await connect({ browserWSEndpoint: browser.chromium.wsEndpoint() });
  const start = performance.now();
  const context = await chromium.createBrowserContext();
  const page = await context.newPage();
  await page.goto(url, { waitUntil: "networkidle0" });
  await page.content();
  const ms = performance.now() - start;
  await context.close();
  await chromium.disconnect();
  return { ms };
}

const median = (runs, field) =>
  Math.round(
    percentile(
      runs.map((run) => run[field]),
      0.5,
    ),
  );
const rows = {};
for (const app of APPS.filter(({ name }) => name.includes(chosen ?? ""))) {
  site = siteOf(app);
  const url = `${origin}/${app.fragment ?? ""}`;
  const [ours, theirs] = [[], []];
  for (let turn = 0; turn < ROUNDS; turn++) {
    ours.push(await withBot(url));
    theirs.push(await withPuppeteer(url));
  }
  if (chosen !== undefined) console.log(ours[0].content);
  rows[app.name] = {
    hasText: ours.every(({ content }) => app.phrases.every((phrase) => content.includes(phrase))),
    ms: median(ours, "ms"),
    workerCpuMs: median(ours, "cpuMs"),
    puppeteerMs: median(theirs, "ms"),
  };
}

const total = (field) => Object.values(rows).reduce((sum, row) => sum + Number(row[field]), 0);
console.table(rows);
console.log(`Main text: ${Number(total("hasText"))} of ${Object.keys(rows).length} apps`);
console.log(`Time against Puppeteer: ${round(total("ms") / total("puppeteerMs"), 2)}`);
server.close();
await worker.stop();
await browser.stop();
