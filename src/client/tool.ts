// What the tool's definition and its answer share between model makers.

import { z } from "zod";
import { type FetchRequest, type FetchResult, type Outcome, fetchRequest } from "../api/schemas.ts";
import type { UnknownUrlRefusal } from "./known-urls.ts";

export type ToolOptions = {
  /** The fields that the model sees beside `url`. By default it sees all, as over MCP. */
  fields?: ReadonlyArray<keyof FetchRequest>;
};

export type ToolOutcome = Outcome | UnknownUrlRefusal;

export type InputSchema = {
  type: "object";
  properties: Record<string, Record<string, unknown>>;
  required: string[];
  additionalProperties: false;
};

export const PDF = "application/pdf";

export function fileOf(outcome: ToolOutcome): FetchResult["file"] {
  return "error" in outcome ? undefined : outcome.file;
}

export function inputSchema({ fields }: ToolOptions): InputSchema {
  const { properties = {} } = z.toJSONSchema(fetchRequest, { io: "input" });
  const shown = Object.entries(properties).filter(
    ([name]) => name === "url" || !fields || fields.includes(name as keyof FetchRequest),
  );
  return {
    type: "object",
    properties: Object.fromEntries(shown) as InputSchema["properties"],
    required: ["url"],
    additionalProperties: false,
  };
}

/** What a model needs to judge a result and to read on, as one line of JSON. */
export function factsOf(result: FetchResult): string {
  const { final_url, status, title, warnings, metadata, excerpted, passages, outline } = result;
  const { start_index, next_start_index, total_length, page_length } = result;
  return JSON.stringify({
    final_url,
    status,
    title,
    warnings,
    metadata,
    excerpted,
    start_index,
    next_start_index,
    total_length,
    page_length,
    passages,
    unmatched: result.unmatched,
    outline,
    retry_after: result.retry_after,
  });
}

/** The facts come first and on one line, so that the page below them can forge none. */
export function toText(outcome: ToolOutcome): string {
  if ("error" in outcome) {
    return JSON.stringify({ error: { ...outcome.error, request_id: undefined } });
  }
  const text = outcome.file
    ? `[A file of the type ${outcome.file.media_type}, without text.]`
    : outcome.content;
  return `${factsOf(outcome)}\n\n${text}`.trimEnd();
}

/** A site's own error page or bot challenge is a result, but not the page that was asked for. */
export function isSiteError({ status, warnings }: FetchResult): boolean {
  return status >= 300 || warnings.includes("challenge");
}
