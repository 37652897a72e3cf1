import { expect, test } from "vitest";
import { Bot, block, verdict } from "../support/bot.ts";
import {
  DROPPED,
  PAGE,
  ROBOTS,
  SILENT,
  delayed,
  redirect,
  streamed,
  text,
} from "../support/web.ts";

/** A reply that is held for a while, and remembers the most requests that were held at once. */
function counting() {
  const gauge = { open: 0, most: 0 };
  const reply = async () => {
    gauge.most = Math.max(gauge.most, ++gauge.open);
    await scheduler.wait(400);
    gauge.open--;
    return PAGE();
  };
  return { gauge, reply };
}

test("results keep their order, and no failure spoils another", async () => {
  const bot = new Bot();
  const url = (reply) => `${bot.web.site({ "/page": reply })}/page`;
  const { results } = await bot.batch(
    [url(delayed(100, PAGE)), "no url", url(SILENT), url(DROPPED), url(PAGE)],
    { timeout_ms: 2500 },
  );
  expect(results.map(verdict)).toEqual([
    "served",
    "invalid_request",
    "timeout",
    "fetch_failed",
    "served",
  ]);
  expect(results[1].error.message).toContain("urls[1]");
});

test.each([5, 7, 12])("%i pages that stall do not starve the rest", async (stalled) => {
  const bot = new Bot();
  const urls = [...Array(stalled).fill(SILENT), ...Array(3).fill(PAGE)].map(
    (reply) => `${bot.web.site({ "/page": reply })}/page`,
  );
  const { results } = await bot.batch(urls, { timeout_ms: 6000 });
  expect(results.map(verdict)).toEqual([
    ...Array(stalled).fill("timeout"),
    ...Array(3).fill("served"),
  ]);
  const gaveWay = ({ error }) => error.message.includes("held up");
  expect([gaveWay(results[0]), gaveWay(results[stalled - 1])]).toEqual([true, false]);
});

test("a body that stalls holds no connection", async () => {
  const bot = new Bot();
  const stalls = streamed({ start: (body) => body.enqueue(new TextEncoder().encode("<p>")) });
  const urls = [...Array(6).fill(stalls), PAGE].map(
    (reply) => `${bot.web.site({ "/page": reply })}/page`,
  );
  const { results } = await bot.batch(urls, { timeout_ms: 3000 });
  expect(results.map(verdict)).toEqual([...Array(6).fill("timeout"), "served"]);
  expect(JSON.stringify(results)).not.toContain("held up");
});

test("stalled look-ups hold up no site ahead of them, and close none behind them", async () => {
  const bot = new Bot();
  const [ahead, behind] = [bot.web.site(), bot.web.site()];
  const stalled = Array.from({ length: 7 }, () => bot.web.site({ [ROBOTS]: SILENT }));
  const urls = [ahead, ...stalled, behind].map((origin) => `${origin}/page`);
  const { results } = await bot.batch(urls, { timeout_ms: 2000 });
  expect(results.map(verdict)).toEqual(["served", ...Array(8).fill("timeout")]);
  expect(verdict(await bot.fetch(`${behind}/page`, { timeout_ms: 2000 }, { isolate: 1 }))).toBe(
    "served",
  );
});

test("a page that waited long in the queue is held to a block made meanwhile", async () => {
  const bot = new Bot();
  const blockMeanwhile = async () => {
    await block(late);
    bot.advance(3000);
    return PAGE();
  };
  const late = bot.web.site({ "/first": blockMeanwhile, "/slow": delayed(500, PAGE) });
  await bot.fetch(`${late}/page`);
  const { results } = await bot.batch(["/first", "/slow", "/page"].map((path) => late + path));
  expect([verdict(results[2]), bot.web.count(late, "/page")]).toEqual(["domain_blocked", 1]);
});

test("slow pages that hold up no other get the whole deadline", async () => {
  const bot = new Bot();
  const urls = Array.from(
    { length: 5 },
    () => `${bot.web.site({ "/page": delayed(2000, PAGE) })}/page`,
  );
  const { results } = await bot.batch(urls, { timeout_ms: 4500 });
  expect(results.map(verdict)).toEqual(Array(5).fill("served"));
});

test("five pages load at once, and no more", async () => {
  const bot = new Bot();
  const { gauge, reply } = counting();
  await bot.batch(Array.from({ length: 12 }, () => `${bot.web.site({ "/page": reply })}/page`));
  expect(gauge.most).toBe(5);
});

test("one origin gets two at once and one look-up, also through redirects", async () => {
  const bot = new Bot();
  const { gauge, reply } = counting();
  const origin = bot.web.site({ "/page": reply });
  const { results } = await bot.batch(
    Array.from(
      { length: 6 },
      () => `${bot.web.site({ "/page": redirect(`${origin}/page`) })}/page`,
    ),
  );
  expect(results.map(verdict)).toEqual(Array(6).fill("served"));
  expect([gauge.most, bot.web.count(origin, ROBOTS)]).toEqual([2, 1]);
});

test("the total text is bounded, and each result says where to read on", async () => {
  const bot = new Bot();
  const url = `${bot.web.site({ "/page": text("a".repeat(150_000)) })}/page`;
  const { results } = await bot.batch(Array(20).fill(url), { max_length: 1_000_000 });
  expect(
    results.map(({ content, next_start_index }) => [content.length, next_start_index]),
  ).toEqual(Array.from({ length: 20 }, () => [100_000, 100_000]));
});
