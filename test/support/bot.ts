import { createExecutionContext, waitOnExecutionContext } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { expect, vi } from "vitest";
import { callBatch, callFetch } from "../../src/api/calls.ts";
import { workersPlatform } from "../../src/platform.ts";
import worker from "../../src/index.ts";
import { inquire } from "../../src/store/inquiry.ts";
import { createStateMemory } from "../../src/store/state-cache.ts";
import { WORDS, Web } from "./web.ts";

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

/** The real fetcher on the real D1 and KV, with pretend sites and a clock that can be moved. */
export class Bot {
  web = new Web();
  logs = [];
  #ahead = 0;
  #memories = new Map();
  #background: Promise<unknown>[] = [];

  constructor(settings = {}) {
    this.env = { ...env, BROWSER: undefined, ...settings };
  }

  now = () => Date.now() + this.#ahead;

  advance(ms) {
    this.#ahead += ms;
  }

  fetch(url, options = {}, from = {}) {
    return callFetch(this.#caller(from), { url, ...options });
  }

  batch(urls, options = {}, from = {}) {
    return callBatch(this.#caller(from), { urls, ...options });
  }

  /** Fetches a page of a new site that gives this reply. */
  fetchReply(reply, options) {
    return this.fetch(`${this.web.site({ "/page": reply })}/page`, options);
  }

  /** Waits for the work that calls left running. */
  async settle() {
    while (this.#background.length > 0) await this.#background.pop();
  }

  /** Sends a request to the Worker's own entry point. */
  send = async (url, init) => {
    vi.mocked(fetch).mockImplementation(this.web.fetch);
    vi.spyOn(console, "log").mockImplementation((line) => this.logs.push(line));
    const execution = createExecutionContext();
    const response = await worker.fetch(
      new Request(new URL(url, "https://bot.example"), init),
      this.env,
      execution,
    );
    this.#background.push(waitOnExecutionContext(execution));
    return response;
  };

  post(path, body, headers = {}) {
    return this.send(path, {
      method: "POST",
      body: typeof body === "string" ? body : JSON.stringify(body),
      headers: { authorization: `Bearer ${env.API_KEY}`, ...headers },
    });
  }

  #caller({ isolate = 0, customer, speedUp = 1 }) {
    if (!this.#memories.has(isolate)) this.#memories.set(isolate, createStateMemory());
    const real = workersPlatform({ waitUntil: (work) => this.#background.push(work) });
    const platform = {
      ...real,
      setTimer: (ms, callback) => real.setTimer(ms / speedUp, callback),
      fetch: this.web.fetch,
      now: this.now,
      log: (line) => this.logs.push(line),
      memory: this.#memories.get(isolate),
    };
    return { env: this.env, platform, customer, requestId: "test-request" };
  }
}

/** "served" for the sample page, or else the refusal's code. A refusal must hold nothing of the page. */
export function verdict(outcome) {
  if (!outcome.error)
    return outcome.content.includes(WORDS) ? "served" : `wrong text: ${outcome.content}`;
  expect(JSON.stringify(outcome)).not.toMatch(/ferry|Timetable/);
  return outcome.error.code;
}

export function block(url) {
  return env.DB.prepare("INSERT INTO blocked_domains (domain) VALUES (?)").bind(url).run();
}

export async function isBlocked(host) {
  const { blockedDomains } = await inquire(env.DB, [{ origin: `https://${host}` }], Date.now());
  return blockedDomains.length > 0;
}

/** The real database, with `intercept(queries, run)` around each trip. A query is its `sql` and `values`. */
export function interceptedDb(intercept, db = env.DB) {
  const run = (queries) =>
    db.batch(queries.map(({ sql, values }) => db.prepare(sql).bind(...values)));
  return {
    prepare: (sql) => ({ bind: (...values) => ({ sql, values }) }),
    batch: (queries) => intercept(queries, () => run(queries)),
  };
}

/** The first word of each query, such as "INSERT SELECT". */
export const verbsOf = (queries) => queries.map(({ sql }) => sql.split(" ", 1)[0]).join(" ");
