import { env } from "cloudflare:workers";
import { callBatch } from "../../src/api/calls.ts";
import { CallClock, Isolate } from "../simulation/isolate.ts";
import { Timeline } from "../simulation/timeline.ts";
import { MINUTE, interceptedDb } from "./bot.ts";
import { Web } from "./web.ts";

const UNLIMITED = { limit: async () => ({ success: true }) };

/**
 * The real fetcher on the real D1 and KV in simulated time, with production's clock. Each trip takes
 * what `latency` says, so a test can state exact times on any machine.
 */
export class TimedBot {
  web = new Web();
  timeline = new Timeline();
  startedAt = this.timeline.now;
  isolates = Array.from({ length: 3 }, () => new Isolate(this.timeline));
  /** Every request to a site and every trip to D1, with the time since `startedAt` at which it left. */
  requests = [];
  queries = [];
  mostConnections = 0;
  /** May throw in place of D1. */
  beforeQuery = (_queries) => {};
  #connections = 0;

  /** In milliseconds. `site` may be a function of the URL. */
  constructor(latency = {}) {
    this.latency = { d1: 10, kv: 2, site: 50, ...latency };
  }

  /** Starts a batch. The call that it gives gets its `results` and `tookMs` as time passes. */
  start(urls, { afterMs = 0, isolate = 0, customer, ...options } = {}) {
    const { timeline } = this;
    const call = {};
    const run = async (clock) => {
      const from = timeline.now;
      const answer = await callBatch(this.#caller(clock, customer), { urls, ...options });
      Object.assign(call, answer, { tookMs: timeline.now - from });
    };
    timeline.after(afterMs, () => void run(new CallClock(this.isolates[isolate])));
    return call;
  }

  pass(ms = MINUTE) {
    return this.timeline.run(ms);
  }

  /** A whole batch, and the minute in which it falls. */
  async batch(urls, options) {
    const call = this.start(urls, options);
    await this.pass();
    return call;
  }

  timesOf(url) {
    return this.requests.filter((request) => request.url.startsWith(url)).map(({ at }) => at);
  }

  #trip(clock, ms, work, lateMs) {
    this.mostConnections = Math.max(this.mostConnections, ++this.#connections);
    return new Promise((resolve) => {
      this.timeline.after(ms, async () => {
        const result = work();
        await Promise.allSettled([result]);
        this.#connections--;
        clock.hear(() => resolve(result), lateMs);
      });
    });
  }

  #fetch(clock, url, init) {
    const { site, answerAfterStall } = this.latency;
    this.requests.push({ url, at: this.timeline.now - this.startedAt });
    const ms = typeof site === "function" ? site(url) : site;
    const answer = async () => this.timeline.watch(await this.web.fetch(url, init));
    return new Promise((resolve, reject) => {
      init.signal.addEventListener("abort", () => reject(init.signal.reason));
      this.#trip(clock, ms, answer, answerAfterStall).then(resolve, reject);
    });
  }

  #caller(clock, customer) {
    const DB = interceptedDb((queries, run) => {
      const trip = { queries, at: this.timeline.now - this.startedAt };
      this.queries.push(trip);
      return this.#trip(clock, this.latency.d1, async () => {
        this.beforeQuery(queries);
        return (trip.answers = await run());
      });
    });
    const CACHE = {
      get: (...given) => this.#trip(clock, this.latency.kv, () => env.CACHE.get(...given)),
      put: (...given) => this.#trip(clock, this.latency.kv, () => env.CACHE.put(...given)),
    };
    const platform = {
      now: clock.now,
      setTimer: clock.setTimer,
      fetch: (url, init) => this.#fetch(clock, url, init),
      waitUntil() {},
      log() {},
      memory: clock.isolate.memory,
      budget: clock.isolate.budget,
    };
    const limits = { CUSTOMER_RATE_LIMIT: UNLIMITED, SITE_RATE_LIMIT: UNLIMITED };
    return { env: { DB, CACHE, ...limits }, platform, customer };
  }
}
