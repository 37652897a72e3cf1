// Never run: `npm run typecheck` fails if a shape of the client leaves a model maker's own type.

import type Anthropic from "@anthropic-ai/sdk";
import type OpenAI from "openai";
import * as client from "../../src/client/index.ts";
import type { WebFetcher } from "../../src/index.ts";

declare const outcome: client.ToolOutcome;
declare const binding: Service<WebFetcher>;

client.anthropicTool() satisfies Anthropic.Tool;
client.toToolResult(outcome, "id") satisfies Anthropic.ToolResultBlockParam;
client.toWebFetchToolResult(outcome, "id") satisfies Anthropic.WebFetchToolResultBlock;
client.toWebFetchToolResult(outcome, "id") satisfies Anthropic.WebFetchToolResultBlockParam;
client.toSearchResults([outcome]) satisfies Anthropic.SearchResultBlockParam[];

client.openAiChatTool() satisfies OpenAI.ChatCompletionFunctionTool;
client.toToolMessage(outcome, "id") satisfies OpenAI.ChatCompletionToolMessageParam;
client.openAiResponsesTool() satisfies OpenAI.Responses.FunctionTool;
client.toFunctionCallOutput(outcome, "id") satisfies OpenAI.Responses.ResponseInputItem;

binding satisfies client.FetcherBinding;
