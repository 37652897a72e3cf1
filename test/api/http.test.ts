import { expect, test } from "vitest";
import { z } from "zod";
import { Bot } from "../support/bot.ts";
import { PAGE, ROBOTS, WORDS, html, page, text, typed } from "../support/web.ts";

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
    start_index: 0,
    total_length: WORDS.length,
    page_length: WORDS.length,
    next_start_index: null,
    excerpted: false,
    content_hash: hash,
    retrieved_at: expect.any(String),
    metadata: {},
    warnings: [],
    usage: { requests: 1, bytes: page().length },
    request_id: expect.any(String),
  });
  const { schemas } = (await (await bot.send("/openapi.json")).json()).components;
  expect(z.fromJSONSchema(schemas.FetchResult).parse(result)).toEqual(result);
  expect(schemas.FetchRequest).toMatchObject({ required: ["url"], additionalProperties: false });
  expect(schemas.BatchRequest.properties.urls.maxItems).toBe(20);
});

test("a long page's outline and passages fit the OpenAPI document too", async () => {
  const bot = new Bot();
  const reply = typed(
    `# Log\n\n${"Calm.\n\n".repeat(300)}## Gale\n\nA mast broke.`,
    "text/markdown",
  );
  const result = await bot.fetchReply(reply, { query: "mast", max_length: 1000 });
  const { schemas } = (await (await bot.send("/openapi.json")).json()).components;
  expect([result.outline.length, result.passages.length]).toEqual([2, 2]);
  expect(z.fromJSONSchema(schemas.FetchResult).parse(result)).toEqual(result);
});

test.each([
  ["FetchRequest", "/v1/fetch", (address) => ({ url: address })],
  ["BatchRequest", "/v1/fetch/batch", (address) => ({ urls: [address] })],
])(
  "every optional field of a %s may be null, and its schema says so",
  async (name, path, given) => {
    const bot = new Bot();
    const schema = (await (await bot.send("/openapi.json")).json()).components.schemas[name];
    const nulls = Object.fromEntries(Object.keys(schema.properties).map((field) => [field, null]));
    const request = { ...nulls, ...given(`${bot.web.site()}/page`) };
    expect(z.fromJSONSchema(schema).safeParse(request).success).toBe(true);
    expect(schema.properties.max_length.default).toBe(40_000);
    const answer = await (await bot.post(path, request)).json();
    expect((answer.results?.[0] ?? answer).content).toBe(WORDS);
  },
);

test.each([
  [{}, "See [the rates](https://fees.example/). ![A map](https://fees.example/map.png)"],
  [{ links: false }, "See the rates. ![A map](https://fees.example/map.png)"],
  [{ images: false }, "See [the rates](https://fees.example/)."],
  [{ links: false, images: false }, "See the rates."],
])("%o decides which targets are written", async (options, content) => {
  const body = `<p>See <a href="https://fees.example/">the rates</a>. <img src="https://fees.example/map.png" alt="A map">`;
  expect(await new Bot().fetchReply(html(body), { ...options, scope: "page" })).toMatchObject({
    content,
  });
});

test("page_length counts what selection left out", async () => {
  const menu = `<nav>${'<a href="/more">Another page</a> '.repeat(40)}</nav>`;
  const result = await new Bot().fetchReply(
    html(`${menu}<main>${`<p>${WORDS}.`.repeat(20)}</main>`),
  );
  expect(result.content).not.toContain("Another page");
  expect(result.page_length - result.total_length).toBeCloseTo(520, -1);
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
  ["url", { url: null }],
  ["links", { url, links: "no" }],
  ["url", { url: "not a url" }],
  ["url", { url: "/just/a/path" }],
  ["url", { url: url + "a".repeat(8192) }],
  ["url", { url: url + "a".repeat(1_000_000) }],
  ["format", { url, format: "docx" }],
  ["max_length", { url, max_length: 1_000_001 }],
  ["start_index", { url, start_index: 1.5 }],
  ["timeout_ms", { url, timeout_ms: 999 }],
  ["allowed_domains", { url, allowed_domains: [] }],
  ["blocked_domains[1]", { url, blocked_domains: ["a.example", "b.example/news/*"] }],
  ["blocked_domain", { url, blocked_domain: [] }],
  ["X-Customer-Id", { url }, { "x-customer-id": "c".repeat(129) }],
])("a bad request is told about %s (%#)", async (field, body, headers) => {
  const response = await new Bot().post("/v1/fetch", body, headers);
  expect(response.status).toBe(400);
  expect((await response.json()).error).toEqual({
    code: "invalid_request",
    message: expect.stringContaining(field),
    request_id: response.headers.get("x-request-id"),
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
    request_id: "test-request",
  });
  expect(bot.web.log).toEqual([]);
});
