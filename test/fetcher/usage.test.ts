import { expect, test } from "vitest";
import { Bot, verdict } from "../support/bot.ts";
import { ROBOTS, html, page, redirect, text, typed } from "../support/web.ts";

const logged = (bot, event) =>
  bot.logs.map((line) => JSON.parse(line)).filter((line) => line.event === event);

test("usage counts each hop and its bytes, and no look-up; the log has it too", async () => {
  const bot = new Bot();
  const slowPage = () => {
    bot.advance(1500);
    return html(page())();
  };
  const target = bot.web.site({
    "/page?key=secret": slowPage,
    [ROBOTS]: text("User-agent: *\nAllow: /"),
  });
  const stub = `<meta http-equiv="refresh" content="0; url=${target}/page?key=secret">`;
  const origin = bot.web.site({ "/old": redirect("/stub"), "/stub": html(stub) });

  const usage = { requests: 3, bytes: stub.length + page().length };
  expect((await bot.fetch(`${origin}/old`, {}, { customer: "c1" })).usage).toEqual(usage);
  expect(logged(bot, "result")).toEqual([
    {
      time: expect.any(String),
      request_id: "test-request",
      customer: "c1",
      url: `${target}/page?key=`,
      event: "result",
      host: new URL(target).hostname,
      status: 200,
      duration_ms: expect.toSatisfy((ms) => ms >= 1500),
      usage,
      warnings: [],
    },
  ]);
});

test("a batch asks once for a page that it repeats, and each entry starts at its own fragment", async () => {
  const bot = new Bot();
  const body = `# Log\n\n${"Calm.\n\n".repeat(50)}## Gale\n\nA mast broke.`;
  const origin = bot.web.site({ "/page": typed(body, "text/markdown") });
  const urls = [`${origin}/page#gale`, "not a url", `${origin.slice("https://".length)}/page`];
  const { results } = await bot.batch(urls, { max_length: 100 });
  expect(results).toMatchObject([
    { content: "## Gale\n\nA mast broke.", usage: { requests: 1, bytes: body.length } },
    { error: { code: "invalid_request" } },
    { start_index: 0, usage: { requests: 0, bytes: 0 } },
  ]);
  expect([bot.web.count(origin, "/page"), logged(bot, "result").length]).toEqual([1, 2]);
});

test("a repeated page's refusal stands in each of its places", async () => {
  const bot = new Bot();
  const origin = bot.web.site({ "/page": html(page(), 200, { "tdm-reservation": "1" }) });
  const { results } = await bot.batch([`${origin}/page#a`, `${origin}/page#b`]);
  expect(results.map(verdict)).toEqual(["tdm_reserved", "tdm_reserved"]);
  expect([bot.web.count(origin, "/page"), logged(bot, "result")]).toEqual([1, []]);
});
