import { callBatch, callFetch } from "../../src/api/calls.ts";
import { discardSpentRows } from "../../src/store/cleanup.ts";
import { MemoryBudget } from "../../src/memory/budget.ts";
import { createStateMemory } from "../../src/store/state-cache.ts";
import { MINUTE, SECOND, interceptedDb } from "../support/bot.ts";
import { ROBOTS, TDMREP } from "../support/web.ts";
import { Site, toResponse } from "./sites.ts";
import { Dice, Timeline } from "./timeline.ts";

const newIsolate = () => ({ memory: createStateMemory(), budget: new MemoryBudget() });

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
    this.isolates = Array.from({ length: 3 }, () => newIsolate());
  }

  /** Several URLs make a batch. */
  call(urls, timeout_ms = 30_000) {
    const call = {
      urls,
      isolate: this.dice.pick(this.isolates),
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
      now: () => this.timeline.now,
      setTimer: (ms, callback) => this.timeline.after(ms, () => call.isolate.isDead || callback()),
      fetch: (url, { signal }) => this.#request(call, new URL(url), signal),
      waitUntil() {},
      log() {},
      memory: call.isolate.memory,
      budget: call.isolate.budget,
    };
    const caller = { env: bindings, platform };
    const run = async () => {
      const answer = await (urls.length === 1
        ? callFetch(caller, { url: urls[0], timeout_ms })
        : callBatch(caller, { urls, timeout_ms }));
      Object.assign(call, { outcomes: answer.results ?? [answer], endedAt: this.timeline.now });
    };
    this.timeline.after(0, () => void run());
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
    if (!isolate.isDead) this.isolates[this.isolates.indexOf(isolate)] = newIsolate();
    isolate.isDead = true;
  }

  /** Does the work after one delay and answers after another. A dead isolate hears nothing. */
  #roundTrip(call, latency, work) {
    const trip = { at: this.timeline.now };
    call.trips.push(trip);
    return new Promise((resolve, reject) => {
      this.timeline.after(latency(), async () => {
        const [result] = await Promise.allSettled([work()]);
        const answerMs = latency();
        call.slowestAnswerMs = Math.max(call.slowestAnswerMs, answerMs);
        this.timeline.after(answerMs, () => {
          if (call.isolate.isDead) return;
          trip.endedAt = this.timeline.now;
          if (result.status === "fulfilled") resolve(result.value);
          else reject(result.reason);
        });
      });
    });
  }

  #database(call) {
    const latency = () => 1 + this.dice.upTo(this.#fault(0.015) ? 25 * SECOND : 30);
    const failSometimes = (when) => {
      if (!this.#fault(0.06)) return;
      call.sawD1Fail = true;
      throw new Error(`D1 failed ${when} the query`);
    };
    const intercept = (queries, run) =>
      this.#roundTrip(call, latency, async () => {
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
      this.claims.push({ origin, path, call, at: this.timeline.now, lease: state.leaseUntil });
    }
    if (granted.results.length > 0 && this.#fault(0.08))
      this.timeline.after(this.dice.upTo(600), () => this.#kill(call.isolate));
  }

  #noteEnd({ sql, values }) {
    const [origin, file, lease] = values.slice(-3);
    const claim = this.claims.findLast(
      (one) => one.origin === origin && one.path === PATH_OF_FILE[file] && one.lease === lease,
    );
    claim[sql.includes("rules") ? "storedAt" : "givenBackAt"] ??= this.timeline.now;
  }

  /** Reads are near or far. Writes show late and out of order, and outlive their expiry. */
  #kv(call) {
    const trip = (work) =>
      this.#roundTrip(
        call,
        () => this.dice.pick([1, 1, 1, 40]),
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
      /** The earliest that this hop can have begun. */
      hopAt: Number(searchParams.get("sent") ?? call.startedAt),
      answer: site.answerTo(path),
      claim: this.claims.findLast(
        (one) => one.call === call && one.origin === origin && one.path === path,
      ),
    };
    if (entry.claim) entry.claim.wasUsed = true;
    site.log.push(entry);
    call.trips.push(entry);
    return new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => {
        entry.endedAt ??= timeline.now;
        reject(signal.reason);
      });
      if (entry.answer.fault === "silent") return;
      timeline.after(1 + this.dice.upTo(this.#fault(0.1) ? 12 * SECOND : 300), () => {
        if (signal.aborted || call.isolate.isDead) return;
        entry.endedAt = entry.answeredAt = timeline.now;
        if (entry.answer.fault) reject(new Error("Network connection lost."));
        else resolve(timeline.watch(toResponse(entry.answer)));
      });
    });
  }
}
