import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { CUSTOMER_CALLS_PER_MINUTE } from "../../src/policy/limits.ts";
import { Bot, verdict } from "../support/bot.ts";
import { ROBOTS, redirect, text } from "../support/web.ts";

const visit = (bot, host, customer) =>
  bot.fetch(`${bot.web.site({}, `https://${host}`)}/page`, {}, { customer });

test("one customer is stopped across a site's subdomains, while others go on", async () => {
  const bot = new Bot();
  let [calls, outcome] = [0, {}];
  // The limiter's minute can turn once during the test.
  while (!outcome.error && calls <= 2 * CUSTOMER_CALLS_PER_MINUTE)
    outcome = await visit(bot, `n${calls++}.busy.co.uk`, "one");
  expect(outcome.error).toMatchObject({ code: "rate_limited", retry_after: 60 });
  expect(calls).toBeGreaterThan(CUSTOMER_CALLS_PER_MINUTE);
  expect(bot.web.asked(`https://n${calls - 1}.busy.co.uk`)).toEqual([]);
  expect(verdict(await visit(bot, "busy.co.uk", "two"))).toBe("served");
  expect(verdict(await visit(bot, "quiet.co.uk", "one"))).toBe("served");
});

test("all customers share the site's limit", async () => {
  // The smaller limiter stands in for the site's, so that the test needs fewer calls.
  const bot = new Bot({ SITE_RATE_LIMIT: env.CUSTOMER_RATE_LIMIT });
  let outcome = {};
  for (let calls = 0; !outcome.error && calls <= 2 * CUSTOMER_CALLS_PER_MINUTE; calls++)
    outcome = await visit(bot, "crowded.example", `c${calls}`);
  expect(outcome.error).toMatchObject({
    code: "rate_limited",
    message: expect.stringContaining("All customers"),
  });
});

test("each URL counts once for each site that it sends a request to", async () => {
  const counted = [];
  const limit = async ({ key }) => ({ success: counted.push(key) > 0 });
  const bot = new Bot({ SITE_RATE_LIMIT: { limit } });
  const last = bot.web.site(
    { [ROBOTS]: text("User-agent: *\nDisallow: /closed") },
    "https://last.example",
  );
  const www = bot.web.site({ "/page": redirect(`${last}/page`) }, "https://www.first.example");
  const first = bot.web.site({ "/page": redirect(`${www}/page`) }, "https://first.example");
  const countsOf = async (...urls) => {
    counted.length = 0;
    await bot.batch(urls);
    return counted;
  };
  expect(await countsOf(`${last}/closed`)).toEqual(["last.example"]);
  expect(await countsOf(`${last}/closed`)).toEqual([]);
  expect(await countsOf(`${first}/page`)).toEqual(["first.example", "last.example"]);
  expect(await countsOf(`${last}/page`, `${last}/other`)).toEqual(["last.example", "last.example"]);
});
