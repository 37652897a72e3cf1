import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { Bot } from "../support/bot.ts";
import { pdfFile, pdfReply } from "../support/pdf.ts";
import { ROBOTS, WORDS, text, typed } from "../support/web.ts";

async function connect(bot) {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: "Bearer test-key", "x-customer-id": "c1" } };
  await client.connect(
    new StreamableHTTPClientTransport(new URL("https://bot.example/mcp"), {
      fetch: bot.send,
      requestInit,
    }),
  );
  return client;
}

test("the official client lists web_fetch with the API's fields", async () => {
  const bot = new Bot();
  const { tools } = await (await connect(bot)).listTools();
  const { FetchRequest } = (await (await bot.send("/openapi.json")).json()).components.schemas;
  expect(tools).toMatchObject([{ name: "web_fetch", inputSchema: FetchRequest }]);
});

test("a call gives the facts and then the page, and is logged for its customer", async () => {
  const bot = new Bot();
  const url = `${bot.web.site()}/page`;
  const { content, isError } = await (
    await connect(bot)
  ).callTool({ name: "web_fetch", arguments: { url, query: null, links: false } });
  expect(isError).toBeFalsy();
  expect(JSON.parse(content[0].text)).toMatchObject({
    final_url: url,
    status: 200,
    title: "Timetable",
  });
  expect(content[1].text).toBe(WORDS);
  expect(JSON.parse(bot.logs.at(-1)).customer).toBe("c1");
});

test("a picture is an image part, and a scan a resource", async () => {
  const bot = new Bot();
  const scan = pdfFile("0 0 100 100 re f");
  const site = bot.web.site({ "/picture": typed("GIF89a;", "image/gif"), "/scan": pdfReply(scan) });
  const client = await connect(bot);
  const partsOf = async (path) =>
    (await client.callTool({ name: "web_fetch", arguments: { url: site + path, files: true } }))
      .content;
  const [facts, picture] = await partsOf("/picture");
  expect(JSON.parse(facts.text)).not.toHaveProperty("file");
  expect(picture).toEqual({ type: "image", mimeType: "image/gif", data: btoa("GIF89a;") });
  expect((await partsOf("/scan"))[1]).toEqual({
    type: "resource",
    resource: { uri: `${site}/scan`, mimeType: "application/pdf", blob: btoa(scan) },
  });
});

test.each([
  ["robots_disallowed", {}],
  ["invalid_request", { max_length: 0 }],
])("%s is a tool error", async (code, options) => {
  const bot = new Bot();
  const url = bot.web.site({ [ROBOTS]: text("User-agent: *\nDisallow: /") });
  const { content, isError } = await (
    await connect(bot)
  ).callTool({ name: "web_fetch", arguments: { url, ...options } });
  expect([isError, JSON.parse(content[0].text).error.code]).toEqual([true, code]);
});

test.each([
  ["https://other.example", 403],
  ["http://bot.example", 403],
  ["null", 403],
  ["https://bot.example", 200],
])("a request with the Origin %s gets %i", async (origin, status) => {
  const response = await new Bot().post(
    "/mcp",
    { jsonrpc: "2.0", id: 1, method: "tools/list" },
    { origin, accept: "application/json, text/event-stream", "content-type": "application/json" },
  );
  expect(response.status).toBe(status);
});
