// A site that answers "come back later" is left alone.

import { expect, test } from "vitest";
import { Bot, DAY, HOUR, MINUTE, SECOND, interceptedDb, verdict } from "../support/bot.ts";
import { ROBOTS, TDMREP, delayed, html, page, redirect, text } from "../support/web.ts";

const slowDown = (status, headers, head = "") => html(page(head), status, headers);
const FOR_TEN_MINUTES = slowDown(429, { "retry-after": "600" });
const CHALLENGE = { "cf-mitigated": "challenge" };

function busySite(reply, bot = new Bot()) {
  const origin = bot.web.site({ "/busy": reply });
  const visit = (path, customer) =>
    bot.fetch(origin + path, {}, { customer, isolate: crypto.randomUUID() });
  return { bot, origin, visit };
}

test.each([
  ["a 429 with Retry-After", FOR_TEN_MINUTES, 600],
  ["a 503 with Retry-After", slowDown(503, { "retry-after": "120" }), 120],
  ["a repeated Retry-After", slowDown(503, { "retry-after": "120, 120" }), 120],
  ["a 429 alone", slowDown(429), 30],
  ["a 429 with a Retry-After that says nothing", slowDown(429, { "retry-after": "soon" }), 30],
  ["a Retry-After of a week", slowDown(429, { "retry-after": "604800" }), 3600],
  [
    "a date far away",
    slowDown(429, { "retry-after": new Date(Date.now() + DAY).toUTCString() }),
    3600,
  ],
  ["a challenge with Retry-After", slowDown(403, { ...CHALLENGE, "retry-after": "90" }), 90],
])("%s is passed on, and holds in every isolate", async (_name, reply, seconds) => {
  const { bot, origin, visit } = busySite(reply);
  const answer = await visit("/busy");
  expect([verdict(answer), answer.retry_after]).toEqual(["served", seconds]);
  const { error } = await visit("/page");
  expect(error.code).toBe("rate_limited");
  expect(error.retry_after).toBeLessThanOrEqual(seconds);
  expect(bot.web.count(origin, "/page")).toBe(0);
  bot.advance(seconds * SECOND);
  expect(verdict(await visit("/page"))).toBe("served");
});

test.each([
  ["a 500 with Retry-After", slowDown(500, { "retry-after": "60" })],
  ["a 503 alone", slowDown(503)],
  ["a challenge known by its header", slowDown(429, CHALLENGE)],
  ["a challenge known by its page", slowDown(429, {}, "<script>_cf_chl_opt = {}</script>")],
])("%s sets no wait", async (_name, reply) => {
  const { visit } = busySite(reply);
  const answer = await visit("/busy");
  expect([verdict(answer), answer.retry_after]).toEqual(["served", undefined]);
  expect(verdict(await visit("/page"))).toBe("served");
});

test("it holds for one customer, and for all once a second is told while it lasts", async () => {
  const { bot, visit } = busySite(FOR_TEN_MINUTES);
  await visit("/busy", "one");
  expect(verdict(await visit("/page", "two"))).toBe("served");
  bot.advance(11 * MINUTE);
  await visit("/busy", "two");
  expect(verdict(await visit("/page", "one"))).toBe("served");
  await visit("/busy", undefined);
  expect(verdict(await visit("/page", "three"))).toBe("rate_limited");
});

test("it stops redirects, look-ups and calls for robots.txt too", async () => {
  const { bot, origin, visit } = busySite(FOR_TEN_MINUTES);
  await visit("/page");
  bot.advance(DAY - MINUTE);
  await visit("/busy");
  bot.advance(2 * MINUTE);
  const asked = bot.web.asked(origin);
  const outcomes = [
    await visit("/page"),
    await visit(ROBOTS),
    await bot.fetchReply(redirect(`${origin}/page`)),
    await bot.fetch(`${bot.web.site({ [ROBOTS]: redirect(origin + ROBOTS) })}/page`),
  ];
  expect(outcomes.map(verdict)).toEqual(Array(4).fill("rate_limited"));
  expect(bot.web.asked(origin)).toEqual(asked);
});

test("it stops the rest of a batch", async () => {
  const bot = new Bot();
  const paths = Array.from({ length: 10 }, (_, n) => `/${n}`);
  const origin = bot.web.site(Object.fromEntries(paths.map((path) => [path, FOR_TEN_MINUTES])));
  const { results } = await bot.batch(paths.map((path) => origin + path));
  // Two pages may have been under way together.
  expect(results.slice(2).map(verdict)).toEqual(Array(8).fill("rate_limited"));
  expect(paths.slice(2).map((path) => bot.web.count(origin, path))).toEqual(Array(8).fill(0));
});

test("a page's own wait does not stop the tdmrep.json that it waits for", async () => {
  const { bot, origin, visit } = busySite(FOR_TEN_MINUTES);
  bot.web.serve(origin, { [TDMREP]: delayed(300, redirect("/gone")), "/gone": text("", 404) });
  expect(await visit("/busy")).toMatchObject({ status: 429, retry_after: 600 });
});

test("a reserved 429 is withheld, and still sets its wait", async () => {
  const { visit } = busySite(slowDown(429, { "retry-after": "600", "tdm-reservation": "1" }));
  expect((await visit("/busy")).error).toMatchObject({ code: "tdm_reserved", retry_after: 600 });
  expect(verdict(await visit("/page"))).toBe("rate_limited");
});

test("a caller is not told of a wait that D1 does not have", async () => {
  const DB = interceptedDb((queries, run) =>
    queries[0].sql.includes("INTO origin_pace") ? Promise.reject(new Error("down")) : run(),
  );
  const { visit } = busySite(slowDown(429, { "retry-after": HOUR / SECOND }), new Bot({ DB }));
  expect((await visit("/busy")).error).toMatchObject({
    code: "unavailable",
    status: 429,
    retry_after: 3600,
  });
});
