// A gateway that lets a model fetch pages until it has an answer.
//
//   FETCHER_URL=… API_KEY=… ANTHROPIC_API_KEY=… MODEL=… node gateway.ts "Sum up example.com"

import Anthropic from "@anthropic-ai/sdk";
import {
  type FetchRequest,
  FetcherClient,
  anthropicTool,
  refuseUnknownUrl,
  toToolResult,
} from "nodionbot/client";

const MAX_TURNS = 8;

const anthropic = new Anthropic();
const fetcher = new FetcherClient({ url: process.env.FETCHER_URL!, apiKey: process.env.API_KEY! });
const tools = [anthropicTool({ fields: ["query", "start_index", "scope"] })];

async function answer(question: string, customerId: string): Promise<string> {
  const messages: Anthropic.MessageParam[] = [{ role: "user", content: question }];

  async function fetchFor(call: Anthropic.ToolUseBlock): Promise<Anthropic.ToolResultBlockParam> {
    const request = call.input as FetchRequest;
    const outcome =
      // Without this, a page could have the model send the conversation out in a URL.
      refuseUnknownUrl(request.url, messages) ??
      (await fetcher.fetchPage(request, { customerId, limits: { max_content_tokens: 5000 } }));
    return toToolResult(outcome, call.id);
  }

  for (let turn = 1; ; turn++) {
    const { content } = await anthropic.messages.create({
      model: process.env.MODEL!,
      max_tokens: 2000,
      messages,
      tools,
      tool_choice: { type: turn < MAX_TURNS ? "auto" : "none" },
    });
    const calls = content.filter((block) => block.type === "tool_use");
    if (calls.length === 0) {
      return content.map((block) => (block.type === "text" ? block.text : "")).join("");
    }
    messages.push({ role: "assistant", content });
    messages.push({ role: "user", content: await Promise.all(calls.map(fetchFor)) });
  }
}

console.log(await answer(process.argv[2]!, "customer-42"));
