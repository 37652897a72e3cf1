import { createExecutionContext, createScheduledController } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, test, vi } from "vitest";
import worker from "../../src/index.ts";
import { ROWS_PER_PART } from "../../src/store/cleanup.ts";
import { Bot, DAY, HOUR, MINUTE, block, isBlocked } from "../support/bot.ts";
import { ROBOTS, TDMREP, text } from "../support/web.ts";

async function cleanUpAfter(ms) {
  vi.spyOn(console, "log").mockImplementation(() => {});
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + ms);
  await worker.scheduled(createScheduledController(), env, createExecutionContext());
  clock.mockRestore();
}

async function filesOf(origin) {
  const { results } = await env.DB.prepare(
    "SELECT file FROM origin_files WHERE origin = ? ORDER BY file",
  )
    .bind(origin)
    .all();
  return results.map(({ file }) => file);
}

const RESERVING = { [TDMREP]: text('[{"location": "/", "tdm-reservation": 1}]') };
const FAILING = { [ROBOTS]: text("", 503, { "retry-after": "7200" }) };

test.each([
  ["both results stay for their day", {}, 23 * HOUR, ["robots.txt", "tdmrep.json"]],
  ["robots.txt stays while it could stand in after a failure", {}, 29 * DAY, ["robots.txt"]],
  ["nothing stays after that", {}, 30 * DAY + MINUTE, []],
  ["a reservation stays for good", RESERVING, 400 * DAY, ["tdmrep.json"]],
  ["a failure stays until its wait is over", FAILING, 2 * HOUR - MINUTE, ["robots.txt"]],
  ["a failure goes after its wait", FAILING, 2 * HOUR + MINUTE, []],
])("%s", async (_name, replies, ms, files) => {
  const bot = new Bot();
  const origin = bot.web.site(replies);
  await bot.fetch(`${origin}/page`);
  await bot.settle();
  await cleanUpAfter(ms);
  expect(await filesOf(origin)).toEqual(files);
});

test("it goes through the whole table, leaves the blocklist, and contacts no site", async () => {
  await block("kept.example");
  await env.DB.prepare(
    `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${ROWS_PER_PART + 100})
     INSERT INTO origin_files (origin, file, next_lookup_at, discard_at) SELECT 'old', i, 1, 1 FROM n`,
  ).run();
  await cleanUpAfter(0);
  expect(await filesOf("old")).toEqual([]);
  expect(await isBlocked("kept.example")).toBe(true);
  expect(fetch).not.toHaveBeenCalled();
});

test.each([
  ["a wait", { "/page": text("", 429, { "retry-after": "3600" }) }],
  ["a turn", { [ROBOTS]: text("User-agent: NodionBot\nCrawl-delay: 3600") }],
])("%s stays for as long as it can hold up a call", async (_name, replies) => {
  const bot = new Bot();
  const origin = bot.web.site(replies);
  await bot.fetch(`${origin}/page`);
  const count = env.DB.prepare("SELECT count(*) AS n FROM origin_pace WHERE origin = ?").bind(
    origin,
  );
  await cleanUpAfter(HOUR - MINUTE);
  expect(await count.first("n")).toBe(1);
  await cleanUpAfter(HOUR + MINUTE);
  expect(await count.first("n")).toBe(0);
});
