import { PURPOSES, type Purpose } from "../robots/index.ts";

/** The robots.txt names of the large operators' AI bots, by what they fetch pages for. */
const AI_BOTS: Record<Purpose, string[]> = {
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
  search: [
    "OAI-SearchBot",
    "Claude-SearchBot",
    "PerplexityBot",
    "Amzn-SearchBot",
    "Meta-WebIndexer",
    "DuckAssistBot",
    "YouBot",
  ],
  "ai-input": [
    "ChatGPT-User",
    "Claude-User",
    "Perplexity-User",
    "MistralAI-User",
    "Meta-ExternalFetcher",
    "Amzn-User",
    "Google-Agent",
    "Google-NotebookLM",
  ],
};

/** As the ai.robots.txt project listed them in August 2026. */
export const REPORTED_NOT_TO_OBEY = ["Bytespider", "Perplexity-User", "Meta-ExternalFetcher"];

export const SEARCH_ENGINE_BOTS = [
  "Googlebot",
  "Googlebot-Image",
  "Googlebot-News",
  "Bingbot",
  "Applebot",
  "DuckDuckBot",
  "YandexBot",
  "Yandex",
  "Baiduspider",
  "SeznamBot",
  "Qwantbot",
  "Slurp",
  "Yeti",
];

export type AiBot = { name: string; purpose: Purpose };

/** The bots of one purpose. Our own fetches pages for a user, like the others of ai-input. */
export function botsFor(purpose: Purpose, ownName: string): string[] {
  return purpose === "ai-input" ? [ownName, ...AI_BOTS[purpose]] : AI_BOTS[purpose];
}

export function aiBots(ownName: string): AiBot[] {
  return PURPOSES.toReversed().flatMap((purpose) =>
    botsFor(purpose, ownName).map((name) => ({ name, purpose })),
  );
}
