// Trouble on our side must not be booked as a site's, or make the trouble worse.

import { expect, test } from "vitest";
import { MINUTE, SECOND, verbsOf, verdict } from "../support/bot.ts";
import { TimedBot } from "../support/timed-bot.ts";
import { ROBOTS, TDMREP, WORDS, redirect, text } from "../support/web.ts";

const RESERVING = text('[{"location": "/", "tdm-reservation": 1}]');
const PAGE = { "/page": text(WORDS) };
const PATIENT = { timeout_ms: 60_000 };

/** Fetches a page while the isolate stalls from just after its request for `file`, and again elsewhere. */
async function stalledVisit({ file, replies, stallMs, ...latency }) {
  const site = (url) => {
    if (url.endsWith(file) && stallMs)
      bot.timeline.after(100, () => bot.isolates[0].stall(stallMs));
    return latency.slow?.(url) ?? 500;
  };
  const bot = new TimedBot({ ...latency, site });
  const url = `${bot.web.site({ ...PAGE, ...replies })}/page`;
  const calls = [await bot.batch([url], PATIENT), await bot.batch([url], { isolate: 1 })];
  stallMs = 0;
  await bot.pass(10 * MINUTE);
  calls.push(await bot.batch([url], { isolate: 2 }));
  return calls.map(({ results }) => results[0]);
}

test("an answer that waited through a stall is used", async () => {
  const visits = await stalledVisit({
    file: TDMREP,
    replies: { [TDMREP]: RESERVING },
    stallMs: 12 * SECOND,
    answerAfterStall: 1,
  });
  expect(visits.map(verdict)).toEqual(Array(3).fill("tdm_reserved"));
});

test("a tdmrep.json that ran out of time in a stall does not count as reserving nothing", async () => {
  const visits = await stalledVisit({
    file: TDMREP,
    replies: { [TDMREP]: RESERVING },
    stallMs: 12 * SECOND,
    answerAfterStall: 500,
  });
  expect(visits.map(verdict)).toEqual(["unavailable", "unavailable", "tdm_reserved"]);
});

test("nor does one whose stall ended just before its time was up", async () => {
  const visits = await stalledVisit({
    file: TDMREP,
    replies: { [TDMREP]: redirect("/moved"), "/moved": RESERVING },
    stallMs: 9600,
  });
  expect(visits.map(verdict)).toEqual(["unavailable", "unavailable", "tdm_reserved"]);
});

test("a robots.txt that ran out of time in a stall is not blamed", async () => {
  const visits = await stalledVisit({ file: ROBOTS, stallMs: 12 * SECOND, answerAfterStall: 500 });
  expect(visits.map(verdict)).toEqual(["robots_unreachable", "robots_unreachable", "served"]);
  expect(visits[1].error.message).toContain("the look-up ended without a result");
});

test("without a stall, a silent tdmrep.json is the site's failure, even with D1 far away", async () => {
  const slow = (url) => (url.endsWith(TDMREP) ? MINUTE : 500);
  const visits = await stalledVisit({ file: TDMREP, d1: 400, slow });
  expect(visits.map(verdict)).toEqual(Array(3).fill("served"));
});

test("a read of KV that hangs leaves D1 its connection", async () => {
  const bot = new TimedBot({ kv: 25 * SECOND, site: (url) => (url.endsWith(ROBOTS) ? 2300 : 50) });
  const urls = Array.from({ length: 10 }, () => `${bot.web.site(PAGE)}/page`);
  const { results } = await bot.batch(urls, { timeout_ms: 15_000 });
  expect(results.map(verdict)).toEqual(Array(10).fill("served"));
});

/** A bot whose D1 fails once, at the first query that starts with this word. */
function failingOnce(verb, message) {
  const bot = new TimedBot();
  const tries = () => bot.queries.filter(({ queries }) => verbsOf(queries).startsWith(verb));
  bot.beforeQuery = (queries) => {
    if (!verbsOf(queries).startsWith(verb)) return;
    bot.beforeQuery = () => {};
    throw new Error(message);
  };
  return { bot, tries, url: `${bot.web.site(PAGE)}/page` };
}

const OVERLOADED = "D1_ERROR: D1 DB is overloaded. Too many requests queued.";

test.each([
  ["Network connection lost.", "served", 2],
  [OVERLOADED, "unavailable", 1],
])("after %s, a hop is %s", async (message, expected, count) => {
  const { bot, tries, url } = failingOnce("INSERT", message);
  const { results } = await bot.batch([url]);
  expect([verdict(results[0]), tries().length]).toEqual([expected, count]);
});

test("a result that an overloaded D1 turned away is stored after a pause", async () => {
  const { bot, tries, url } = failingOnce("UPDATE", OVERLOADED);
  await bot.batch([url]);
  const [first, again] = tries().filter(({ queries }) => queries[0].values.includes("robots.txt"));
  expect(again.at - first.at).toBeGreaterThanOrEqual(2 * SECOND);
  expect(verdict((await bot.batch([url], { isolate: 1 })).results[0])).toBe("served");
});
