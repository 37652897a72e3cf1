import { describe, expect, test } from "vitest";
import {
  Bot,
  DAY,
  HOUR,
  MINUTE,
  SECOND,
  block,
  interceptedDb,
  verbsOf,
  verdict,
} from "../support/bot.ts";
import {
  BROKEN_OFF,
  DROPPED,
  ROBOTS,
  SILENT,
  delayed,
  endless,
  redirect,
  text,
} from "../support/web.ts";

const OPEN = text("User-agent: *\nDisallow: /closed");
const CLOSED = text("User-agent: *\nDisallow: /");

/** A site, and a way to visit it later from a new isolate. A visit gives the verdict and the look-ups so far. */
function visited(robots, bot = new Bot()) {
  const origin = bot.web.site({ [ROBOTS]: robots });
  const after = async (ms) => {
    bot.advance(ms);
    const outcome = await bot.fetch(`${origin}/page`, {}, { isolate: crypto.randomUUID() });
    await bot.settle();
    return [verdict(outcome), bot.web.count(origin, ROBOTS)];
  };
  return { bot, origin, after, change: (reply) => bot.web.serve(origin, { [ROBOTS]: reply }) };
}

test.each([
  ["rules", OPEN],
  ["a 404", text("", 404)],
  ["a 403 with rules in it", text("User-agent: *\nDisallow: /", 403)],
])("%s hold for 24 hours", async (_name, reply) => {
  const { after, change } = visited(reply);
  expect(await after(0)).toEqual(["served", 1]);
  change(CLOSED);
  expect(await after(DAY - MINUTE)).toEqual(["served", 1]);
  expect(await after(2 * MINUTE)).toEqual(["robots_disallowed", 2]);
});

test.each([
  ["a 500", text("", 500)],
  ["a 429", text("", 429)],
  ["a lost connection", DROPPED],
  ["a cut body", BROKEN_OFF],
  [
    "a compression that the runtime does not undo",
    text("????", 200, { "content-encoding": "GZIP" }),
  ],
  ["a challenge", text("", 202, { "x-amzn-waf-action": "challenge" })],
  ["an unknown compression", text("????", 200, { "content-encoding": "zstd" })],
  ["a redirect that the guard refuses", redirect("http://localhost/robots.txt")],
])("after %s with no earlier result, nothing is fetched for 5 minutes", async (_name, failure) => {
  const { after, change } = visited(failure);
  expect(await after(0)).toEqual(["robots_unreachable", 1]);
  change(OPEN);
  expect(await after(4.5 * MINUTE)).toEqual(["robots_unreachable", 1]);
  expect(await after(MINUTE)).toEqual(["served", 2]);
});

test("silence is a failure before the call's own deadline", async () => {
  const { bot, origin } = visited(SILENT);
  const { error } = await bot.fetch(`${origin}/page`, { timeout_ms: 60_000 }, { speedUp: 20 });
  expect(error).toMatchObject({
    code: "robots_unreachable",
    message: expect.stringContaining("10 seconds"),
  });
});

test("the last good result serves for 30 days, with 10 minutes between tries", async () => {
  const { after, change } = visited(OPEN);
  await after(0);
  change(text("", 503));
  expect(await after(25 * HOUR)).toEqual(["served", 2]);
  expect(await after(9.5 * MINUTE)).toEqual(["served", 2]);
  expect(await after(MINUTE)).toEqual(["served", 3]);
  expect(await after(28.5 * DAY)).toEqual(["served", 4]);
  expect(await after(DAY)).toEqual(["robots_unreachable", 5]);
});

test.each([
  ["1", 300],
  ["3600", 3600],
  ["9999999", 86_400],
  [new Date(Date.now() + 2 * HOUR).toUTCString(), 7200],
])("Retry-After only lengthens the wait, up to a day (%#)", async (header, seconds) => {
  const { bot, origin } = visited(text("", 429, { "retry-after": header }));
  const { error } = await bot.fetch(`${origin}/page`);
  expect(error.retry_after / seconds).toBeCloseTo(1, 1);
});

test.each([
  [5, "robots_disallowed"],
  [6, "robots_unreachable"],
])("%i redirects of robots.txt give %s", async (count, expected) => {
  const { bot, origin, after } = visited(redirect("/1"));
  for (let n = 1; n <= count; n++)
    bot.web.serve(origin, { [`/${n}`]: n === count ? CLOSED : redirect(`/${n + 1}`) });
  expect(await after(0)).toEqual([expected, 1]);
});

test("robots.txt is not followed to a blocked domain", async () => {
  const bot = new Bot();
  const blocked = bot.web.site();
  await block(blocked);
  expect(await visited(redirect(blocked + ROBOTS), bot).after(0)).toEqual([
    "robots_unreachable",
    1,
  ]);
  expect(bot.web.asked(blocked)).toEqual([]);
});

test("scheme and port each have their own file", async () => {
  const { bot, origin, after } = visited(CLOSED);
  await after(0);
  for (const other of [origin.replace("https", "http"), `${origin}:8443`]) {
    expect(verdict(await bot.fetch(`${bot.web.site({}, other)}/page`))).toBe("served");
  }
});

test("UTF-16 and endless files are read", async () => {
  const utf16 = Uint16Array.from("\ufeffUser-agent: *\nDisallow: /", (letter) =>
    letter.charCodeAt(0),
  );
  const neverEnding = endless("User-agent: *\nDisallow: /page\n", "Disallow: /old\n".repeat(500));
  for (const reply of [text(utf16), neverEnding])
    expect(await visited(reply).after(0)).toEqual(["robots_disallowed", 1]);
});

describe("across isolates", () => {
  test("calls at once share one look-up, and wait for it instead of using expired rules", async () => {
    const { bot, origin, change } = visited(delayed(200, OPEN));
    const burst = async () => {
      const calls = Array.from({ length: 12 }, (_, isolate) =>
        bot.fetch(`${origin}/page`, {}, { isolate }),
      );
      return [new Set((await Promise.all(calls)).map(verdict)), bot.web.count(origin, ROBOTS)];
    };
    expect(await burst()).toEqual([new Set(["served"]), 1]);
    change(delayed(200, CLOSED));
    bot.advance(DAY + MINUTE);
    expect(await burst()).toEqual([new Set(["robots_disallowed"]), 2]);
  });

  test("an impatient caller records no failure, and its page is not fetched later", async () => {
    const { bot, origin, after } = visited(delayed(1300, OPEN));
    expect(verdict(await bot.fetch(`${origin}/page`, { timeout_ms: 1000 }))).toBe("timeout");
    expect(await after(0)).toEqual(["served", 1]);
    expect(bot.web.count(origin, "/page")).toBe(1);
  });

  test("a result that is never stored counts as a failure", async () => {
    const DB = interceptedDb((queries, run) =>
      verbsOf(queries).includes("UPDATE") ? Promise.reject(new Error("D1 is down")) : run(),
    );
    const { after } = visited(CLOSED, new Bot({ DB }));
    expect(await after(0)).toEqual(["robots_disallowed", 1]);
    expect(await after(30 * SECOND)).toEqual(["robots_unreachable", 1]);
    expect(await after(5 * MINUTE)).toEqual(["robots_disallowed", 2]);
  });

  test("a slow answer from D1 is not taken for a lease that ran out", async () => {
    const DB = interceptedDb(async (queries, run) => {
      const answers = await run();
      if (verbsOf(queries) === "SELECT" && /"leaseUntil":\d/.test(answers[0].results[0]?.json)) {
        await scheduler.wait(600);
        bot.advance(30 * SECOND);
      }
      return answers;
    });
    const { bot, origin, after, change } = visited(OPEN, new Bot({ DB }));
    await after(0);
    change(delayed(300, CLOSED));
    bot.advance(DAY + MINUTE);
    const first = bot.fetch(`${origin}/page`);
    await scheduler.wait(100);
    expect(verdict(await bot.fetch(`${origin}/page`, {}, { isolate: 1 }))).toBe(
      "robots_disallowed",
    );
    await first;
  });

  test("a KV that fails costs the site nothing", async () => {
    const { after } = visited(OPEN, new Bot({ CACHE: { get: DROPPED, put: DROPPED } }));
    expect([await after(0), await after(HOUR)]).toEqual([
      ["served", 1],
      ["served", 1],
    ]);
  });
});

test.each([
  ["an open site", OPEN],
  ["a site that closes tdmrep.json", text("User-agent: *\nDisallow: /.well-known/")],
])(
  "a warm fetch of %s costs one D1 query a hop, no write and no look-up",
  async (_name, robots) => {
    const queries = [];
    const DB = interceptedDb((trip, run) => queries.push(verbsOf(trip)) && run());
    const { bot, origin, after } = visited(robots, new Bot({ DB }));
    bot.web.serve(origin, { "/in": redirect("/page") });
    await after(0);
    queries.length = bot.web.log.length = 0;
    // Slow timers give KV the time to answer on a busy machine.
    const from = { isolate: "new", speedUp: 0.01 };
    expect(verdict(await bot.fetch(`${origin}/in`, {}, from))).toBe("served");
    await bot.settle();
    expect(queries).toEqual(["SELECT", "SELECT"]);
    expect(bot.web.asked(origin)).toEqual(["/in", "/page"]);
  },
);
