// Rules that are too large to carry around are read when they are needed.

import { expect, test } from "vitest";
import { Bot, DAY, MINUTE, interceptedDb, verdict } from "../support/bot.ts";
import { PAGE, ROBOTS, TDMREP, text } from "../support/web.ts";

const numbers = Array.from({ length: 9000 }, (_, n) => n);
const LARGE = {
  [ROBOTS]: text(
    `User-agent: *\n${numbers.map((n) => `Disallow: /shop/\0é-${n}/\n`).join("")}Disallow: /closed`,
  ),
  [TDMREP]: text(
    JSON.stringify(numbers.map((n) => ({ location: `/book${n}/`, "tdm-reservation": 1 }))),
  ),
  "/book8999/a": PAGE,
};

async function visitAll(bot, origin) {
  const paths = ["/page", "/closed", "/book8999/a"];
  const from = { isolate: crypto.randomUUID() };
  const { results } = await bot.batch(
    paths.map((path) => origin + path),
    {},
    from,
  );
  await bot.settle();
  return results.map(verdict);
}

const EXPECTED = ["served", "robots_disallowed", "tdm_reserved"];

test("they hold in every isolate, and through failures and unclear answers", async () => {
  const bot = new Bot();
  const origin = bot.web.site(LARGE);
  expect([await visitAll(bot, origin), await visitAll(bot, origin)]).toEqual([EXPECTED, EXPECTED]);
  expect(bot.web.count(origin, ROBOTS)).toBe(1);
  bot.web.serve(origin, { [ROBOTS]: text("", 500), [TDMREP]: text("", 403) });
  bot.advance(DAY + MINUTE);
  expect([await visitAll(bot, origin), await visitAll(bot, origin)]).toEqual([EXPECTED, EXPECTED]);
});

test("no trip to D1 or KV brings in more than one file's", async () => {
  let mostChars = 0;
  const DB = interceptedDb(async (_queries, run) => {
    const answers = await run();
    mostChars = Math.max(mostChars, JSON.stringify(answers).length);
    return answers;
  });
  const bot = new Bot({ DB });
  const origins = Array.from({ length: 8 }, () => bot.web.site({ [ROBOTS]: LARGE[ROBOTS] }));
  for (const isolate of [0, 1]) {
    const { results } = await bot.batch(
      origins.map((origin) => `${origin}/closed`),
      {},
      { isolate },
    );
    expect(results.map(({ error }) => error.rule.line)).toEqual(Array(8).fill(9002));
    await bot.settle();
  }
  expect(mostChars).toBeGreaterThan(200_000);
  expect(mostChars).toBeLessThan(400_000);
  expect(await bot.env.CACHE.get(`robots.txt ${origins[0]}`)).toBeNull();
});
