import { callBatch, callFetch } from "../../src/api/calls.ts";
import { discardSpentRows } from "../../src/store/cleanup.ts";
import { MINUTE, SECOND, interceptedDb } from "../support/bot.ts";
import { ROBOTS, TDMREP } from "../support/web.ts";
import { CallClock, Isolate } from "./isolate.ts";
import { Site, toResponse } from "./sites.ts";
import { Dice, Timeline } from "./timeline.ts";

const PATH_OF_FILE = { "robots.txt": ROBOTS, "tdmrep.json": TDMREP };
/** Enough to fill a batch's connections. */
const SITES = 6;

/** The real fetcher on the real D1, in several isolates, among sites and faults that a seed decides. */
export class World {
  timeline = new Timeline();
  hasFaults = true;
  calls = [];
  /** Each claim that D1 granted, and when it was settled or given back. No site can see that. */
  claims = [];
  blocks = [];
  #kvWrites = [];

  constructor(seed, db) {
    this.db = db;
    this.dice = new Dice(seed);
    this.sites = Array.from(
      { length: SITES },
      (_, n) => new Site(`https://www.site${n}-seed${seed}.example`, this.dice, this.timeline),
    );
    // The first two redirect to each other, and the rest to one of them.
    for (const [index, site] of this.sites.entries()) site.neighbour = this.sites[(index + 1) % 2];
    for (const site of this.sites) site.change();
    this.isolates = Array.from({ length: 3 }, () => new Isolate(this.timeline));
  }

  /** Several URLs make a batch. */
  call(urls, timeout_ms = 30_000) {
    const isolate = this.dice.pick(this.isolates);
    const call = {
      urls,
      isolate,
      clock: new CallClock(isolate),
      customer: this.dice.pick(["one", "one", "two", undefined]),
      startedAt: this.timeline.now,
      /** The call's requests to sites, D1 and KV, each from `at` until `endedAt`. */
      trips: [],
      counted: [],
      slowestAnswerMs: 0,
    };
    this.calls.push(call);
    const bindings = {
      DB: this.#database(call),
      CACHE: this.#kv(call),
      CUSTOMER_RATE_LIMIT: { limit: async () => ({ success: !this.#fault(0.02) }) },
      SITE_RATE_LIMIT: { limit: async ({ key }) => this.#count(call, key) },
    };
    const platform = {
      now: call.clock.now,
      setTimer: call.clock.setTimer,
      fetch: (url, { signal }) => this.#request(call, new URL(url), signal),
      waitUntil() {},
      log() {},
      memory: call.isolate.memory,
      budget: call.isolate.budget,
    };
    const caller = { env: bindings, platform, customer: call.customer };
    const run = async () => {
      const answer = await (urls.length === 1
        ? callFetch(caller, { url: urls[0], timeout_ms })
        : callBatch(caller, { urls, timeout_ms }));
      Object.assign(call, { outcomes: answer.results ?? [answer], endedAt: this.timeline.now });
    };
    this.timeline.after(0, () => call.clock.hear(() => void run()));
    return call;
  }

  async setBlocked(site, isBlocked) {
    const open = this.blocks.find((block) => block.site === site && block.until === Infinity);
    if (Boolean(open) === isBlocked) return;
    const sql = isBlocked
      ? "INSERT INTO blocked_domains (domain) VALUES (?)"
      : "DELETE FROM blocked_domains WHERE domain = ?";
    await this.db.prepare(sql).bind(site.origin.replace("https://www.", "")).run();
    if (open) open.until = this.timeline.now;
    else this.blocks.push({ site, from: this.timeline.now, until: Infinity });
  }

  loseKv() {
    this.#kvWrites = [];
  }

  cleanUp() {
    return discardSpentRows(this.db, this.timeline.now);
  }

  #fault(probability) {
    return this.hasFaults && this.dice.chance(probability);
  }

  #count(call, domain) {
    const success = !this.#fault(0.02);
    call.counted.push({ origin: `https://www.${domain}`, success });
    return { success };
  }

  #kill(isolate) {
    if (!isolate.isDead) this.isolates[this.isolates.indexOf(isolate)] = new Isolate(this.timeline);
    isolate.isDead = true;
  }

  /** Does the work after one delay and answers after another. */
  #roundTrip(call, store, latency, work) {
    const { timeline } = this;
    const trip = { store, at: timeline.now };
    call.trips.push(trip);
    return new Promise((resolve, reject) => {
      timeline.after(latency(), async () => {
        const [result] = await Promise.allSettled([work()]);
        const doneAt = timeline.now;
        const answer = () => {
          trip.endedAt = timeline.now;
          if (store === "D1")
            call.slowestAnswerMs = Math.max(call.slowestAnswerMs, timeline.now - doneAt);
          if (result.status === "fulfilled") resolve(result.value);
          else reject(result.reason);
        };
        timeline.after(latency(), () => call.clock.hear(answer));
      });
    });
  }

  #database(call) {
    const latency = () => 1 + this.dice.upTo(this.#fault(0.015) ? 25 * SECOND : 30);
    const failSometimes = (when) => {
      if (!this.#fault(0.06)) return;
      call.sawD1Fail = true;
      throw new Error(
        this.dice.chance(0.3) ? "D1 DB is overloaded." : `D1 failed ${when} the query`,
      );
    };
    const intercept = (queries, run) =>
      this.#roundTrip(call, "D1", latency, async () => {
        failSometimes("before");
        const answers = await run();
        for (const [index, query] of queries.entries()) {
          if (query.sql.startsWith("INSERT INTO origin_files")) this.#noteClaims(call, answers);
          if (query.sql.startsWith("UPDATE") && answers[index].meta.changes) this.#noteEnd(query);
        }
        failSometimes("after");
        return answers;
      });
    return interceptedDb(intercept, this.db);
  }

  #noteClaims(call, [granted, states]) {
    for (const { origin, file } of granted.results) {
      const state = states.results
        .map(({ json }) => JSON.parse(json))
        .find((row) => row.origin === origin && row.file === file);
      const path = PATH_OF_FILE[file];
      const isResumed = state.failure?.startsWith("interrupted");
      this.claims.push({
        origin,
        path,
        call,
        at: this.timeline.now,
        lease: state.leaseUntil,
        isResumed,
      });
    }
    if (granted.results.length > 0 && this.#fault(0.08))
      this.timeline.after(this.dice.upTo(600), () => this.#kill(call.isolate));
  }

  #noteEnd({ sql, values }) {
    const [origin, file, lease] = values.slice(-3);
    const claim = this.claims.findLast(
      (one) => one.origin === origin && one.path === PATH_OF_FILE[file] && one.lease === lease,
    );
    const isResult = sql.includes("rules");
    claim[isResult ? "storedAt" : "givenBackAt"] ??= this.timeline.now;
    if (isResult) claim.failure = values[2];
  }

  /** Reads are near or far. Writes show late and out of order, and outlive their expiry. */
  #kv(call) {
    const trip = (work) =>
      this.#roundTrip(
        call,
        "KV",
        () => (this.#fault(0.02) ? 25 * SECOND : this.dice.pick([1, 1, 1, 40])),
        async () => {
          if (this.#fault(0.05)) throw new Error("KV failed");
          return work();
        },
      );
    const read = (key) => {
      const visible = this.#kvWrites.filter(
        (write) => write.key === key && write.showsAt <= this.timeline.now,
      );
      return JSON.parse(visible.at(this.#fault(0.2) ? 0 : -1)?.value ?? "null");
    };
    return {
      get: (keys) => trip(() => new Map(keys.map((key) => [key, read(key)]))),
      put: (key, value) =>
        trip(() =>
          this.#kvWrites.push({ key, value, showsAt: this.timeline.now + this.dice.upTo(MINUTE) }),
        ),
    };
  }

  #request(call, { origin, pathname: path, searchParams }, signal) {
    const { timeline } = this;
    const site = this.sites.find((one) => one.origin === origin);
    const entry = {
      origin,
      path,
      call,
      at: timeline.now,
      clockLagMs: timeline.now - call.clock.now(),
      /** The earliest that this hop can have begun. */
      hopAt: Number(searchParams.get("sent") ?? call.startedAt),
      answer: site.answerTo(path),
      latencyMs: 1 + this.dice.upTo(this.#fault(0.1) ? 12 * SECOND : 300),
      claim: this.claims.findLast(
        (one) => one.call === call && one.origin === origin && one.path === path,
      ),
    };
    if (entry.claim) entry.claim.wasUsed = true;
    site.log.push(entry);
    call.trips.push(entry);
    // Another customer's page arrives, and takes the isolate this long to convert.
    if (this.#fault(0.04))
      timeline.after(this.dice.upTo(100), () => call.isolate.stall(this.dice.upTo(25 * SECOND)));
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => {
        entry.endedAt ??= timeline.now;
        reject(signal.reason);
      });
      if (entry.answer.fault === "silent") return;
      const answer = () => {
        if (signal.aborted) return;
        entry.endedAt = entry.answeredAt = timeline.now;
        if (entry.answer.fault) reject(new Error("Network connection lost."));
        else resolve(timeline.watch(toResponse(entry.answer)));
      };
      // After a stall, the timers that are overdue may well get their turn first.
      timeline.after(entry.latencyMs, () => call.clock.hear(answer, this.dice.upTo(200)));
    });
  }
}
