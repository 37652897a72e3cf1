// format-1.json and format-2.json are D1 and KV as versions 1.0.0 and 2.0.0 left them after visiting
// some sites. Never change them.

import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { Bot, DAY, HOUR, MINUTE, verdict } from "../support/bot.ts";
import { PAGE, ROBOTS, TDMREP, text } from "../support/web.ts";
import format1 from "./format-1.json";
import format2 from "./format-2.json";

const runAll = (statements) => env.DB.batch(statements.map((sql) => env.DB.prepare(sql)));

async function restoreD1(stored) {
  const { results } = await env.DB.prepare(
    "SELECT type, name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB '_cf*'",
  ).all();
  await runAll([...results.map(({ type, name }) => `DROP ${type} ${name}`), ...stored.schema]);
  for (const [table, rows] of Object.entries(stored.tables)) {
    const places = Object.keys(rows[0]).fill("?").join();
    const insert = env.DB.prepare(`INSERT INTO ${table} VALUES (${places})`);
    await env.DB.batch(rows.map((row) => insert.bind(...Object.values(row))));
  }
}

const ONLY_IN_FORMAT_2 = [
  ["rules", "/paid/a", "content_signal"],
  ["unconfirmed", "/books/a", "tdm_reserved"],
  ["closed", "/page", "robots_disallowed"],
  ["alias", "/page", "served"],
  ["alias", "/closed", "robots_disallowed"],
];

describe.each([
  ["format 1, D1 alone", format1, {}],
  ["format 1, D1 and KV", format1, format1.kv],
  ["format 2, D1 alone", format2, {}],
  ["format 2, D1 and KV", format2, format2.kv],
])("%s", (_name, stored, copies) => {
  let bot;
  const visit = (site, path) =>
    bot.fetch(bot.web.serve(`https://${site}.example`, { [path]: PAGE }) + path);
  const lookups = () =>
    bot.web.log.filter(({ url }) => url.endsWith(ROBOTS) || url.endsWith(TDMREP));

  beforeEach(async () => {
    await bot?.settle();
    await restoreD1(stored);
    for (const { name } of (await env.CACHE.list()).keys) await env.CACHE.delete(name);
    for (const [key, value] of Object.entries(copies)) await env.CACHE.put(key, value);
    await runAll(env.SCHEMA);
    bot = new Bot();
    bot.advance(stored.at + MINUTE - Date.now());
  });

  test("schema.sql keeps every row", async () => {
    for (const [table, rows] of Object.entries(stored.tables)) {
      expect((await env.DB.prepare(`SELECT * FROM ${table}`).all()).results).toMatchObject(rows);
    }
  });

  test("every block, rule and reservation holds, with no new look-up", async () => {
    const expected = [
      ["www.blocked", "/page", "domain_blocked"],
      ["rules", "/page", "served"],
      ["rules", "/closed", "robots_disallowed"],
      ["rules", "/members/a", "content_signal"],
      ["reserved", "/books/a", "tdm_reserved"],
      ["reserved", "/books/free", "served"],
      ["failing", "/closed", "robots_disallowed"],
      ["failing", "/books/a", "tdm_reserved"],
      ["shut", "/books/a", "tdm_reserved"],
      ["busy", "/page", "robots_unreachable"],
      ["lost", "/page", "robots_unreachable"],
      ...(stored === format2 ? ONLY_IN_FORMAT_2 : []),
    ];
    for (const [site, path, code] of expected)
      expect([site, path, verdict(await visit(site, path))]).toEqual([site, path, code]);
    expect(lookups()).toEqual([]);
  });

  test.each([
    ["lost", 5 * MINUTE],
    ["failing", 10 * MINUTE],
    ["busy", 2 * HOUR],
    ["rules", DAY],
  ])("the wait of %s.example runs to its end", async (site, waitMs) => {
    bot.advance(waitMs - 2 * MINUTE);
    await visit(site, "/page");
    expect(lookups()).toEqual([]);
    bot.advance(2 * MINUTE);
    await visit(site, "/page");
    expect(lookups()[0].url).toBe(`https://${site}.example${ROBOTS}`);
    // Version 2.0.0 also lost a claim on tdmrep.json, whose wait is longer.
    bot.advance(5 * MINUTE);
    expect(verdict(await visit(site, "/page"))).toBe("served");
    expect(lookups()).toHaveLength(2);
  });

  test("a site can set a wait", async () => {
    bot.web.serve("https://rules.example", { "/busy": text("", 429) });
    expect((await bot.fetch("https://rules.example/busy")).retry_after).toBe(30);
    expect(verdict(await visit("rules", "/page"))).toBe("rate_limited");
  });

  test("a stored reservation outlasts a 403", async () => {
    bot.web.serve("https://reserved.example", { [TDMREP]: text("", 403) });
    bot.advance(2 * DAY);
    expect(verdict(await visit("reserved", "/books/a"))).toBe("tdm_reserved");
  });
});

test("a row of format 2 has its signals, and gains its Crawl-delay at the next look-up", async () => {
  await restoreD1(format2);
  await runAll(env.SCHEMA);
  const bot = new Bot();
  bot.advance(format2.at + MINUTE - Date.now());
  const robots = text("User-agent: NodionBot\nCrawl-delay: 60");
  const url = `${bot.web.site({ [ROBOTS]: robots }, "https://paced.example")}/page`;
  expect((await bot.fetch(url)).signals).toEqual({ "ai-train": "no", use: "reference" });
  expect(verdict(await bot.fetch(url))).toBe("served");
  bot.advance(DAY);
  expect([await bot.fetch(url), await bot.fetch(url)].map(verdict)).toEqual([
    "served",
    "rate_limited",
  ]);
});
