import { env } from "cloudflare:workers";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { log, logRefusal } from "../../src/log.ts";
import { TABLES } from "../../src/store/probes.ts";
import { Bot, verdict } from "../support/bot.ts";
import { PAGE, ROBOTS, redirect, text } from "../support/web.ts";

const WITH_KEY = { headers: { authorization: "Bearer test-key" } };
const { privateKey } = await crypto.subtle.generateKey("Ed25519", true, ["sign"]);
const SIGNING = {
  SIGNING_KEY: JSON.stringify(await crypto.subtle.exportKey("jwk", privateKey)),
  SIGNATURE_AGENT: "https://bot.example",
};
const linesOf = (bot) => bot.logs.map((line) => JSON.parse(line));
const schemaOf = async (bot, name) =>
  z.fromJSONSchema((await (await bot.send("/openapi.json")).json()).components.schemas[name]);

describe("request ids", () => {
  test("the caller's is in the header, the answer and every log line, and reaches no site", async () => {
    const bot = new Bot();
    const origin = bot.web.site({ [ROBOTS]: text("User-agent: *\nDisallow: /closed") });
    const urls = [`${origin}/page`, `${origin}/closed`, "not a url"];
    const response = await bot.post("/v1/fetch/batch", { urls }, { "x-request-id": "trace-1" });
    const { results } = await response.json();
    await bot.settle();
    expect(response.headers.get("x-request-id")).toBe("trace-1");
    expect(results.map((one) => (one.error ?? one).request_id)).toEqual(Array(3).fill("trace-1"));
    expect(new Set(linesOf(bot).map((line) => line.request_id))).toEqual(new Set(["trace-1"]));
    expect(bot.web.log.flatMap(({ headers }) => [...headers.values()]).join()).not.toContain(
      "trace-1",
    );
  });

  test.each([
    ["/v1/fetch", { authorization: "Bearer wrong" }, "unauthorized"],
    ["/v2/fetch", {}, "invalid_request"],
    ["/v1/fetch", { "x-request-id": "two words" }, "invalid_request"],
    ["/v1/fetch", { "x-request-id": "x".repeat(129) }, "invalid_request"],
  ])("%s with %j gets a new one", async (path, headers, code) => {
    const response = await new Bot().post(path, { url: "site.example" }, headers);
    const id = response.headers.get("x-request-id");
    expect(id).toMatch(/^[\da-f-]{36}$/);
    expect((await response.json()).error).toMatchObject({ code, request_id: id });
  });
});

test("the log of a full batch of long URLs that all redirect ten times stays under 256 KB", async () => {
  const bot = new Bot();
  const path = (hop) => `/${hop}${"x".repeat(8000)}`;
  const hops = Array.from({ length: 10 }, (_, hop) => [path(hop), redirect(path(hop + 1))]);
  const urls = Array.from(
    { length: 20 },
    () => bot.web.site({ ...Object.fromEntries(hops), [path(10)]: PAGE }) + path(0),
  );
  const ids = { "x-request-id": "r".repeat(128), "x-customer-id": "c".repeat(128) };
  const response = await bot.post("/v1/fetch/batch", { urls, timeout_ms: 60_000 }, ids);
  expect((await response.json()).results.map(verdict)).toEqual(Array(20).fill("served"));
  expect(bot.logs.join("").length).toBeLessThan(256_000);
  expect(linesOf(bot).filter(({ purpose }) => purpose === "page")).toHaveLength(220);
});

test("a call with more requests than the log can hold says so, and still logs its outcome", () => {
  const lines = [];
  const call = { platform: { now: () => 0, log: (line) => lines.push(line) } };
  const url = new URL(`https://app.example/${"x".repeat(400)}`);
  for (let sent = 0; sent < 2000; sent++) log(call, { event: "request", purpose: "script" }, url);
  logRefusal(call, { error: { code: "timeout" } }, url);
  expect(lines.join("").length).toBeLessThan(210_000);
  expect(lines.slice(-3).map((line) => JSON.parse(line).event)).toEqual([
    "request",
    "log_full",
    "refusal",
  ]);
});

test.each([
  ["spare\n", "test-key", 200],
  ["spare\n", "spare", 200],
  ["spare", "spar", 401],
  [" ", "", 401],
  [undefined, "undefined", 401],
])("with the spare key %j, the key %j gets %i", async (SPARE_API_KEY, key, status) => {
  const headers = { authorization: `Bearer ${key}` };
  expect((await new Bot({ SPARE_API_KEY }).send("/health", { headers })).status).toBe(status);
});

describe("/health", () => {
  test("it fits the OpenAPI document, and asks no site", async () => {
    const bot = new Bot();
    const health = await (await bot.send("/health", WITH_KEY)).json();
    expect((await schemaOf(bot, "Health")).parse(health).checks).toContain("LOADER");
    expect(bot.web.log).toEqual([]);
  });

  test("it looks for every table of schema.sql", () => {
    const tables = env.SCHEMA.flatMap(
      (sql) => /^CREATE TABLE IF NOT EXISTS (\w+)/m.exec(sql)?.[1] ?? [],
    );
    expect(new Set(TABLES)).toEqual(new Set(tables));
  });

  const emptyDb = { prepare: () => env.DB.prepare("SELECT 'blocked_domains' AS name") };
  const brokenKv = { get: () => Promise.reject(new Error("KV GET failed: 500")) };

  test.each([
    [{ DB: undefined, LOADER: undefined }, /without DB.*\n.*worker_loaders/],
    [{ DB: emptyDb }, /no table .*origin_files.*schema\.sql/],
    [{ CACHE: brokenKv }, /CACHE did not answer/],
    [{ SITE_RATE_LIMIT: undefined }, /SITE_RATE_LIMIT/],
    [{ BOT_NAME: "Quay Bot" }, /BOT_NAME/],
    [{ SIGNATURE_AGENT: "https://bot.example" }, /SIGNING_KEY/],
    [{ ...SIGNING, SPARE_SIGNING_KEY: "{}" }, /SPARE_SIGNING_KEY/],
  ])("it names what to mend (%#)", async (settings, message) => {
    const response = await new Bot(settings).send("/health", WITH_KEY);
    expect([response.status, (await response.json()).error.message]).toEqual([
      503,
      expect.stringMatching(message),
    ]);
  });
});

describe("a batch as NDJSON", () => {
  const NDJSON = { accept: "application/x-ndjson" };

  test("each URL's line comes when it is ready", async () => {
    const bot = new Bot();
    const held = Promise.withResolvers();
    const slow = bot.web.site({ "/page": () => held.promise.then(PAGE) });
    const urls = [`${slow}/page`, `${bot.web.site()}/page`, "not a url"];
    const response = await bot.post("/v1/fetch/batch", { urls }, NDJSON);
    expect(response.headers.get("content-type")).toBe("application/x-ndjson");

    let received = "";
    for await (const piece of response.body.pipeThrough(new TextDecoderStream())) {
      received += piece;
      if (received.includes('"index":1')) held.resolve();
    }
    const lines = received
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(lines.map((line) => [line.index, verdict(line)])).toEqual([
      [2, "invalid_request"],
      [1, "served"],
      [0, "served"],
    ]);
  });

  test.each([
    [{}, { urls: [] }, 400],
    [{ DB: undefined }, { urls: ["site.example"] }, 503],
  ])("a refusal of the whole call is plain JSON (%#)", async (settings, body, status) => {
    const response = await new Bot(settings).post("/v1/fetch/batch", body, NDJSON);
    expect([response.status, response.headers.get("content-type")]).toEqual([
      status,
      "application/json",
    ]);
  });

  test.each(["*/*", "application/json, application/x-ndjson;q=0.5"])(
    "Accept: %s gives one object",
    async (accept) => {
      const response = await new Bot().post("/v1/fetch/batch", { urls: ["not a url"] }, { accept });
      expect((await response.json()).results).toHaveLength(1);
    },
  );
});
