// A look-up that a site redirects elsewhere.

import { expect, test } from "vitest";
import { Bot, verdict } from "../support/bot.ts";
import { ROBOTS, TDMREP, redirect, text } from "../support/web.ts";

const CLOSED = text("User-agent: *\nDisallow: /");
const leadingTo = (bot, target) => `${bot.web.site({ [ROBOTS]: redirect(target) })}/page`;

test.each([
  ["a closed page is not asked for", "Disallow: /", "/rules", "robots_unreachable", [ROBOTS]],
  ["nor is its other spelling", "Disallow: /rules", "//rules", "robots_unreachable", [ROBOTS]],
  ["an open page is read", "Disallow: /x", "/rules", "robots_disallowed", [ROBOTS, "/rules"]],
  [
    "a signal closes none",
    "Content-Signal: ai-input=no",
    "/rules",
    "robots_disallowed",
    [ROBOTS, "/rules"],
  ],
  [
    "a robots.txt needs no leave",
    "Disallow: /",
    "/a/robots.txt",
    "robots_disallowed",
    ["/a/robots.txt"],
  ],
])("on another site, %s", async (_name, line, path, code, asked) => {
  const bot = new Bot();
  const other = bot.web.site({ [ROBOTS]: text(`User-agent: *\n${line}`), [path]: CLOSED });
  expect(verdict(await bot.fetch(leadingTo(bot, other + path)))).toBe(code);
  expect(bot.web.asked(other)).toEqual(asked);
});

test("two sites that lead to each other do not wait on each other", async () => {
  const bot = new Bot();
  const [one, two] = [bot.web.site(), bot.web.site()];
  bot.web.serve(one, { [ROBOTS]: redirect(`${two}/page`) });
  bot.web.serve(two, { [ROBOTS]: redirect(`${one}/page`) });
  expect(verdict(await bot.fetch(`${one}/page`, { timeout_ms: 5000 }))).toBe("robots_unreachable");
  expect([bot.web.asked(one), bot.web.asked(two)]).toEqual([[ROBOTS], [ROBOTS]]);
});

test("the other site's own robots.txt may still move within that site", async () => {
  const bot = new Bot();
  const other = bot.web.site({ [ROBOTS]: redirect("/home"), "/home": text("Welcome") });
  expect(verdict(await bot.fetch(leadingTo(bot, `${other}/home`)))).toBe("served");
});

test("look-ups in every connection can all wait for one that is still in the queue", async () => {
  const bot = new Bot();
  const other = bot.web.site();
  const urls = [
    ...Array.from({ length: 6 }, () => leadingTo(bot, `${other}/page`)),
    `${other}/page`,
  ];
  const { results } = await bot.batch(urls, { timeout_ms: 8000 });
  expect(results.map(verdict)).toEqual(Array(7).fill("served"));
  expect(bot.web.count(other, ROBOTS)).toBe(1);
});

/** A bot whose rate limiter turns away one key, or all that start with it. */
function limited(binding, full) {
  const limit = async ({ key }) => ({ success: !key.startsWith(full) });
  return new Bot({ [binding]: { limit } });
}

test.each([
  ["SITE_RATE_LIMIT", ROBOTS],
  ["SITE_RATE_LIMIT", "/a/robots.txt"],
  ["CUSTOMER_RATE_LIMIT", ROBOTS],
  ["CUSTOMER_RATE_LIMIT", "/a/robots.txt"],
  ["CUSTOMER_RATE_LIMIT", "/page"],
])("past the other site's %s, its %s is not asked for", async (binding, path) => {
  const bot = limited(binding, "full.example");
  expect(verdict(await bot.fetch(leadingTo(bot, `https://full.example${path}`)))).toBe(
    "rate_limited",
  );
  expect(bot.web.asked("https://full.example")).toEqual([]);
});

test.each([
  [ROBOTS, "User-agent: *\nDisallow: /", "robots_disallowed"],
  [TDMREP, '[{"location": "/", "tdm-reservation": 1}]', "tdm_reserved"],
])("a customer's spent limit books no failure of %s, nor repeats it", async (file, body, code) => {
  const other = `https://${crypto.randomUUID()}.example`;
  const bot = limited("CUSTOMER_RATE_LIMIT", `${new URL(other).host} spent`);
  bot.web.serve(other, { "/kept": text(body) });
  const origin = bot.web.site({ [file]: redirect(`${other}/kept`) });
  const visit = async (customer) => {
    const outcome = await bot.fetch(`${origin}/page`, {}, { customer, isolate: customer });
    await bot.settle();
    return verdict(outcome);
  };
  expect([await visit("spent"), await visit("spent"), await visit("other")]).toEqual([
    "rate_limited",
    "rate_limited",
    code,
  ]);
  expect([bot.web.count(origin, file), bot.web.count(other, "/kept")]).toEqual([1, 1]);
});

test("a look-up that could not go on inside another is finished by its own callers", async () => {
  const bot = new Bot();
  const last = bot.web.site({ "/rules": text("User-agent: *\nDisallow: /closed") });
  const middle = bot.web.site({ [ROBOTS]: redirect(`${last}/rules`) });
  expect(verdict(await bot.fetch(leadingTo(bot, `${middle}/page`)))).toBe("robots_unreachable");
  await bot.settle();
  expect(verdict(await bot.fetch(`${middle}/page`))).toBe("served");
  expect(bot.web.count(middle, ROBOTS)).toBe(1);
});
