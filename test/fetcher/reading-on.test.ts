import { expect, test } from "vitest";
import { Bot, MINUTE, block } from "../support/bot.ts";
import { line, pdfFile, pdfReply } from "../support/pdf.ts";
import { ROBOTS, html, text } from "../support/web.ts";

const MODIFIED = "Tue, 01 Dec 2026 10:00:00 GMT";
const WINDOW = { max_length: 100 };

const bookOf = (cargo) =>
  pdfFile(Array.from({ length: 8 }, (_, n) => line(`Barge ${"ABCDEFGH"[n]} carried ${cargo}.`)));

/** A site whose file answers conditional requests. A test can change its `file`, `headers` and `later`. */
function siteWithFile(bot, { headers = { etag: '"v1"' }, robots = "" } = {}) {
  const site = { headers, file: bookOf("sand"), later: {}, statuses: [] };
  const reply = (request) => {
    const instead = site.beforeAnswer?.();
    if (instead) return instead;
    const asked = new Headers(request.headers);
    const isUnchanged = site.headers.etag
      ? asked.get("if-none-match") === site.headers.etag
      : asked.get("if-modified-since") === MODIFIED;
    site.statuses.push(isUnchanged ? 304 : 200);
    if (isUnchanged) return new Response(null, { status: 304, headers: site.later });
    return pdfReply(site.file, site.headers)();
  };
  site.origin = bot.web.site({ "/book": reply, [ROBOTS]: text(robots) });
  site.read = (options, customer = "one") =>
    bot.fetch(`${site.origin}/book`, { ...WINDOW, ...options }, { customer });
  return site;
}

test.each([{ etag: '"v1"' }, { "last-modified": MODIFIED }])(
  "with %j, further windows and queries come from the kept text",
  async (headers) => {
    const site = siteWithFile(new Bot(), { headers });
    site.later = { "content-type": "text/html" };
    const first = await site.read();
    const next = await site.read({ start_index: first.next_start_index });
    const whole = await site.read({ max_length: 10_000 });
    const found = await site.read({ query: "barge G" });

    expect(site.statuses).toEqual([200, 304, 304, 304]);
    expect(next).toMatchObject({
      status: 200,
      content_type: "application/pdf",
      content_hash: first.content_hash,
      usage: { requests: 1, bytes: 0 },
    });
    expect(whole.content.startsWith(first.content + next.content)).toBe(true);
    expect(found.content).toContain("Barge G carried sand.");
  },
);

test("a text near the limit is kept too", async () => {
  const bot = new Bot();
  const source = "A barge carried sand.\n".repeat(200_000);
  const notebook = JSON.stringify({ cells: [{ cell_type: "markdown", source }], nbformat: 4 });
  const headers = { "content-type": "application/x-ipynb+json", etag: '"v1"' };
  const url = `${bot.web.site({ "/log.ipynb": text(notebook, 200, headers) })}/log.ipynb`;
  expect((await bot.fetch(url, WINDOW)).total_length).toBeGreaterThan(4_000_000);
  await bot.fetch(url, WINDOW);
  expect(bot.web.log.at(-1).headers.get("if-none-match")).toBe('"v1"');
});

test("a file that has changed is read again", async () => {
  const site = siteWithFile(new Bot());
  await site.read();
  Object.assign(site, { file: bookOf("coal"), headers: { etag: '"v2"' } });
  expect((await site.read()).content).toContain("coal");
  expect((await site.read()).content).toContain("coal");
  expect(site.statuses).toEqual([200, 200, 304]);
});

test("the text is kept for one customer, and one way of writing it", async () => {
  const site = siteWithFile(new Bot());
  await site.read();
  await site.read({}, "two");
  await site.read({ format: "text" });
  await site.read({ links: false });
  expect(site.statuses).toEqual([200, 200, 200, 200]);
});

test("the five minutes count from the download, however often the text is used", async () => {
  const bot = new Bot();
  const site = siteWithFile(bot);
  for (const minutes of [0, 3, 3]) {
    bot.advance(minutes * MINUTE);
    await site.read();
  }
  expect(site.statuses).toEqual([200, 304, 200]);
});

test.each([
  ["no-store", { headers: { etag: '"v1"', "cache-control": "private, No-Store" } }],
  ["noarchive", { headers: { etag: '"v1"', "x-robots-tag": "noindex, noarchive" } }],
  ["noarchive for us", { headers: { etag: '"v1"', "x-robots-tag": "NodionBot: noarchive" } }],
  ["use=immediate", { headers: { etag: '"v1"', "content-signal": "use=immediate" } }],
  ["use=immediate in robots.txt", { robots: "User-agent: *\nContent-Signal: use=immediate" }],
  ["no validator", { headers: {} }],
])("nothing is kept with %s", async (_name, settings) => {
  const site = siteWithFile(new Bot(), settings);
  await site.read();
  await site.read();
  expect(site.statuses).toEqual([200, 200]);
});

test("a file that came whole is not kept, and neither is a page", async () => {
  const bot = new Bot();
  const site = siteWithFile(bot);
  const origin = bot.web.site({ "/page": html("<p>Sand.".repeat(99), 200, { etag: '"v1"' }) });
  for (let n = 0; n < 2; n++) {
    await site.read({ max_length: 10_000 });
    await bot.fetch(`${origin}/page`, WINDOW);
  }
  expect(bot.web.log.filter(({ headers }) => headers.has("if-none-match"))).toEqual([]);
});

test.each([
  [{ "tdm-reservation": "1" }, "tdm_reserved"],
  [{ "content-signal": "ai-input=no" }, "content_signal"],
  [{ "x-robots-tag": "noai" }, "content_signal"],
])("a 304 with %j withholds the text, and ends its keeping", async (later, code) => {
  const site = siteWithFile(new Bot());
  await site.read();
  site.later = later;
  expect((await site.read()).error.code).toBe(code);
  await site.read();
  expect(site.statuses).toEqual([200, 304, 200]);
});

test("a 304 updates the kept headers, and leaves the others standing", async () => {
  const headers = { etag: '"v1"', "content-signal": "ai-train=no" };
  const site = siteWithFile(new Bot(), { headers });
  await site.read();
  site.later = { "cache-control": "no-store" };
  expect((await site.read()).signals).toEqual({ "ai-train": "no" });
  await site.read();
  expect(site.statuses).toEqual([200, 304, 200]);
});

test("a text whose time runs out while the site answers is not used", async () => {
  const bot = new Bot();
  const site = siteWithFile(bot);
  await site.read();
  bot.advance(4.9 * MINUTE);
  site.beforeAnswer = () => bot.advance(0.2 * MINUTE);
  expect((await site.read()).status).toBe(200);
  expect(site.statuses).toEqual([200, 304, 200]);
});

test("a site that said to wait is not asked for the whole file again", async () => {
  const bot = new Bot();
  const site = siteWithFile(bot);
  await site.read();
  site.beforeAnswer = text("Slow down", 429);
  expect((await site.read()).status).toBe(429);
  site.beforeAnswer = undefined;
  bot.advance(MINUTE);
  await site.read();
  expect(site.statuses).toEqual([200, 304]);
});

test("a block holds for a kept file", async () => {
  const site = siteWithFile(new Bot());
  await site.read();
  await block(new URL(site.origin).hostname);
  expect((await site.read()).error.code).toBe("domain_blocked");
});
