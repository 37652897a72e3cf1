// A look-up that a site redirects elsewhere.

import { expect, test } from "vitest";
import { Bot, verdict } from "../support/bot.ts";
import { ROBOTS, redirect, text } from "../support/web.ts";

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

test.each([
  ["SITE_RATE_LIMIT", "robots_unreachable", []],
  ["CUSTOMER_RATE_LIMIT", "served", [ROBOTS]],
])("when the other site is past its %s, the page is %s", async (binding, code, asked) => {
  const limit = async ({ key }) => ({ success: !key.startsWith("full.example") });
  const bot = new Bot({ [binding]: { limit } });
  expect(verdict(await bot.fetch(leadingTo(bot, "https://full.example/robots.txt")))).toBe(code);
  expect(bot.web.asked("https://full.example")).toEqual(asked);
});
