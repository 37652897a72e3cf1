import type { Purpose } from "../robots/index.ts";

/** The robots.txt names of known AI bots, by what they fetch pages for. */
export const AI_BOTS: Record<Purpose, string[]> = {
  "ai-train": [
    "GPTBot",
    "ClaudeBot",
    "Google-Extended",
    "Applebot-Extended",
    "Meta-ExternalAgent",
    "Amazonbot",
    "Bytespider",
    "CCBot",
  ],
  search: ["OAI-SearchBot", "Claude-SearchBot", "PerplexityBot", "DuckAssistBot", "YouBot"],
  "ai-input": [
    "ChatGPT-User",
    "Claude-User",
    "Perplexity-User",
    "MistralAI-User",
    "Meta-ExternalFetcher",
  ],
};

export const SEARCH_ENGINE_BOTS = [
  "Googlebot",
  "Googlebot-Image",
  "Bingbot",
  "Applebot",
  "DuckDuckBot",
];

/** The bots of one purpose. Our own fetches pages for a user, like the others of ai-input. */
export function botsFor(purpose: Purpose, ownName: string): string[] {
  return purpose === "ai-input" ? [ownName, ...AI_BOTS[purpose]] : AI_BOTS[purpose];
}
