import { expect, test } from "vitest";
import { Bot, verdict } from "../support/bot.ts";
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

test("sites that stall in every place do not starve the rest", async () => {
  const bot = new Bot();
  const urls = [...Array(5).fill(SILENT), ...Array(3).fill(PAGE)].map(
    (reply) => `${bot.web.site({ "/page": reply })}/page`,
  );
  const { results } = await bot.batch(urls, { timeout_ms: 4000 });
  expect(results.map(verdict)).toEqual([...Array(5).fill("timeout"), ...Array(3).fill("served")]);
  expect(results.slice(0, 5).map(({ error }) => error.message.includes("held up"))).toEqual([
    true,
    false,
    false,
    false,
    false,
  ]);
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

test("only two large bodies are read at once, and the others follow", async () => {
  const bot = new Bot();
  const gauge = { open: 0, most: 0 };
  const large = () => {
    let sent = 0;
    return streamed(
      {
        async pull(body) {
          if (++sent === 4) gauge.most = Math.max(gauge.most, ++gauge.open);
          await scheduler.wait(30);
          if (sent < 8) return body.enqueue(new Uint8Array(500_000).fill(97));
          gauge.open--;
          body.close();
        },
      },
      "text/plain",
    );
  };
  const { results } = await bot.batch(
    Array.from({ length: 5 }, () => `${bot.web.site({ "/page": large() })}/page`),
  );
  expect([gauge.most, results.map(({ total_length }) => total_length)]).toEqual([
    2,
    Array(5).fill(3_500_000),
  ]);
});

test("the total text is bounded, and each result says where to read on", async () => {
  const bot = new Bot();
  const url = `${bot.web.site({ "/page": text("a".repeat(150_000)) })}/page`;
  const { results } = await bot.batch(Array(20).fill(url), { max_length: 1_000_000 });
  expect(
    results.map(({ content, next_start_index }) => [content.length, next_start_index]),
  ).toEqual(Array.from({ length: 20 }, () => [100_000, 100_000]));
});
