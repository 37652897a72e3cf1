import { createExecutionContext } from "cloudflare:test";
import { estimateTokenCount } from "tokenx";
import { describe, expect, test, vi } from "vitest";
import { FetcherClient, fitTokens } from "../../src/client/index.ts";
import { WebFetcher } from "../../src/index.ts";
import { Bot, verdict } from "../support/bot.ts";
import { ROBOTS, WORDS, text, typed } from "../support/web.ts";

const overHttp = (fetch) =>
  new FetcherClient({ url: "https://bot.example/", apiKey: "test-key", fetch });

function overBinding(bot) {
  vi.mocked(fetch).mockImplementation(bot.web.fetch);
  vi.spyOn(console, "log").mockImplementation((line) => bot.logs.push(line));
  return new FetcherClient({ binding: new WebFetcher(createExecutionContext(), bot.env) });
}

describe.each([
  ["HTTP", (bot) => overHttp(bot.send)],
  ["a binding", overBinding],
])("over %s", (_way, connect) => {
  test("a page is fetched for its customer, under its id", async () => {
    const bot = new Bot();
    const options = { customerId: "c1", requestId: "r1" };
    const page = await connect(bot).fetchPage({ url: `${bot.web.site()}/page` }, options);
    expect(page).toMatchObject({ content: WORDS, request_id: "r1" });
    expect(JSON.parse(bot.logs.at(-1))).toMatchObject({ customer: "c1", request_id: "r1" });
  });

  test("a batch comes whole or line by line, with refusals in their places", async () => {
    const bot = new Bot();
    const closed = bot.web.site({ [ROBOTS]: text("User-agent: *\nDisallow: /") });
    const request = { urls: [`${bot.web.site()}/page`, closed] };
    const client = connect(bot);
    const lines = await Array.fromAsync(client.streamBatch(request));
    const expected = ["served", "robots_disallowed"];
    expect((await client.fetchBatch(request)).results.map(verdict)).toEqual(expected);
    expect(lines.toSorted((a, b) => a.index - b.index).map(verdict)).toEqual(expected);
  });

  test.each([
    [{ urls: ["a.example", "b.example"], timeout_ms: 1 }, [0, 1]],
    [{ urls: [] }, [0]],
  ])("the invalid batch %j gives each URL its refusal", async (request, indexes) => {
    expect(await Array.fromAsync(connect(new Bot()).streamBatch(request))).toMatchObject(
      indexes.map((index) => ({ index, error: { code: "invalid_request" } })),
    );
  });

  test("the gateway's limits hold, whatever the request says", async () => {
    const bot = new Bot();
    const url = `${bot.web.site({}, "https://xn--bcher-kva.example")}/page`;
    const client = connect(bot);
    const limits = { allowed_domains: ["bücher.example"], max_length: 9 };
    expect((await client.fetchPage({ url, max_length: 99 }, { limits })).content).toBe("The ferry");
    const request = { url: "other.example", allowed_domains: ["other.example"] };
    expect(verdict(await client.fetchPage(request, { limits }))).toBe("domain_filtered");
    expect(verdict(await client.fetchPage({ url }, { limits: { allowed_domains: [] } }))).toBe(
      "invalid_request",
    );
  });

  test.each([{ limits: { allowedDomains: ["a.example"] } }, { requestId: "追跡" }])(
    "the options %j are refused, and nothing is fetched",
    async (options) => {
      const bot = new Bot();
      const outcome = await connect(bot).fetchPage({ url: bot.web.site() }, options);
      expect([verdict(outcome), bot.web.log]).toEqual(["invalid_request", []]);
    },
  );

  test("health", async () => {
    expect(await connect(new Bot()).health()).toMatchObject({ status: "ok" });
  });
});

describe("max_content_tokens", () => {
  const limits = { max_content_tokens: 200 };

  test.each([
    ["English", "The ferry leaves the north jetty at six. "],
    ["Chinese", "渡轮每天早上六点从北码头出发。"],
    ["Japanese", "フェリーは毎朝六時に北の桟橋から出ます。"],
    ["emoji", "⛴️🌊🌊 "],
  ])("windows of %s fit, and join to the whole text", async (_language, sentence) => {
    const bot = new Bot();
    const whole = sentence.repeat(100).trim();
    const url = `${bot.web.site({ "/page": typed(whole, "text/plain") })}/page`;
    const windows = [];
    for (let start_index = 0; start_index !== null;) {
      const page = await overHttp(bot.send).fetchPage({ url, start_index }, { limits });
      windows.push(page.content);
      start_index = page.next_start_index;
    }
    expect(windows.join("")).toBe(whole);
    expect(Math.max(...windows.map((one) => estimateTokenCount(one)))).toBeLessThanOrEqual(201);
    expect(estimateTokenCount(windows[0])).toBeGreaterThan(180);
  });

  test("a Chinese excerpt keeps its best passage, which comes last", async () => {
    const bot = new Bot();
    const page = `${"渡轮每天早上从北码头出发，天气好的时候乘客很多。\n\n".repeat(200)}渡轮的票价是十二元。`;
    const url = `${bot.web.site({ "/page": typed(page, "text/markdown") })}/page`;
    const { content } = await overHttp(bot.send).fetchPage({ url, query: "渡轮票价" }, { limits });
    expect(content).toContain("票价是十二元。");
    expect(estimateTokenCount(content)).toBeLessThanOrEqual(200);
  });
});

test("an excerpt that is cut lists only the passages that are left", async () => {
  const filler = "Calm water all day, and nothing to report.\n\n".repeat(30);
  const body = ["A mast broke.", "A mast was mended.", "A mast was sold."].join(`\n\n${filler}`);
  const page = await new Bot().fetchReply(typed(body, "text/markdown"), {
    query: "mast",
    max_length: 2000,
  });
  const cut = fitTokens(
    page,
    estimateTokenCount(page.content.slice(0, page.content.indexOf("mended"))) + 2,
  );
  expect(page.passages).toHaveLength(3);
  expect(cut).toMatchObject({ passages: page.passages.slice(0, 2), next_start_index: null });
});

describe("a fetcher that fails", () => {
  test.each([
    [() => Promise.reject(new Error("connection refused")), "connection refused"],
    [async () => Response.json({ message: "Bad gateway" }, { status: 502 }), "HTTP 502"],
  ])("is unavailable (%#)", async (fetch, reason) => {
    expect(await overHttp(fetch).fetchPage({ url: "a.example" }, { requestId: "r1" })).toEqual({
      error: { code: "unavailable", message: expect.stringContaining(reason), request_id: "r1" },
    });
  });

  test("a stream that breaks off leaves no URL without an outcome", async () => {
    const headers = { "content-type": "application/x-ndjson", "x-request-id": "r1" };
    const client = overHttp(
      async () => new Response('{"index":1,"content":"é"}\n{"ind', { headers }),
    );
    expect(
      await Array.fromAsync(client.streamBatch({ urls: ["a.example", "b.example"] })),
    ).toMatchObject([
      { index: 1, content: "é" },
      { index: 0, error: { code: "unavailable" } },
    ]);
  });

  test("the caller's own abort is thrown", async () => {
    const signal = AbortSignal.abort(new Error("The user left."));
    const client = overHttp(async (_url, init) => init.signal.throwIfAborted());
    await expect(client.fetchPage({ url: "a.example" }, { signal })).rejects.toThrow(
      "The user left.",
    );
  });
});
