// npm run bench:typing: what a key costs on the owners' pages, from the press to the next frame.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startBrowser } from "../browser/launch.ts";
import { fetcherWorker, startRuntime } from "../support/runtime.ts";

const KEYS = 41;
const folder = mkdtempSync(join(tmpdir(), "typing-"));
const worker = await startRuntime([await fetcherWorker(() => new Response(null, { status: 502 }))]);
const browser = await startBrowser("Chromium", true, folder);

const lines = (count, lineFor) => Array.from({ length: count }, (_, at) => lineFor(at)).join("\n");
const ROBOTS = `User-agent: *\n${lines(200, (at) => `Disallow: /shop/*/${at}$`)}\n#`;

const fill = (page, selector, text) =>
  page.$eval(
    selector,
    (field, value) => {
      field.value = value;
      field.dispatchEvent(new Event("input"));
    },
    text,
  );

async function tester(page, count) {
  await page.goto(`${worker.address}/robots-tester`);
  await fill(page, "#robots", ROBOTS);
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

async function keyMs(prepare, count) {
  const page = await browser.newPage();
  await page.setViewport({ width: 1280, height: 900 });
  const field = await prepare(page, count);
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
  await page.focus(field);
  const times = [];
  for (let key = 0; key < KEYS; key++) {
    const start = performance.now();
    await page.keyboard.press("a");
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    times.push(performance.now() - start);
  }
  await page.close();
  return times.toSorted((one, other) => one - other)[KEYS >> 1];
}

for (const [name, prepare, counts] of [
  ["tester", tester, [3, 200, 5000]],
  ["llms.txt", maker, [10, 50_000]],
] as const) {
  let base;
  for (const count of counts) {
    const ms = await keyMs(prepare, count);
    base ??= ms;
    console.log(`${name}, ${count} URLs: ${ms.toFixed(0)} ms a key, ${(ms / base).toFixed(1)}x`);
  }
}
await Promise.all([browser.close(), worker.stop()]);
rmSync(folder, { recursive: true });
