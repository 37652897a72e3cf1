import type {
  CallToolResult,
  ContentBlock,
  StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import { McpServer, createMcpHandler } from "@modelcontextprotocol/server";
import type { HandedFile } from "../files/protocol.ts";
import { isRefusal } from "../policy/refusal.ts";
import type { ApiCaller } from "./caller.ts";
import { callFetch } from "./calls.ts";
import { VERSION } from "./openapi.ts";
import { type Outcome, fetchRequest } from "./schemas.ts";
import { TOOL_DESCRIPTION, TOOL_NAME } from "./tool.ts";

/** Written once, since the SDK asks for it in every call. */
const JSON_SCHEMA = fetchRequest["~standard"].jsonSchema.input({ target: "draft-2020-12" });

/** Shows the real schema but lets all input through, so that a mistake gets the usual refusal. */
const inputSchema: StandardSchemaWithJSON = {
  "~standard": {
    ...fetchRequest["~standard"],
    validate: (value: unknown) => ({ value }),
    jsonSchema: { input: () => JSON_SCHEMA, output: () => JSON_SCHEMA },
  },
};

function filePart({ media_type: mimeType, data }: HandedFile, uri: string): ContentBlock {
  return mimeType.startsWith("image/")
    ? { type: "image", mimeType, data }
    : { type: "resource", resource: { uri, mimeType, blob: data } };
}

/** The facts come as JSON and the page as its own part, where it needs no escapes and can forge no fact. */
function toolResult(outcome: Outcome): CallToolResult {
  if (isRefusal(outcome)) {
    return { isError: true, content: [{ type: "text", text: JSON.stringify(outcome) }] };
  }
  const { content, file, ...facts } = outcome;
  const parts = [JSON.stringify(facts), content].filter(Boolean);
  const texts = parts.map((text): ContentBlock => ({ type: "text", text }));
  return { content: file ? [...texts, filePart(file, outcome.final_url)] : texts };
}

export function serveMcp(caller: ApiCaller, request: Request): Promise<Response> {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "nodionbot", version: VERSION });
    const annotations = { readOnlyHint: true, openWorldHint: true };
    server.registerTool(
      TOOL_NAME,
      { title: "Fetch a web page", description: TOOL_DESCRIPTION, inputSchema, annotations },
      async (input) => toolResult(await callFetch(caller, input)),
    );
    return server;
  });
  return handler.fetch(request);
}
