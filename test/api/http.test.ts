import { expect, test } from "vitest";
import { z } from "zod";
import { Bot } from "../support/bot.ts";
import { PAGE, ROBOTS, WORDS, text } from "../support/web.ts";

const url = "https://site.example/page";

test("a result has every field, and fits the OpenAPI document", async () => {
  const bot = new Bot();
  const origin = bot.web.site();
  const result = await (
    await bot.post("/v1/fetch", { url: ` ${new URL(origin).host}/page#top ` })
  ).json();
  const hash = new Uint8Array(
    await crypto.subtle.digest("SHA-256", new TextEncoder().encode(WORDS)),
  ).toHex();
  expect(result).toEqual({
    url: `${origin}/page`,
    final_url: `${origin}/page`,
    status: 200,
    content_type: "text/html",
    title: "Timetable",
    content: WORDS,
    total_length: WORDS.length,
    next_start_index: null,
    excerpted: false,
    content_hash: hash,
    retrieved_at: expect.any(String),
    metadata: {},
    warnings: [],
  });
  const { schemas } = (await (await bot.send("/openapi.json")).json()).components;
  expect(z.fromJSONSchema(schemas.FetchResult).parse(result)).toEqual(result);
  expect(schemas.FetchRequest).toMatchObject({ required: ["url"], additionalProperties: false });
  expect(schemas.BatchRequest.properties.urls.maxItems).toBe(20);
});

test("a host with a port is not taken for a scheme", async () => {
  const bot = new Bot();
  bot.web.serve("https://ported.example:8443", { "/": PAGE });
  expect((await bot.fetch("ported.example:8443")).content).toBe(WORDS);
});

test("a refusal has its HTTP status and Retry-After", async () => {
  const bot = new Bot();
  const response = await bot.post("/v1/fetch", { url: bot.web.site({ [ROBOTS]: text("", 500) }) });
  const { error } = await response.json();
  expect([response.status, response.headers.get("retry-after")]).toEqual([
    503,
    String(error.retry_after),
  ]);
});

test.each(["/v1/fetch", "/v1/fetch/batch", "/mcp"])(
  "%s needs the key, and serves nobody if none is set",
  async (path) => {
    const bot = new Bot();
    for (const authorization of ["", "Bearer", "Bearer wrong", "test-key"]) {
      expect((await bot.post(path, { url }, { authorization })).status).toBe(401);
    }
    for (const API_KEY of [undefined, ""]) {
      expect(
        (await new Bot({ API_KEY }).post(path, { url }, { authorization: "Bearer undefined" }))
          .status,
      ).toBe(503);
    }
    expect(bot.web.log).toEqual([]);
  },
);

test.each([
  ["JSON", "{oops"],
  ["request", []],
  ["url", {}],
  ["url", { url: "not a url" }],
  ["url", { url: "/just/a/path" }],
  ["url", { url: url + "a".repeat(8192) }],
  ["url", { url: url + "a".repeat(1_000_000) }],
  ["format", { url, format: "docx" }],
  ["max_length", { url, max_length: 1_000_001 }],
  ["start_index", { url, start_index: 1.5 }],
  ["timeout_ms", { url, timeout_ms: 999 }],
  ["allowed_domains", { url, allowed_domains: [] }],
  ["blocked_domains[1]", { url, blocked_domains: ["a.example", "b.example/news"] }],
  ["blocked_domain", { url, blocked_domain: [] }],
  ["X-Customer-Id", { url }, { "x-customer-id": "c".repeat(129) }],
])("a bad request is told about %s (%#)", async (field, body, headers) => {
  const response = await new Bot().post("/v1/fetch", body, headers);
  expect(response.status).toBe(400);
  expect((await response.json()).error).toEqual({
    code: "invalid_request",
    message: expect.stringContaining(field),
  });
});

test.each([
  ["DB", undefined],
  ["CACHE", undefined],
  ["CUSTOMER_RATE_LIMIT", undefined],
  ["SITE_RATE_LIMIT", undefined],
  ["BOT_NAME", "Quay Bot"],
  ["BOT_INFO_URL", "quay.example"],
])("a missing or wrong %s is named, and nothing is fetched", async (name, value) => {
  const bot = new Bot({ [name]: value });
  expect((await bot.fetch(url)).error).toEqual({
    code: "unavailable",
    message: expect.stringContaining(name),
  });
  expect(bot.web.log).toEqual([]);
});
