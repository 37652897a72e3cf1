import { describe, expect, test } from "vitest";
import * as client from "../../src/client/index.ts";
import { HTTP_STATUS_BY_CODE } from "../../src/policy/refusal.ts";
import { Bot } from "../support/bot.ts";
import { PAGE, WORDS, html, text } from "../support/web.ts";

const errorCodeOf = (outcome) => client.toWebFetchToolResult(outcome, "id").content.error_code;

describe("definitions", () => {
  test("Anthropic's has the API's own schema", async () => {
    const { schemas } = (await (await new Bot().send("/openapi.json")).json()).components;
    expect(client.anthropicTool().input_schema).toEqual(schemas.FetchRequest);
  });

  test("OpenAI's is strict, and the API takes the nulls that it asks for", async () => {
    const { parameters } = client.openAiChatTool().function;
    expect(parameters.required).toEqual(Object.keys(parameters.properties));
    expect(JSON.stringify(parameters)).not.toMatch(/"default":|"oneOf":|"allOf":|undefined/);
    const nulls = parameters.required.filter((name) => name !== "url").map((name) => [name, null]);
    expect((await new Bot().fetchReply(PAGE, Object.fromEntries(nulls))).content).toBe(WORDS);
  });

  test("a gateway chooses the fields", () => {
    const { required } = client.openAiResponsesTool({ fields: ["query"] }).parameters;
    expect(required).toEqual(["url", "query"]);
  });
});

describe("web_fetch_tool_result", () => {
  test("a page is a document", async () => {
    const page = await new Bot().fetchReply(PAGE);
    expect(client.toWebFetchToolResult(page, "id", { citations: true })).toMatchObject({
      tool_use_id: "id",
      content: {
        url: page.final_url,
        retrieved_at: page.retrieved_at,
        content: { title: "Timetable", source: { data: WORDS }, citations: { enabled: true } },
      },
    });
  });

  test.each(Object.keys(HTTP_STATUS_BY_CODE))("%s has an error code", (code) => {
    expect(errorCodeOf({ error: { code, message: "" } })).toMatch(/^[a-z_]+$/);
  });

  test.each([
    [text("Gone", 404), "url_not_accessible"],
    [text("Slow down", 429), "too_many_requests"],
    [text("Are you human?", 200, { "cf-mitigated": "challenge" }), "url_not_accessible"],
    [html("<div></div>"), "url_not_accessible"],
    [html(`<p>${WORDS}`, 200, { "tdm-reservation": "1" }), "url_not_allowed"],
  ])("what is not the page is an error (%#)", async (reply, code) => {
    expect(errorCodeOf(await new Bot().fetchReply(reply))).toBe(code);
  });

  test("a long URL and an unknown one have their own codes", async () => {
    expect(errorCodeOf(await new Bot().fetch(`a.example/${"x".repeat(9000)}`))).toBe(
      "url_too_long",
    );
    expect(errorCodeOf(client.refuseUnknownUrl("a.example", []))).toBe("url_not_in_prior_context");
  });
});

test("search results hold a block for each paragraph, and only pages", async () => {
  const bot = new Bot();
  const page = await bot.fetchReply(text("High water.\n\nLow water."));
  const others = [await bot.fetchReply(text("Gone", 404)), await bot.fetch("not a url")];
  expect(client.toSearchResults([page, ...others])).toEqual([
    {
      type: "search_result",
      source: page.final_url,
      title: page.final_url,
      content: ["High water.", "Low water."].map((words) => ({ type: "text", text: words })),
      citations: { enabled: true },
    },
  ]);
});

test("a picture and a scan reach a model in the block for each", async () => {
  const page = await new Bot().fetchReply(PAGE);
  const [picture, scan] = ["image/png", "application/pdf"].map((media_type) => ({
    ...page,
    content: "",
    file: { media_type, data: "AAAA" },
  }));
  const source = { type: "base64", media_type: "application/pdf", data: "AAAA" };
  expect(client.toToolResult(picture, "id").content[1]).toEqual({
    type: "image",
    source: { ...source, media_type: "image/png" },
  });
  expect(client.toToolResult(scan, "id").content[1]).toEqual({ type: "document", source });
  expect(client.toWebFetchToolResult(scan, "id").content.content.source).toEqual(source);
  expect(errorCodeOf(picture)).toBe("unsupported_content_type");
  expect(client.toFunctionCallOutput(picture, "id").output[1].image_url).toBe(
    "data:image/png;base64,AAAA",
  );
  expect(client.toToolMessage(scan, "id").content).toContain("application/pdf, without text");
});

test("a model is told which words of its query the page lacks", async () => {
  const page = await new Bot().fetchReply(PAGE, { query: "ferry zeppelin", max_length: 20 });
  expect(client.toText(page)).toContain('"unmatched":["zeppelin"]');
});

test("a tool message has the facts on its first line, and a refusal its message", async () => {
  const bot = new Bot();
  const { content } = client.toToolMessage(await bot.fetchReply(PAGE, { max_length: 9 }), "id");
  const [facts, page] = content.split("\n\n");
  expect([JSON.parse(facts), page]).toMatchObject([
    { status: 200, next_start_index: 9 },
    "The ferry",
  ]);
  expect(client.toToolResult(await bot.fetch("not a url"), "id")).toMatchObject({
    is_error: true,
    content: [{ text: expect.stringContaining("not a valid URL") }],
  });
});
