// Runs the examples of docs/gateway.md and docs/client.md, as they stand there.

import { exec, execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { API_KEY, fetcherWorker, postFetch, startRuntime, workerFrom } from "../support/runtime.ts";

const GUIDE = ["gateway", "client"]
  .map((name) => readFileSync(`docs/${name}.md`, "utf8"))
  .join("\n");
const examples = (language) =>
  Array.from(
    GUIDE.matchAll(new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``, "g")),
    ([, code]) => code,
  );
const example = (language, mark) => examples(language).find((code) => code.includes(mark));

function sites(request) {
  const { hostname, pathname } = new URL(request.url);
  if (pathname === "/robots.txt")
    return new Response(hostname === "closed.example" ? "User-agent: *\nDisallow: /" : "");
  return new Response("<h1>Tides</h1><p>High water is at six.", {
    headers: { "content-type": "text/html" },
  });
}

const CLIENT_WORKER = `
import { FetcherClient } from "./src/client/index.ts";
export default {
  async fetch(_request, env) {
    const urls = ["open.example", "closed.example"];
    const lines = new FetcherClient({ binding: env.FETCHER }).streamBatch({ urls }, { requestId: "r1" });
    return Response.json(await Array.fromAsync(lines));
  },
};`;

let direct;
let bound;
let streaming;

beforeAll(async () => {
  const fetcher = await fetcherWorker(sites);
  const [, binding, name, entrypoint] =
    /binding = "(.*)"\nservice = "(.*)"\nentrypoint = "(.*)"/.exec(example("toml", "[[services]]"));
  const gateway = await workerFrom(example("ts", "Service<"), {
    serviceBindings: { [binding]: { name, entrypoint } },
  });
  direct = await startRuntime([fetcher]);
  const withClient = await workerFrom(CLIENT_WORKER, {
    serviceBindings: { FETCHER: { name, entrypoint } },
  });
  streaming = await startRuntime([withClient, fetcher]);
  bound = await startRuntime([gateway, fetcher]);
});

afterAll(() => Promise.all([direct.stop(), bound.stop(), streaming.stop()]));

const settings = () => ({ env: { ...process.env, FETCHER_URL: direct.address, API_KEY } });

test.each(examples("sh").filter((code) => code.startsWith("curl")))("%s", async (command) => {
  const { stdout } = await promisify(exec)(command, settings());
  expect(stdout).toMatch(/High water is at six|"start_index"/);
});

test("the tool definition has the API's own fields", async () => {
  const { properties } = JSON.parse(example("json", "input_schema")).input_schema;
  const samples = { string: "example.com", integer: 1, boolean: true, array: ["tides"] };
  const request = Object.fromEntries(
    Object.entries(properties).map(([name, field]) => [
      name,
      field.enum?.[0] ?? samples[field.type],
    ]),
  );
  expect(await postFetch(direct.address, request)).toMatchObject({ status: 200 });
  expect(properties).toHaveProperty("url");
});

test("the MCP client fetches a page", async () => {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ["--input-type=module", "--eval", example("js", "callTool")],
    settings(),
  );
  expect(stdout).toContain("High water is at six");
});

test("the client fetches a page and a batch", async () => {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [
      "--conditions=nodionbot-source",
      "--input-type=module",
      "--eval",
      example("js", "streamBatch"),
    ],
    settings(),
  );
  expect(stdout).toMatch(/High water is at six[^]*example\.org/);
});

test("the MCP settings reach the tool", async () => {
  const { url, headers } = JSON.parse(
    example("json", "mcpServers").replace("YOUR_API_KEY", API_KEY),
  ).mcpServers.nodionbot;
  const response = await fetch(direct.address + new URL(url).pathname, {
    method: "POST",
    headers: {
      ...headers,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });
  expect(await response.text()).toContain('"web_fetch"');
});

test.each([
  ["?url=open.example", "High water is at six"],
  ["?url=closed.example", "robots_disallowed"],
  ["?url=not a url", "invalid_request"],
  ["?url=open.example&url=closed.example", /High water[^]*robots_disallowed/],
])("a second Worker calls the RPC entry point with %s", async (query, expected) => {
  expect(await (await fetch(`${bound.address}/${query}`)).text()).toMatch(expected);
});

test("a second Worker streams a batch with the client", async () => {
  const lines = await (await fetch(streaming.address)).json();
  expect(lines.toSorted((one, other) => one.index - other.index)).toMatchObject([
    { content: expect.stringContaining("High water"), request_id: "r1" },
    { error: { code: "robots_disallowed", request_id: "r1" } },
  ]);
});
