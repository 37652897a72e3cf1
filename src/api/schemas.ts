import { z } from "zod";
import { WARNINGS } from "../document/model.ts";
import { FORMATS } from "../document/write.ts";
import { SCOPES } from "../formats/source.ts";
import type { FetchResult } from "../fetcher/types.ts";
import { readDomain } from "../policy/domains.ts";
import * as limits from "../policy/limits.ts";
import { HTTP_STATUS_BY_CODE, type Refusal, type RefusalCode } from "../policy/refusal.ts";
import { readTypedUrl } from "../policy/urls.ts";

const CUSTOMER_ID_MAX_CHARS = 128;

/** A string that `read` turns into a value, or else fails with the message. */
function readBy<T>(
  read: (typed: string) => T | undefined,
  message: string,
): z.ZodTransform<T, string> {
  return z.transform((typed: string, context): T => {
    const value = read(typed);
    if (value === undefined) context.issues.push({ code: "custom", message, input: typed });
    return value ?? z.NEVER;
  });
}

export const pageUrl = z
  .string()
  .max(limits.URL_MAX_BYTES)
  .describe("The page to fetch. Without a scheme, https is assumed.")
  .pipe(readBy(readTypedUrl, "not a valid URL"));

function domainList(description: string): z.ZodArray<z.ZodType<string, string>> {
  const domain = z
    .string()
    .pipe(readBy(readDomain, "not a domain such as example.com, without a path or port"));
  return z.array(domain).max(limits.DOMAIN_LIST_MAX_ENTRIES).describe(description);
}

const options = {
  format: z.enum(FORMATS).default("markdown").describe("Text has no markup and no link targets."),
  scope: z
    .enum(SCOPES)
    .default("main")
    .describe("The main content, or all visible text of the page."),
  max_length: z
    .int()
    .min(1)
    .max(limits.WINDOW_MAX_CHARS)
    .default(limits.WINDOW_DEFAULT_CHARS)
    .describe("The most characters to return."),
  start_index: z
    .int()
    .min(0)
    .default(0)
    .describe("Where to start. To read on, pass the next_start_index of the last result."),
  query: z
    .string()
    .max(limits.QUERY_MAX_CHARS)
    .optional()
    .describe(
      "What you are looking for. A page longer than max_length then gives its best-matching passages in place of its start.",
    ),
  timeout_ms: z
    .int()
    .min(limits.TIMEOUT_MIN_MS)
    .max(limits.TIMEOUT_MAX_MS)
    .default(limits.TIMEOUT_DEFAULT_MS)
    .describe("The deadline for the whole call."),
  allowed_domains: domainList(
    "Fetch only from these domains and their subdomains, redirects included.",
  )
    .min(1, "an empty list would allow nothing; leave it out to allow any domain")
    .optional(),
  blocked_domains: domainList("Never fetch from these domains or their subdomains.").optional(),
};

export const fetchRequest = z.strictObject({ url: pageUrl, ...options });

export const batchRequest = z.strictObject({
  urls: z
    .array(z.string())
    .min(1)
    .max(limits.BATCH_MAX_URLS)
    .describe("The pages to fetch. An invalid one gets a refusal in its own place."),
  ...options,
});

export const customerId = z.string().max(CUSTOMER_ID_MAX_CHARS).optional();

export type FetchRequest = z.input<typeof fetchRequest>;
export type BatchRequest = z.input<typeof batchRequest>;

export const fetchResult: z.ZodType<FetchResult> = z.object({
  url: z.string(),
  final_url: z.string().describe("The URL after redirects."),
  status: z.int().describe("The site's own HTTP status, which can be an error."),
  content_type: z.string(),
  title: z.string(),
  content: z.string(),
  total_length: z.int().describe("The length of the whole text, in UTF-16 code units."),
  next_start_index: z.int().nullable().describe("Null at the end of the text, and for excerpts."),
  excerpted: z.boolean().describe("Whether the content is passages chosen by the query."),
  content_hash: z.string().describe("SHA-256 of the whole text. It changes when the page does."),
  retrieved_at: z.iso.datetime(),
  metadata: z
    .object({
      description: z.string(),
      language: z.string(),
      author: z.string(),
      published_at: z.string(),
      modified_at: z.string(),
      canonical_url: z.string(),
    })
    .partial(),
  warnings: z.array(z.enum(WARNINGS)),
});

export const refusal: z.ZodType<Refusal> = z.object({
  error: z.object({
    code: z.enum(Object.keys(HTTP_STATUS_BY_CODE) as RefusalCode[]),
    message: z.string(),
    url: z.string().optional().describe("The hop that was refused."),
    status: z.int().optional().describe("The site's status, if it answered."),
    retry_after: z.int().optional().describe("Seconds until trying again can help."),
    rule: z
      .object({ line: z.int(), text: z.string() })
      .optional()
      .describe("The deciding line of robots.txt."),
  }),
});
