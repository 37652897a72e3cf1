import { expect, test } from "vitest";
import { Bot, MINUTE, SECOND, block, interceptedDb, verbsOf, verdict } from "../support/bot.ts";
import { ROBOTS, TDMREP, text } from "../support/web.ts";

const RESERVING = { [TDMREP]: text('[{"location": "/", "tdm-reservation": 1}]') };
const CLOSING = { [ROBOTS]: text("User-agent: *\nDisallow: /closed") };

async function visitElsewhere(bot, url) {
  await bot.settle();
  return verdict(await bot.fetch(url, {}, { isolate: "other" }));
}

test("a first call for a closed page gives the claim on tdmrep.json back", async () => {
  const bot = new Bot();
  const origin = bot.web.site({ ...CLOSING, ...RESERVING });
  expect(verdict(await bot.fetch(`${origin}/closed`))).toBe("robots_disallowed");
  expect(await visitElsewhere(bot, `${origin}/page`)).toBe("tdm_reserved");
});

test("so does an unreachable robots.txt", async () => {
  const bot = new Bot();
  const origin = bot.web.site({ [ROBOTS]: text("", 503), ...RESERVING });
  expect(verdict(await bot.fetch(`${origin}/page`))).toBe("robots_unreachable");
  bot.web.serve(origin, CLOSING);
  bot.advance(5.5 * MINUTE);
  expect(await visitElsewhere(bot, `${origin}/page`)).toBe("tdm_reserved");
});

test("a rate limit gives both claims back", async () => {
  let success = false;
  const bot = new Bot({ CUSTOMER_RATE_LIMIT: { limit: async () => ({ success }) } });
  const origin = bot.web.site(RESERVING);
  expect(verdict(await bot.fetch(`${origin}/page`))).toBe("rate_limited");
  expect(bot.web.log).toEqual([]);
  success = true;
  expect(await visitElsewhere(bot, `${origin}/page`)).toBe("tdm_reserved");
});

test("in a batch, a closed page leaves the claim to an open one", async () => {
  const bot = new Bot();
  const origin = bot.web.site({ ...CLOSING, ...RESERVING });
  const { results } = await bot.batch([`${origin}/closed`, `${origin}/page`]);
  expect(results.map(verdict)).toEqual(["robots_disallowed", "tdm_reserved"]);
  expect([ROBOTS, TDMREP].map((file) => bot.web.count(origin, file))).toEqual([1, 1]);
});

test("a claim that could not be given back does not pass for a site that reserves nothing", async () => {
  const DB = interceptedDb((queries, run) =>
    queries.some(({ values }) => values.at(-2) === "tdmrep.json")
      ? Promise.reject(new Error("down"))
      : run(),
  );
  const bot = new Bot({ DB });
  const origin = bot.web.site({ ...CLOSING, ...RESERVING });
  await bot.fetch(`${origin}/closed`);
  bot.advance(30 * SECOND);
  expect(await visitElsewhere(bot, `${origin}/page`)).toBe("unavailable");
  bot.advance(10 * MINUTE);
  expect(await visitElsewhere(bot, `${origin}/page`)).toBe("tdm_reserved");
});

test("a blocked domain and a known site's closed page write nothing", async () => {
  let written = 0;
  const verbs = [];
  const DB = interceptedDb(async (queries, run) => {
    const answers = await run();
    verbs.push(verbsOf(queries));
    for (const { meta } of answers) written += meta.rows_written;
    return answers;
  });
  const bot = new Bot({ DB });
  const [blocked, known] = [bot.web.site(), bot.web.site(CLOSING)];
  await block(blocked);
  await bot.fetch(`${known}/closed`);
  await bot.settle();
  written = verbs.length = 0;
  await bot.fetch(`${blocked}/page`);
  await bot.fetch(`${known}/closed`);
  await bot.settle();
  expect([written, verbs]).toEqual([0, ["INSERT SELECT", "SELECT"]]);
});
