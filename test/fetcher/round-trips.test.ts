// The figures of docs/figures.md. Time is simulated and every trip takes the same, so the wait
// counts the trips in a row exactly, on any machine.

import { expect, test } from "vitest";
import { TimedBot } from "../support/timed-bot.ts";
import { ROBOTS, WORDS, redirect, text } from "../support/web.ts";

const TRIP_MS = 400;

function farWorld() {
  const bot = new TimedBot({ d1: TRIP_MS, kv: TRIP_MS, site: TRIP_MS });
  const site = (page = text(WORDS), robots = text("User-agent: *\nDisallow: /private/")) =>
    `${bot.web.site({ [ROBOTS]: robots, "/page": page })}/page`;

  /** What fetching these URLs costs, the work after the answer included. */
  async function measure(urls, isolate = 0) {
    bot.queries.length = 0;
    const { results, tookMs } = await bot.batch(urls, { isolate });
    expect(results.map(({ content }) => content)).toEqual(urls.map(() => WORDS));
    const answers = bot.queries.flatMap((trip) => trip.answers);
    return {
      trips: Math.floor(tookMs / TRIP_MS),
      connections: bot.mostConnections,
      queries: answers.length,
      rowsWritten: answers.reduce((sum, { meta }) => sum + meta.rows_written, 0),
    };
  }
  return { site, measure };
}

test("a new site takes three trips, and a known one two, in any isolate", async () => {
  const { site, measure } = farWorld();
  const urls = [site()];
  expect(await measure(urls)).toMatchObject({ trips: 3, queries: 4, rowsWritten: 6 });
  expect(await measure(urls)).toMatchObject({ trips: 2, queries: 1, rowsWritten: 0 });
  expect(await measure(urls, 1)).toMatchObject({ trips: 2, queries: 2, rowsWritten: 0 });
});

test("a new site that redirects to another takes six", async () => {
  const { site, measure } = farWorld();
  expect(await measure([site(redirect(site()))])).toMatchObject({ trips: 6 });
});

test("it takes eight if its robots.txt redirects there too, and four once both are known", async () => {
  const { site, measure } = farWorld();
  const www = site();
  const urls = [site(redirect(www), redirect(new URL(ROBOTS, www).href))];
  expect(await measure(urls)).toMatchObject({ trips: 8 });
  expect(await measure(urls)).toMatchObject({ trips: 4 });
});

test("a Crawl-delay costs a known site one more trip, which writes one row", async () => {
  const { site, measure } = farWorld();
  const urls = [site(text(WORDS), text("User-agent: NodionBot\nCrawl-delay: 10"))];
  await measure(urls);
  expect(await measure(urls)).toMatchObject({ trips: 3, rowsWritten: 1 });
});

test.each([
  [10, 7],
  [20, 13],
])("%i results on new sites take %i, on six connections", async (count, trips) => {
  const { site, measure } = farWorld();
  const urls = Array.from({ length: count }, () => site());
  expect(await measure(urls)).toMatchObject({ trips, connections: 6 });
});
