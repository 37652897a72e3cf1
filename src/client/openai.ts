// Shapes of OpenAI's two APIs. test/client/sdk-types.ts holds them to the SDK's types.

import { TOOL_DESCRIPTION, TOOL_NAME } from "../api/tool.ts";
import {
  type InputSchema,
  type ToolOptions,
  type ToolOutcome,
  PDF,
  fileOf,
  inputSchema,
  toText,
} from "./tool.ts";

type StrictFunction = { name: string; description: string; parameters: InputSchema; strict: true };

type OutputPart =
  | { type: "input_text"; text: string }
  | { type: "input_image"; image_url: string }
  | { type: "input_file"; filename: string; file_data: string };

/** Strict mode takes every field as required, with null for "not given", and knows fewer keywords. */
function strictFunction(options: ToolOptions): StrictFunction {
  const schema = inputSchema(options);
  const properties = Object.entries(schema.properties).map(([name, property]) => {
    const { default: fallback, ...rest } = property;
    const note = fallback === undefined ? "" : ` Null means ${JSON.stringify(fallback)}.`;
    return [name, { ...rest, description: `${String(rest.description)}${note}` }] as const;
  });
  const parameters = {
    ...schema,
    properties: Object.fromEntries(properties),
    required: Object.keys(schema.properties),
  };
  return { name: TOOL_NAME, description: TOOL_DESCRIPTION, parameters, strict: true };
}

/** For Chat Completions. */
export function openAiChatTool(options: ToolOptions = {}): {
  type: "function";
  function: StrictFunction;
} {
  return { type: "function", function: strictFunction(options) };
}

/** For the Responses API. */
export function openAiResponsesTool(
  options: ToolOptions = {},
): { type: "function" } & StrictFunction {
  return { type: "function", ...strictFunction(options) };
}

/** The answer to a tool call in Chat Completions. Such a message cannot hold a `file`. */
export function toToolMessage(
  outcome: ToolOutcome,
  toolCallId: string,
): { role: "tool"; tool_call_id: string; content: string } {
  return { role: "tool", tool_call_id: toolCallId, content: toText(outcome) };
}

function outputOf(outcome: ToolOutcome): string | OutputPart[] {
  const file = fileOf(outcome);
  if (!file) return toText(outcome);
  const address = `data:${file.media_type};base64,${file.data}`;
  return [
    { type: "input_text", text: toText(outcome) },
    file.media_type === PDF
      ? { type: "input_file", filename: "file.pdf", file_data: address }
      : { type: "input_image", image_url: address },
  ];
}

/** The answer to a function call in the Responses API. */
export function toFunctionCallOutput(
  outcome: ToolOutcome,
  callId: string,
): { type: "function_call_output"; call_id: string; output: string | OutputPart[] } {
  return { type: "function_call_output", call_id: callId, output: outputOf(outcome) };
}
