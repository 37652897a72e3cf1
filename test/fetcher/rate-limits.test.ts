import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { CUSTOMER_CALLS_PER_MINUTE } from "../../src/policy/limits.ts";
import { Bot, verdict } from "../support/bot.ts";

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
