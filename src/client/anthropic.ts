// Shapes of Anthropic's Messages API. test/client/sdk-types.ts holds them to the SDK's types.

import type { FetchResult, Refusal } from "../api/schemas.ts";
import { TOOL_DESCRIPTION, TOOL_NAME } from "../api/tool.ts";
import type { UnknownUrlRefusal } from "./known-urls.ts";
import { type InputSchema, type ToolOptions, type ToolOutcome } from "./tool.ts";
import { PDF, factsOf, fileOf, inputSchema, isSiteError, toText } from "./tool.ts";

type AnyRefusal = Refusal | UnknownUrlRefusal;
type Citations = { enabled: boolean };
type TextBlock = { type: "text"; text: string };

type PdfSource = { type: "base64"; media_type: typeof PDF; data: string };
type PictureType = "image/png" | "image/jpeg" | "image/gif" | "image/webp";

type FileBlock =
  | { type: "document"; source: PdfSource }
  | { type: "image"; source: { type: "base64"; media_type: PictureType; data: string } };

type DocumentBlock = {
  type: "document";
  source: { type: "text"; media_type: "text/plain"; data: string } | PdfSource;
  title: string | null;
  context: string;
  citations: Citations;
};

type ErrorCode =
  | "invalid_tool_input"
  | "url_too_long"
  | "url_not_allowed"
  | "url_not_in_prior_context"
  | "url_not_accessible"
  | "unsupported_content_type"
  | "content_too_large"
  | "too_many_requests"
  | "unavailable";

type WebFetchToolResult = {
  type: "web_fetch_tool_result";
  tool_use_id: string;
  caller: { type: "direct" };
  content:
    | { type: "web_fetch_result"; url: string; retrieved_at: string; content: DocumentBlock }
    | { type: "web_fetch_tool_result_error"; error_code: ErrorCode };
};

type SearchResult = {
  type: "search_result";
  source: string;
  title: string;
  content: TextBlock[];
  citations: Citations;
};

type ToolResult = {
  type: "tool_result";
  tool_use_id: string;
  is_error: boolean;
  content: Array<TextBlock | FileBlock>;
};

const ERROR_CODES: Record<AnyRefusal["error"]["code"], ErrorCode> = {
  invalid_request: "invalid_tool_input",
  url_not_in_conversation: "url_not_in_prior_context",
  url_not_allowed: "url_not_allowed",
  domain_blocked: "url_not_allowed",
  domain_filtered: "url_not_allowed",
  robots_disallowed: "url_not_allowed",
  content_signal: "url_not_allowed",
  tdm_reserved: "url_not_allowed",
  unsupported_content_type: "unsupported_content_type",
  unreadable: "unsupported_content_type",
  too_large: "content_too_large",
  rate_limited: "too_many_requests",
  fetch_failed: "url_not_accessible",
  too_many_redirects: "url_not_accessible",
  robots_unreachable: "url_not_accessible",
  timeout: "url_not_accessible",
  // The key is the gateway's matter, and nothing that a model can mend.
  unauthorized: "unavailable",
  unavailable: "unavailable",
};

const URL_TOO_LONG = /^url: Too big/;

export function anthropicTool(options: ToolOptions = {}): {
  name: string;
  description: string;
  input_schema: InputSchema;
} {
  return { name: TOOL_NAME, description: TOOL_DESCRIPTION, input_schema: inputSchema(options) };
}

function fileBlock({ media_type, data }: NonNullable<FetchResult["file"]>): FileBlock {
  return media_type === PDF
    ? { type: "document", source: { type: "base64", media_type, data } }
    : { type: "image", source: { type: "base64", media_type: media_type as PictureType, data } };
}

/** The answer to a `tool_use` block of `anthropicTool`. */
export function toToolResult(outcome: ToolOutcome, toolUseId: string): ToolResult {
  const file = fileOf(outcome);
  return {
    type: "tool_result",
    tool_use_id: toolUseId,
    is_error: "error" in outcome,
    content: [{ type: "text", text: toText(outcome) }, ...(file ? [fileBlock(file)] : [])],
  };
}

function errorCodeOf({ error }: AnyRefusal): ErrorCode {
  return URL_TOO_LONG.test(error.message) ? "url_too_long" : ERROR_CODES[error.code];
}

function fetchedContent(outcome: ToolOutcome, citations: boolean): WebFetchToolResult["content"] {
  const failed = (error_code: ErrorCode): WebFetchToolResult["content"] => ({
    type: "web_fetch_tool_result_error",
    error_code,
  });
  if ("error" in outcome) return failed(errorCodeOf(outcome));
  if (outcome.status === 429) return failed("too_many_requests");
  if (isSiteError(outcome)) return failed("url_not_accessible");
  const file = outcome.file && fileBlock(outcome.file);
  // This block holds only a document, and the API takes none that is empty.
  if (file?.type === "image") return failed("unsupported_content_type");
  if (!file && !outcome.content.trim()) return failed("url_not_accessible");
  return {
    type: "web_fetch_result",
    url: outcome.final_url,
    retrieved_at: outcome.retrieved_at,
    content: {
      type: "document",
      source: file?.source ?? { type: "text", media_type: "text/plain", data: outcome.content },
      title: outcome.title || null,
      context: factsOf(outcome),
      citations: { enabled: citations },
    },
  };
}

/** For a gateway that stands in for Anthropic's own `web_fetch`. That block has no room for a message. */
export function toWebFetchToolResult(
  outcome: ToolOutcome,
  toolUseId: string,
  { citations = false }: { citations?: boolean } = {},
): WebFetchToolResult {
  return {
    type: "web_fetch_tool_result",
    tool_use_id: toolUseId,
    caller: { type: "direct" },
    content: fetchedContent(outcome, citations),
  };
}

/** A model cites whole blocks, so each paragraph is one. The mark of an excerpt's gap is none. */
function citableBlocks({ content }: FetchResult): TextBlock[] {
  return content
    .split(/\n{2,}/)
    .filter((text) => text.trim() !== "" && text !== "[…]")
    .map((text) => ({ type: "text", text }));
}

/** Blocks that a model can cite. Refusals, a site's errors and pages without text are left out. */
export function toSearchResults(outcomes: readonly ToolOutcome[]): SearchResult[] {
  return outcomes
    .filter((outcome): outcome is FetchResult => !("error" in outcome) && !isSiteError(outcome))
    .map((result): SearchResult => ({
      type: "search_result",
      source: result.final_url,
      title: result.title || result.final_url,
      content: citableBlocks(result),
      citations: { enabled: true },
    }))
    .filter(({ content }) => content.length > 0);
}
