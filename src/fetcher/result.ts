import { excerpt } from "../excerpt/excerpt.ts";
import { findFragment } from "../excerpt/fragment.ts";
import { outlineOf } from "../excerpt/outline.ts";
import { headerRowEnd, isCsv } from "../excerpt/units/csv.ts";
import { textWindow } from "../excerpt/window.ts";
import type { FetchedPage } from "./read-page.ts";
import type { FetchOptions, FetchResult } from "./types.ts";

/** The way to a page. Each redirect can bring a fragment of its own, and the latest comes first. */
export type Route = { url: URL; finalUrl: URL; fragments: string[] };

type Part = Pick<
  FetchResult,
  "content" | "start_index" | "next_start_index" | "excerpted" | "passages" | "unmatched"
>;

async function hashOf(text: string): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return new Uint8Array(digest).toHex();
}

function queriesOf({ query = [] }: FetchOptions): string[] {
  return [...new Set([query].flat())].filter((wording) => wording !== "");
}

function startOf({ document }: FetchedPage, { fragments }: Route, options: FetchOptions): number {
  if (options.start_index !== undefined) return options.start_index;
  if (queriesOf(options).length > 0 || document.text.length <= options.max_length) return 0;
  const starts = fragments.values().map((fragment) => findFragment(document, fragment));
  return starts.find((start) => start !== undefined) ?? 0;
}

/** The window that was asked for, or the passages that answer the query if the rest does not fit. */
function partOf(page: FetchedPage, route: Route, options: FetchOptions): Part {
  const { text } = page.document;
  const { format, max_length: maxLength } = options;
  const { content, start, next } = textWindow(text, startOf(page, route, options), maxLength);
  const window = { content, start_index: start, next_start_index: next, excerpted: false };
  const queries = queriesOf(options);
  if (queries.length === 0 || next === null) return window;

  const headerEnd = isCsv(page.contentType, route.finalUrl, text) ? headerRowEnd(text) : undefined;
  const hasTabbedTables = format === "text" && headerEnd === undefined;
  const { unmatched, ...found } = excerpt(
    { ...page.document, headerEnd, hasTabbedTables },
    { queries, startIndex: start, maxLength },
  );
  const [first] = found.passages;
  const part = first
    ? { ...found, start_index: first.start_index, next_start_index: null, excerpted: true }
    : window;
  return unmatched.length > 0 ? { ...part, unmatched } : part;
}

export async function toResult(
  route: Route,
  page: FetchedPage,
  options: FetchOptions,
  now: number,
): Promise<FetchResult> {
  const { text, headings, title, pageLength, metadata, warnings, file } = page.document;
  const outline = text.length > options.max_length ? outlineOf(headings, options.max_length) : [];
  // A slice keeps its whole source alive, which a batch cannot afford. A clone lets it go.
  const result = structuredClone({
    url: route.url.href,
    final_url: route.finalUrl.href,
    status: page.status,
    content_type: page.contentType,
    title,
    ...partOf(page, route, options),
    ...(outline.length > 0 && { outline }),
    total_length: text.length,
    page_length: pageLength,
    content_hash: await hashOf(text),
    retrieved_at: new Date(now).toISOString(),
    metadata,
    warnings,
    ...(page.signals && { signals: page.signals }),
    ...(page.retryAfter && { retry_after: page.retryAfter }),
  });
  return file ? { ...result, file } : result;
}
