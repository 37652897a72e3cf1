import { expect, test } from "vitest";
import { HOUR, SECOND, verdict } from "../support/bot.ts";
import { TimedBot } from "../support/timed-bot.ts";
import { ROBOTS, TDMREP, WORDS, redirect, text } from "../support/web.ts";

const PAGES = Array.from({ length: 6 }, (_, n) => `/page${n}`);

/** A site whose robots.txt the bot has read, and whose last turn is long past. */
async function delayedSite(bot, seconds, replies = {}) {
  const origin = bot.web.site({
    [ROBOTS]: text(`User-agent: NodionBot\nCrawl-delay: ${seconds}\nDisallow: /closed`),
    "/first": text(WORDS),
    ...Object.fromEntries(PAGES.map((path) => [path, text(WORDS)])),
    ...replies,
  });
  bot.start([`${origin}/first`]);
  await bot.pass(2 * HOUR);
  return origin;
}

const gapsOf = (times) => times.slice(1).map((time, index) => time - times[index]);
const verdictsOf = (calls) => calls.flatMap(({ results }) => results.map(verdict));

test.each([10, 400])(
  "with D1 %i ms away, calls from all isolates are the delay apart",
  async (d1) => {
    const bot = new TimedBot({ d1 });
    const origin = await delayedSite(bot, 2);
    const calls = PAGES.map((path, n) =>
      bot.start([origin + path], { isolate: n % 3, afterMs: n }),
    );
    await bot.pass();
    expect(verdictsOf(calls).filter((code) => code === "rate_limited")).toHaveLength(3);
    expect(gapsOf(bot.timesOf(`${origin}/page`))).toEqual([2000, 2000]);
  },
);

test("each URL of a batch is a call", async () => {
  const bot = new TimedBot();
  const origin = await delayedSite(bot, 1.5);
  const batch = await bot.batch(PAGES.map((path) => origin + path));
  expect(verdictsOf([batch])).toEqual([...Array(4).fill("served"), "rate_limited", "rate_limited"]);
  expect(gapsOf(bot.timesOf(`${origin}/page`))).toEqual([1500, 1500, 1500]);
});

test("a call that is refused takes no turn, writes nothing, and is told when to come back", async () => {
  const bot = new TimedBot();
  const origin = await delayedSite(bot, 60);
  bot.start([`${origin}/page0`]);
  await bot.pass(20 * SECOND);
  bot.queries.length = 0;
  const early = bot.start([`${origin}/page1`, `${origin}/closed`]);
  await bot.pass(40 * SECOND);
  expect(early.results[0].error).toMatchObject({ code: "rate_limited", retry_after: 40 });
  expect(bot.queries).toHaveLength(1);
  expect(verdictsOf([await bot.batch([`${origin}/page2`])])).toEqual(["served"]);
  expect(gapsOf(bot.timesOf(`${origin}/page`))).toEqual([60_000]);
});

test("a turn past the call's deadline is not taken", async () => {
  const bot = new TimedBot();
  const origin = await delayedSite(bot, 3);
  const calls = [
    bot.start([`${origin}/page0`]),
    bot.start([`${origin}/page1`], { afterMs: 100, timeout_ms: 2000 }),
    bot.start([`${origin}/page2`], { afterMs: 200 }),
  ];
  await bot.pass();
  expect(verdictsOf(calls)).toEqual(["served", "rate_limited", "served"]);
  expect(gapsOf(bot.timesOf(`${origin}/page`))).toEqual([3000]);
});

test("redirects take no second turn, even by way of another site", async () => {
  const bot = new TimedBot();
  const other = bot.web.site();
  const origin = await delayedSite(bot, 60, { "/a": redirect("/b"), "/b": redirect(`${other}/c`) });
  bot.web.serve(other, { "/c": redirect(`${origin}/page0`) });
  expect(verdictsOf([await bot.batch([`${origin}/a`])])).toEqual(["served"]);
});

test("a delay counts up to an hour, also for a call for robots.txt", async () => {
  const bot = new TimedBot();
  const origin = await delayedSite(bot, 86_400);
  await bot.batch([`${origin}/page0`]);
  const { results } = await bot.batch([origin + ROBOTS]);
  expect(results[0].error).toMatchObject({ code: "rate_limited", retry_after: 3540 });
});

test.each([
  ["another's is near", 4, 3500, ["served", "served"], [4000]],
  ["nobody has come since", 60, 8000, ["served", "rate_limited"], []],
])(
  "a turn that passed in the queue is taken anew when %s",
  async (_name, seconds, afterMs, verdicts, gaps) => {
    const bot = new TimedBot({ site: (url) => (url.endsWith("/slow") ? 3000 : 50) });
    const origin = await delayedSite(bot, seconds);
    const others = Array.from(
      { length: 5 },
      () => `${bot.web.site({ "/slow": text(WORDS) })}/slow`,
    );
    await bot.batch(others);
    const queued = bot.start([...others, `${origin}/page0`]);
    const later = bot.start([`${origin}/page1`], { isolate: 1, afterMs });
    await bot.pass();
    expect([verdict(queued.results.at(-1)), verdict(later.results[0])]).toEqual(verdicts);
    expect(gapsOf(bot.timesOf(`${origin}/page`))).toEqual(gaps);
  },
);

test.each(["/page0", "/page0/robots.txt"])(
  "other sites' look-ups that are redirected to %s take turns too",
  async (path) => {
    const bot = new TimedBot();
    const origin = await delayedSite(bot, 4);
    const calls = [0, 1, 2].map((isolate) => {
      const other = bot.web.site({ [TDMREP]: redirect(origin + path), "/a": text(WORDS) });
      return bot.start([`${other}/a`], { isolate });
    });
    await bot.pass();
    expect(verdictsOf(calls).filter((code) => code === "served")).toHaveLength(2);
    expect(gapsOf(bot.timesOf(origin + path))).toEqual([4000]);
  },
);

test("a call for an alias's robots.txt keeps the delay of its target", async () => {
  const bot = new TimedBot();
  const target = await delayedSite(bot, 3600);
  const alias = bot.web.site({ [ROBOTS]: redirect(target + ROBOTS), "/a": text(WORDS) });
  await bot.batch([`${alias}/a`]);
  const again = await bot.batch([alias + ROBOTS], { isolate: 1 });
  expect([verdictsOf([again]), bot.web.count(alias, ROBOTS)]).toEqual([["rate_limited"], 1]);
});
