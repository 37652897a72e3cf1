// npm run bench:typing: what a key costs on the owners' pages, with the work that it defers.
// The times are the page's CPU time in Chromium's trace, so other programs hardly change them.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startBrowser } from "../browser/launch.ts";
import { fetcherWorker, startRuntime } from "../support/runtime.ts";

const KEYS = 11;
const folder = mkdtempSync(join(tmpdir(), "typing-"));
const worker = await startRuntime([await fetcherWorker(() => new Response(null, { status: 502 }))]);
const browser = await startBrowser("Chromium", true, folder);

const lines = (count, lineFor) => Array.from({ length: count }, (_, at) => lineFor(at)).join("\n");
const ROBOTS = `User-agent: *\n${lines(200, (at) => `Disallow: /shop/*/${at}$`)}\n#`;
const SHARED_GROUP = [
  lines(150, (at) => `User-agent: Bot${at}`),
  "Disallow: /\nAllow: /public/\n\nUser-agent: *",
  lines(1845, (at) => `Disallow: /shop/${at}/`),
  "#",
].join("\n");
const LLMS = `# Shop\n## Docs\n${lines(2000, (at) => `- [Shoe ${at}](/shop/shoes/${at}): a note`)}`;

const fill = (page, selector, text) =>
  page.$eval(
    selector,
    (field, value) => {
      field.value = value;
      field.dispatchEvent(new Event("input"));
    },
    text,
  );

async function tester(page, count, file = ROBOTS) {
  await page.goto(`${worker.address}/robots-tester`);
  await fill(page, "#robots", file);
  await fill(
    page,
    "#addresses",
    lines(count, (at) => `/shop/shoes/${at}`),
  );
  return "#robots";
}

async function maker(page, count) {
  await tester(page, 1);
  await page.goto(`${worker.address}/llms-txt`);
  const sitemap = join(folder, "sitemap.xml");
  const entry = (at) => `<url><loc>https://shop.example/${at % 5}/leather-shoe-${at}</loc></url>`;
  writeFileSync(sitemap, `<urlset>${lines(count, entry)}</urlset>`);
  await (await page.$("#source-file")).uploadFile(sitemap);
  await page.waitForSelector(".section");
  return ".section .name";
}

async function checker(page) {
  await tester(page, 1);
  await page.goto(`${worker.address}/llms-txt`);
  await fill(page, "#checked", LLMS);
  return "#checked";
}

/** The CPU time of each task on the thread that handled the keys, in milliseconds. */
function taskTimes(trace) {
  const { traceEvents } = JSON.parse(new TextDecoder().decode(trace));
  const key = traceEvents.find(({ args }) => args?.data?.type === "keydown");
  return traceEvents
    .filter(({ name, pid, tid }) => name === "RunTask" && pid === key.pid && tid === key.tid)
    .map(({ tdur = 0 }) => tdur / 1000);
}

async function measure(prepare) {
  const page = await browser.newPage();
  const settle = () =>
    page.waitForFunction(() => !document.querySelector("[aria-busy=true]"), { polling: 100 });
  await page.setViewport({ width: 1280, height: 900 });
  const field = await prepare(page);
  await page.focus(field);
  await settle();
  await page.tracing.start({
    categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"],
  });
  for (let key = 0; key < KEYS; key++) {
    await page.keyboard.press("a");
    await settle();
  }
  const times = taskTimes(await page.tracing.stop());
  await page.close();
  return { perKey: times.reduce((sum, ms) => sum + ms) / KEYS, longest: Math.max(...times) };
}

for (const [name, prepare] of [
  ["tester, 3 URLs", (page) => tester(page, 3)],
  ["tester, 5,000 URLs", (page) => tester(page, 5000)],
  ["tester, 2,000 lines with 150 bots in one group", (page) => tester(page, 3, SHARED_GROUP)],
  ["llms.txt maker, 10 URLs", (page) => maker(page, 10)],
  ["llms.txt maker, 50,000 URLs", (page) => maker(page, 50_000)],
  ["llms.txt checker, 2,000 links", checker],
] as const) {
  const { perKey, longest } = await measure(prepare);
  console.log(
    `${name}: ${perKey.toFixed(0)} ms a key in all, longest task ${longest.toFixed(0)} ms`,
  );
}
await Promise.all([browser.close(), worker.stop()]);
rmSync(folder, { recursive: true });
