import { excerpt } from "../excerpt/excerpt.ts";
import { textWindow } from "../excerpt/window.ts";
import type { Page } from "./read-page.ts";
import type { FetchOptions, FetchResult } from "./types.ts";

async function hashOf(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new Uint8Array(digest).toHex();
}

export async function toResult(
  url: URL,
  finalUrl: URL,
  { status, contentType, document }: Page,
  { start_index, max_length, query }: FetchOptions,
  now: number,
): Promise<FetchResult> {
  const { text, title, metadata, warnings } = document;
  const window = textWindow(text, start_index, max_length);
  const passages =
    query && window.next !== null ? excerpt(document, query, start_index, max_length) : undefined;
  // A slice keeps its whole source alive, which a batch cannot afford. A clone lets it go.
  return structuredClone({
    url: url.href,
    final_url: finalUrl.href,
    status,
    content_type: contentType,
    title,
    content: passages ?? window.content,
    total_length: text.length,
    next_start_index: passages === undefined ? window.next : null,
    excerpted: passages !== undefined,
    content_hash: await hashOf(text),
    retrieved_at: new Date(now).toISOString(),
    metadata,
    warnings,
  });
}
