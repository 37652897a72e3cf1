import { estimateTokenCount, sliceByTokens } from "tokenx";
import type { FetchRequest, FetchResult, Outcome } from "../api/schemas.ts";

/** English prose has about this many, and other text fewer. */
const MOST_CHARS_PER_TOKEN = 5;
/** English with figures, tables or links. */
const EXCERPT_CHARS_PER_TOKEN = 3;
/** The line that the fetcher writes between an excerpt's passages. */
const GAP = /^\[…\]$/m;

/**
 * The `max_length` to ask for. A window can be cut afterwards without loss, but an excerpt may end
 * with its best passage. So that is sized to fit, by the query, which is in the page's language.
 */
export function windowFor(tokens: number, query: FetchRequest["query"]): number {
  if (!Number.isSafeInteger(tokens) || tokens < 1) {
    throw new RangeError("max_content_tokens must be a whole number above 0.");
  }
  const wordings = [query].flat().filter((one) => typeof one === "string" && one.trim() !== "");
  if (wordings.length === 0) return tokens * MOST_CHARS_PER_TOKEN;
  const rates = wordings.map((one) => one!.length / estimateTokenCount(one!));
  return Math.ceil(tokens * Math.min(EXCERPT_CHARS_PER_TOKEN, ...rates));
}

/** The passages of which something is left. One that is cut keeps its place in the whole text. */
function passagesIn(content: string, { passages = [] }: FetchResult): FetchResult["passages"] {
  return passages.slice(0, content.split(GAP).filter((part) => part.trim()).length);
}

/** Cuts a result's `content` to about this many tokens, so that `next_start_index` still leads on. */
export function fitTokens<Given extends Outcome>(outcome: Given, tokens: number): Given {
  const result: Outcome = outcome;
  if ("error" in result) return outcome;
  const content = sliceByTokens(result.content, 0, tokens);
  if (result.content.slice(content.length).trim() === "") return outcome;
  return result.excerpted
    ? { ...outcome, content, passages: passagesIn(content, result) }
    : { ...outcome, content, next_start_index: result.start_index + content.length };
}
