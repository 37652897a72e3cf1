// format-1.json is D1 and KV as version 1.0.0 left them after visiting six sites. Never change it.

import { env } from "cloudflare:workers";
import { beforeEach, describe, expect, test } from "vitest";
import { Bot, DAY, HOUR, MINUTE, verdict } from "../support/bot.ts";
import { PAGE, ROBOTS, TDMREP, text } from "../support/web.ts";
import stored from "./format-1.json";

const runAll = (statements) => env.DB.batch(statements.map((sql) => env.DB.prepare(sql)));

async function restoreD1() {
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

describe.each([
  ["D1 alone", {}],
  ["D1 and KV", stored.kv],
])("format 1, %s", (_name, copies) => {
  let bot;
  const visit = (site, path) =>
    bot.fetch(bot.web.serve(`https://${site}.example`, { [path]: PAGE }) + path);
  const lookups = () =>
    bot.web.log.filter(({ url }) => url.endsWith(ROBOTS) || url.endsWith(TDMREP));

  beforeEach(async () => {
    await bot?.settle();
    await restoreD1();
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
    expect(verdict(await visit(site, "/page"))).toBe("served");
    expect(lookups()).toHaveLength(2);
  });

  test("a stored reservation outlasts a 403", async () => {
    bot.web.serve("https://reserved.example", { [TDMREP]: text("", 403) });
    bot.advance(2 * DAY);
    expect(verdict(await visit("reserved", "/books/a"))).toBe("tdm_reserved");
  });
});
