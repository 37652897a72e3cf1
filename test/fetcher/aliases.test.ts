// A robots.txt that redirects to exactly another origin's.

import { expect, test } from "vitest";
import { Bot, DAY, HOUR, MINUTE, block, verdict } from "../support/bot.ts";
import { ROBOTS, redirect, text } from "../support/web.ts";

const OPEN = text("User-agent: *\nDisallow: /closed");
const CLOSED = text("User-agent: *\nDisallow: /");

function world() {
  const bot = new Bot();
  const to = (origin) => ({ [ROBOTS]: redirect(origin + ROBOTS, 301) });
  const visit = async (origin, afterMs = 0) => {
    bot.advance(afterMs);
    const outcome = await bot.fetch(`${origin}/page`, {}, { isolate: crypto.randomUUID() });
    await bot.settle();
    return verdict(outcome);
  };
  const counts = (...origins) => origins.map((origin) => bot.web.count(origin, ROBOTS));
  return { bot, web: bot.web, to, visit, counts };
}

test("many aliases cost their target one request a day, and none of its rate limit", async () => {
  const { bot, web, to, visit, counts } = world();
  const counted = [];
  bot.env.SITE_RATE_LIMIT = { limit: async ({ key }) => ({ success: counted.push(key) > 0 }) };
  const target = web.site({ [ROBOTS]: OPEN });
  await visit(target);
  counted.length = 0;
  const { results } = await bot.batch(
    Array.from({ length: 12 }, () => `${web.site(to(target))}/closed`),
  );
  expect(results.map(({ error }) => error.rule)).toEqual(
    results.map(() => ({ line: 2, text: "Disallow: /closed" })),
  );
  expect(counts(target)).toEqual([1]);
  expect(counted).not.toContain(new URL(target).host);
});

test("the redirect and its target each keep their own day", async () => {
  const { web, to, visit, counts } = world();
  const target = web.site({ [ROBOTS]: OPEN });
  const alias = web.site(to(target));
  await visit(target);
  expect(await visit(alias, 20 * HOUR)).toBe("served");
  web.serve(target, { [ROBOTS]: CLOSED });
  expect(await visit(alias, 5 * HOUR)).toBe("robots_disallowed");
  expect(counts(alias, target)).toEqual([1, 2]);
  web.serve(alias, { [ROBOTS]: OPEN });
  expect(await visit(alias, 20 * HOUR)).toBe("served");
  expect(counts(alias, target)).toEqual([2, 2]);
});

test("a target that fails closes its alias for its own five minutes", async () => {
  const { web, to, visit, counts } = world();
  const target = web.site({ [ROBOTS]: text("", 500) });
  const alias = web.site(to(target));
  expect(await visit(alias)).toBe("robots_unreachable");
  web.serve(target, { [ROBOTS]: OPEN });
  expect(await visit(alias, 5.5 * MINUTE)).toBe("served");
  expect(counts(alias, target)).toEqual([1, 2]);
});

test.each([
  [5, "robots_disallowed"],
  [6, "robots_unreachable"],
])("a chain of %i gives %s", async (length, code) => {
  const { web, to, visit } = world();
  let origin = web.site({ [ROBOTS]: CLOSED });
  for (let n = 0; n < length; n++) origin = web.site(to(origin));
  expect(await visit(origin)).toBe(code);
});

test("two that redirect to each other fail at once, and recover when the second is mended", async () => {
  const { web, to, visit, counts } = world();
  const one = web.site();
  const other = web.site(to(one));
  web.serve(one, to(other));
  expect([await visit(one), await visit(other)]).toEqual(Array(2).fill("robots_unreachable"));
  expect(counts(one, other)).toEqual([1, 1]);
  web.serve(other, { [ROBOTS]: OPEN });
  expect(await visit(one, 5.5 * MINUTE)).toBe("served");
});

test("so do two that are looked up at the same time", async () => {
  const { bot, web, to, counts } = world();
  const one = web.site();
  const other = web.site(to(one));
  web.serve(one, to(other));
  const { results } = await bot.batch([`${one}/page`, `${other}/page`], { timeout_ms: 8000 });
  expect(results.map(verdict)).toEqual(Array(2).fill("robots_unreachable"));
  expect(counts(one, other)).toEqual([1, 1]);
});

test("a site that turns its redirect round stays open", async () => {
  const { web, to, visit } = world();
  const www = web.site({ [ROBOTS]: OPEN });
  const bare = web.site(to(www));
  await visit(www);
  await visit(bare, 12 * HOUR);
  web.serve(www, to(bare));
  web.serve(bare, { [ROBOTS]: CLOSED });
  expect([await visit(www, 13 * HOUR), await visit(bare)]).toEqual(["served", "served"]);
  expect(await visit(www, 12 * HOUR)).toBe("robots_disallowed");
});

test("a look-up does not wait for itself through an alias", async () => {
  const { bot, web, to } = world();
  const www = web.site();
  web.serve(www, { [ROBOTS]: redirect(`${web.site(to(www))}/home`) });
  expect(verdict(await bot.fetch(`${www}/page`, { timeout_ms: 8000 }))).toBe("robots_unreachable");
});

test("a target that is blocked later is not asked again, and its last rules hold", async () => {
  const { bot, web, to, visit, counts } = world();
  const target = web.site({ [ROBOTS]: OPEN });
  const alias = web.site(to(target));
  await visit(alias);
  await block(target);
  expect(await visit(alias, DAY + MINUTE)).toBe("served");
  expect(verdict(await bot.fetch(`${alias}/closed`))).toBe("robots_disallowed");
  expect(counts(target)).toEqual([1]);
});

test("a site's own file cannot pass for a stored redirect", async () => {
  const { web, visit, counts } = world();
  const other = web.site({ [ROBOTS]: CLOSED });
  expect(await visit(web.site({ [ROBOTS]: text(`# Redirects to ${other}\nAllow: /`) }))).toBe(
    "served",
  );
  expect(counts(other)).toEqual([0]);
});
