// `nodionbot/client`: what a gateway imports, in Node.js or in a Worker.

export type {
  BatchLine,
  BatchRequest,
  BatchResult,
  FetchRequest,
  FetchResult,
  GatewayLimits,
  Health,
  Outcome,
  Refusal,
} from "../api/schemas.ts";
export { anthropicTool, toSearchResults, toToolResult, toWebFetchToolResult } from "./anthropic.ts";
export { type CallOptions, FetcherClient } from "./client.ts";
export { type UnknownUrlRefusal, refuseUnknownUrl } from "./known-urls.ts";
export {
  openAiChatTool,
  openAiResponsesTool,
  toFunctionCallOutput,
  toToolMessage,
} from "./openai.ts";
export { fitTokens } from "./tokens.ts";
export { type ToolOptions, type ToolOutcome, toText } from "./tool.ts";
export type { Connection, FetcherBinding } from "./transport.ts";
