import { env } from "cloudflare:workers";
import { callFetch } from "../../src/api/calls.ts";
import { discardSpentRows } from "../../src/store/origin-files.ts";
import { createStateMemory } from "../../src/store/state-cache.ts";
import { MINUTE, SECOND, interceptedDb } from "../support/bot.ts";
import { ROBOTS, TDMREP } from "../support/web.ts";
import { Site, toResponse } from "./sites.ts";
import { Dice, Timeline } from "./timeline.ts";

const PATH_OF_FILE = { "robots.txt": ROBOTS, "tdmrep.json": TDMREP };
const UNLIMITED = { limit: async () => ({ success: true }) };

/** The real fetcher on the real D1, in several isolates, among sites and faults that a seed decides. */
export class World {
  timeline = new Timeline();
  hasFaults = true;
  calls = [];
  /** Each claim that D1 granted, and when its result was stored. No site can see that. */
  claims = [];
  blocks = [];
  #kvWrites = [];

  constructor(seed) {
    this.dice = new Dice(seed);
    this.sites = ["one", "two"].map(
      (name) => new Site(`https://www.${name}.seed${seed}.example`, this.dice),
    );
    for (const [index, site] of this.sites.entries()) site.neighbour = this.sites.at(index - 1);
    this.isolates = Array.from({ length: 3 }, () => ({ memory: createStateMemory() }));
  }

  call(site, path, { isolate = this.dice.pick(this.isolates), timeout_ms = 30_000 } = {}) {
    const call = { site, path, isolate, startedAt: this.timeline.now };
    this.calls.push(call);
    const bindings = {
      DB: this.#database(isolate),
      CACHE: this.#kv(isolate),
      CUSTOMER_RATE_LIMIT: UNLIMITED,
      SITE_RATE_LIMIT: UNLIMITED,
    };
    const platform = {
      now: () => this.timeline.now,
      setTimer: (ms, callback) => this.timeline.after(ms, () => isolate.isDead || callback()),
      fetch: (url, { signal }) => this.#request(call, new URL(url), signal),
      waitUntil() {},
      log() {},
      memory: isolate.memory,
    };
    this.timeline.after(0, () => {
      void callFetch({ env: bindings, platform }, { url: site.origin + path, timeout_ms }).then(
        (outcome) => {
          Object.assign(call, { outcome, endedAt: this.timeline.now });
        },
      );
    });
    return call;
  }

  async setBlocked(site, isBlocked) {
    const open = this.blocks.find((block) => block.site === site && block.until === Infinity);
    if (Boolean(open) === isBlocked) return;
    const sql = isBlocked
      ? "INSERT INTO blocked_domains (domain) VALUES (?)"
      : "DELETE FROM blocked_domains WHERE domain = ?";
    await env.DB.prepare(sql).bind(site.origin.replace("https://www.", "")).run();
    if (open) open.until = this.timeline.now;
    else this.blocks.push({ site, from: this.timeline.now, until: Infinity });
  }

  loseKv() {
    this.#kvWrites = [];
  }

  cleanUp() {
    return discardSpentRows(env.DB, this.timeline.now);
  }

  #fault(probability) {
    return this.hasFaults && this.dice.chance(probability);
  }

  #kill(isolate) {
    if (!isolate.isDead)
      this.isolates[this.isolates.indexOf(isolate)] = { memory: createStateMemory() };
    isolate.isDead = true;
  }

  /** Does the work after one delay and answers after another. A dead isolate hears nothing. */
  #roundTrip(isolate, latency, work) {
    return new Promise((resolve, reject) => {
      this.timeline.after(latency(), async () => {
        const [result] = await Promise.allSettled([work()]);
        const answer = () =>
          result.status === "fulfilled" ? resolve(result.value) : reject(result.reason);
        this.timeline.after(latency(), () => isolate.isDead || answer());
      });
    });
  }

  #database(isolate) {
    const latency = () => 1 + this.dice.upTo(this.#fault(0.02) ? 25 * SECOND : 30);
    return interceptedDb((sql, run, values) =>
      this.#roundTrip(isolate, latency, async () => {
        if (this.#fault(0.05)) throw new Error("D1 failed before the query");
        const row = await run();
        if (row) this.#noteWrite(isolate, sql, values, row);
        if (this.#fault(0.05)) throw new Error("D1 failed after the query");
        return row;
      }),
    );
  }

  #noteWrite(isolate, sql, values, row) {
    const { now } = this.timeline;
    if (sql.startsWith("INSERT")) {
      this.claims.push({
        origin: values[0],
        path: PATH_OF_FILE[values[1]],
        at: now,
        lease: row.leaseUntil,
      });
      if (this.#fault(0.08)) this.timeline.after(this.dice.upTo(400), () => this.#kill(isolate));
    } else if (sql.startsWith("UPDATE")) {
      const [origin, file, lease] = values.slice(-3);
      this.claims.findLast(
        (claim) =>
          claim.origin === origin && claim.path === PATH_OF_FILE[file] && claim.lease === lease,
      ).storedAt = now;
    }
  }

  /** Writes show late and out of order, and outlive their expiry. */
  #kv(isolate) {
    const trip = (work) =>
      this.#roundTrip(
        isolate,
        () => 1,
        async () => {
          if (this.#fault(0.05)) throw new Error("KV failed");
          return work();
        },
      );
    const visible = (key) =>
      this.#kvWrites.filter((write) => write.key === key && write.showsAt <= this.timeline.now);
    return {
      get: (key) =>
        trip(() => JSON.parse(visible(key).at(this.#fault(0.2) ? 0 : -1)?.value ?? "null")),
      put: (key, value) =>
        trip(() =>
          this.#kvWrites.push({ key, value, showsAt: this.timeline.now + this.dice.upTo(MINUTE) }),
        ),
    };
  }

  #request(call, { origin, pathname }, signal) {
    const site = this.sites.find((one) => one.origin === origin);
    const entry = { path: pathname, at: this.timeline.now, call, answer: site.answerTo(pathname) };
    site.log.push(entry);
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      if (entry.answer.fault === "silent") return;
      this.timeline.after(1 + this.dice.upTo(this.#fault(0.1) ? 12 * SECOND : 300), async () => {
        if (signal.aborted || call.isolate.isDead) return;
        entry.answeredAt = this.timeline.now;
        if (entry.answer.fault) return reject(new Error("Network connection lost."));
        resolve(toResponse(entry.answer));
        // Reading and converting a body is real work for the runtime.
        if (entry.answer.body !== undefined) await scheduler.wait(0);
      });
    });
  }
}
