// What needs no browser. test/browser/render has the rest.

import { expect, test } from "vitest";
import { browserFor } from "../../src/fetcher/browser.ts";
import { RateCounter } from "../../src/store/rate-limits.ts";
import { Bot } from "../support/bot.ts";
import { html } from "../support/web.ts";

const SHELL = html('<title>App</title><div id="root"></div><script src="/app.js"></script>');
const AUTHORISED = { authorization: "Bearer test-key" };

/** A bot whose BROWSER binding gives this answer, and the requests that the binding got. */
function botWithBrowser(answer) {
  const asked = [];
  const BROWSER = { fetch: async (url, init) => (asked.push({ url, ...init }), answer()) };
  return { asked, bot: new Bot({ BROWSER, BOT_INFO_URL: "https://bot.example/bot" }) };
}
const busy = () => new Response("Too many browsers", { status: 429 });

test("without the binding, a shell is flagged and always is refused with the reason", async () => {
  const bot = new Bot();
  expect((await bot.fetchReply(SHELL)).warnings).toEqual(["needs_javascript"]);
  const refusal = { code: "invalid_request", message: expect.stringContaining("BROWSER") };
  expect((await bot.fetchReply(SHELL, { render: "always" })).error).toMatchObject(refusal);
  expect((await bot.batch(["a.example"], { render: "always" })).error).toMatchObject(refusal);
});

test.each([
  ["busy", busy, "Browser Run answered 429 when asked to start a browser."],
  ["gone", () => Promise.reject(new Error("No route")), "No browser started: Error: No route"],
])("a browser that is %s gives the page as it came, and a log line", async (_, answer, cause) => {
  const { bot } = botWithBrowser(answer);
  const { title, warnings, usage } = await bot.fetchReply(SHELL);
  expect([title, warnings, usage.render_ms]).toEqual(["App", ["needs_javascript"], undefined]);
  const failures = bot.logs.map(JSON.parse).filter(({ event }) => event === "render_failed");
  expect(failures).toMatchObject([{ cause }]);
});

test("a launch allows no domain, and ends by itself", async () => {
  const { bot, asked } = botWithBrowser(busy);
  await bot.fetchReply(SHELL);
  expect(asked).toMatchObject([
    {
      url: expect.stringMatching(/\/v1\/devtools\/browser\?keep_alive=20000$/),
      method: "POST",
      body: '{"guardrails":{"allowedDomains":[]}}',
    },
  ]);
});

test("a shell whose own data gives the answer costs no browser", async () => {
  const articleBody = "The ferry leaves the north quay at ten past every hour. ".repeat(20);
  const data = JSON.stringify({ "@type": "Article", headline: "Ferries", articleBody });
  const { bot, asked } = botWithBrowser(busy);
  const { warnings } = await bot.fetchReply(
    html(
      `<script type="application/ld+json">${data}</script><div id="root"></div><script src="/app.js"></script>`,
    ),
  );
  expect(warnings).toContain("from_page_data");
  expect(asked).toEqual([]);
});

test.each([
  ["never", "always", SHELL, 0],
  ["auto", "always", SHELL, 1],
  ["auto", "always", html("<p>Plain words."), 0],
  ["always", "auto", html("<p>Plain words."), 0],
  ["always", "never", SHELL, 0],
])("X-Render: %s is the most that %s may be (%#)", async (limit, render, reply, launches) => {
  const { bot, asked } = botWithBrowser(busy);
  const body = JSON.stringify({ url: `${bot.web.site({ "/page": reply })}/page`, render });
  const headers = { ...AUTHORISED, "x-render": limit };
  const { status } = await bot.send("/v1/fetch", { method: "POST", headers, body });
  expect([status, asked.length]).toEqual([200, launches]);
});

test("/health names a browser that does not start", async () => {
  const response = await botWithBrowser(busy).bot.send("/health", { headers: AUTHORISED });
  expect(response.status).toBe(503);
  expect((await response.json()).error.message).toMatch(/^BROWSER cannot render pages\. .* 429 /);
});

test.each([
  ["https://bot.example/bot", "https://fetcher.example", "https://bot.example/bot"],
  ["https://bot.example/bot", undefined, "https://bot.example/bot"],
  ["https://bot.example/bot", "http://127.0.0.1:8787", "http://127.0.0.1:8787/bot"],
  ["http://localhost:9000/bot", "http://127.0.0.1:8787", "http://localhost:9000/bot"],
])("with BOT_INFO_URL %s, a Worker at %s checks the seal with %s", (infoUrl, origin, url) => {
  expect(browserFor({ identity: { infoUrl }, origin }).sealCheckUrl).toBe(url);
});

test.each([
  [9, 1],
  [10, 2],
  [35, 4],
])("a page with %i resources counts %i times against both limits", async (resources, counts) => {
  const keys = [];
  const limiter = { limit: async ({ key }) => ({ success: keys.push(key) > 0 }) };
  const counter = new RateCounter({ customer: limiter, site: limiter }, "ann");
  await counter.count("a.example");
  for (let n = 0; n < resources; n++) {
    counter.addResource("a.example");
    await counter.count("a.example");
  }
  expect(keys).toEqual(Array.from({ length: counts }, () => ["a.example ann", "a.example"]).flat());
});
