import { env } from "cloudflare:workers";
import { beforeEach, expect, test } from "vitest";
import { Bot, block, interceptedDb, verdict, isBlocked } from "../support/bot.ts";

const run = (sql, ...values) =>
  env.DB.prepare(sql)
    .bind(...values)
    .all();
const stored = async () => (await run("SELECT domain, reason FROM blocked_domains")).results;

beforeEach(() => run("DELETE FROM blocked_domains"));

test.each([
  ["shop.example", true],
  ["a.b.shop.example", true],
  ["workshop.example", false],
  ["shop.example.other.example", false],
  ["example", false],
])("with shop.example blocked, %s is blocked: %s", async (host, expected) => {
  await block("shop.example");
  expect(await isBlocked(host)).toBe(expected);
});

test.each([
  "Shop.EXAMPLE",
  " shop.example\t\r\n",
  ".shop.example.",
  "*.shop.example",
  "HTTPS://*.shop.example/",
  "\ufeffshop.example\u00a0",
])("%j is stored clean, once, with its reason", async (typed) => {
  for (let time = 0; time < 2; time++)
    await run("INSERT OR IGNORE INTO blocked_domains (domain, reason) VALUES (?, 'asked')", typed);
  expect(await stored()).toEqual([{ domain: "shop.example", reason: "asked" }]);
});

test.each([
  ["münchen.example", "punycode"],
  ["shop.example/news", "path"],
  ["https://shop.example:8443", "port"],
  ["team@shop.example", "e-mail"],
  ["a.example b.example", "list"],
  ["*.com", "single label"],
  ["co.uk", "public suffix"],
  ["192.0.2.1", "IP address"],
  ["a..example", "single dots"],
  ["*shop.example", "letters"],
  [" ", "empty"],
  [null, "empty"],
])("%j is rejected with a message about %s, in inserts and updates", async (typed, cause) => {
  await expect(
    run("INSERT OR IGNORE INTO blocked_domains (domain) VALUES (?)", typed),
  ).rejects.toThrow(cause);
  await block("kept.example");
  await expect(run("UPDATE blocked_domains SET domain = ?", typed)).rejects.toThrow("blocklist:");
  expect(await stored()).toEqual([{ domain: "kept.example", reason: null }]);
});

test("running the schema again loses nothing", async () => {
  await block("shop.example");
  await env.DB.batch(env.SCHEMA.map((sql) => env.DB.prepare(sql)));
  expect(await stored()).toHaveLength(1);
});

test("no query of a fetch scans a table", async () => {
  const steps = [];
  const DB = interceptedDb(async (queries, query) => {
    for (const { sql, values } of queries) {
      const plan = await run(`EXPLAIN QUERY PLAN ${sql}`, ...values);
      steps.push(...plan.results.map(({ detail }) => detail));
    }
    return query();
  });
  const bot = new Bot({ DB });
  await bot.fetch(`${bot.web.site()}/page`);
  await bot.settle();
  const onTables = steps.filter((step) => /blocked_domains|origin_files/.test(step));
  expect(new Set(onTables.map((step) => step.split(" ", 2).join(" ")))).toEqual(
    new Set(["SEARCH blocked_domains", "SEARCH origin_files"]),
  );
});

test("when it cannot be read, nothing is fetched", async () => {
  const bot = new Bot({ DB: interceptedDb(() => Promise.reject(new Error("down"))) });
  expect(verdict(await bot.fetch(`${bot.web.site()}/page`))).toBe("unavailable");
  expect(bot.web.log).toEqual([]);
});
