// The figures of docs/figures.md. Time is simulated and every trip takes the same, so the wait
// counts the trips in a row exactly, on any machine.

import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import { callBatch } from "../../src/api/calls.ts";
import { MemoryBudget } from "../../src/memory/budget.ts";
import { createStateMemory } from "../../src/store/state-cache.ts";
import { Timeline } from "../simulation/timeline.ts";
import { MINUTE, interceptedDb } from "../support/bot.ts";
import { ROBOTS, WORDS, Web, redirect, text } from "../support/web.ts";

const TRIP_MS = 400;
const UNLIMITED = { limit: async () => ({ success: true }) };

class FarWorld {
  web = new Web();
  #timeline = new Timeline();
  #memories = [createStateMemory(), createStateMemory()];
  #open = 0;
  #cost;

  site(page = text(WORDS)) {
    const robots = text("User-agent: *\nDisallow: /private/");
    return `${this.web.site({ [ROBOTS]: robots, "/page": page })}/page`;
  }

  /** What fetching these URLs costs, the work after the answer included. */
  async measure(urls, isolate = 0) {
    const timeline = this.#timeline;
    const cost = (this.#cost = { trips: NaN, connections: 0, queries: 0, rowsWritten: 0 });
    const startedAt = timeline.now;
    let results;
    const call = async () => {
      ({ results } = await callBatch(this.#caller(isolate), { urls }));
      cost.trips = Math.floor((timeline.now - startedAt) / TRIP_MS);
    };
    timeline.after(0, () => void call());
    await timeline.run(MINUTE);
    const unserved = results.find(({ content }) => content !== WORDS);
    if (unserved) throw new Error(JSON.stringify(unserved));
    return cost;
  }

  #trip(work) {
    this.#cost.connections = Math.max(this.#cost.connections, ++this.#open);
    return new Promise((resolve) => {
      this.#timeline.after(TRIP_MS, async () => {
        const answer = await work();
        this.#open--;
        resolve(answer);
      });
    });
  }

  #caller(isolate) {
    const timeline = this.#timeline;
    const DB = interceptedDb(async (_queries, run) => {
      const answers = await this.#trip(run);
      this.#cost.queries += answers.length;
      for (const { meta } of answers) this.#cost.rowsWritten += meta.rows_written;
      return answers;
    });
    const CACHE = {
      get: (...given) => this.#trip(() => env.CACHE.get(...given)),
      put: (...given) => this.#trip(() => env.CACHE.put(...given)),
    };
    const platform = {
      now: () => timeline.now,
      setTimer: (ms, callback) => timeline.after(ms, callback),
      fetch: (url, init) => this.#trip(async () => timeline.watch(await this.web.fetch(url, init))),
      waitUntil() {},
      log() {},
      memory: this.#memories[isolate],
      budget: new MemoryBudget(),
    };
    const limits = { CUSTOMER_RATE_LIMIT: UNLIMITED, SITE_RATE_LIMIT: UNLIMITED };
    return { env: { DB, CACHE, ...limits }, platform };
  }
}

test("a new site takes three trips, and a known one two, in any isolate", async () => {
  const world = new FarWorld();
  const urls = [world.site()];
  expect(await world.measure(urls)).toMatchObject({ trips: 3, queries: 4, rowsWritten: 10 });
  expect(await world.measure(urls)).toMatchObject({ trips: 2, queries: 1, rowsWritten: 0 });
  expect(await world.measure(urls, 1)).toMatchObject({ trips: 2, queries: 2, rowsWritten: 0 });
});

test("a new site that redirects to another takes six", async () => {
  const world = new FarWorld();
  expect(await world.measure([world.site(redirect(world.site()))])).toMatchObject({ trips: 6 });
});

test.each([
  [10, 7],
  [20, 13],
])("%i results on new sites take %i, on six connections", async (count, trips) => {
  const world = new FarWorld();
  const urls = Array.from({ length: count }, () => world.site());
  expect(await world.measure(urls)).toMatchObject({ trips, connections: 6 });
});
