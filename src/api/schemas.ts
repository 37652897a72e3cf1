import { z } from "zod";
import { WARNINGS } from "../document/model.ts";
import { FORMATS } from "../document/write.ts";
import { SCOPES } from "../formats/source.ts";
import type { Served } from "../fetcher/types.ts";
import { readListEntry } from "../policy/domain-lists.ts";
import * as limits from "../policy/limits.ts";
import {
  HTTP_STATUS_BY_CODE,
  type Refusal as Refused,
  type RefusalCode,
} from "../policy/refusal.ts";
import { RENDER_MODES } from "../policy/rendering.ts";
import { type Target, fragmentOf, readTypedUrl } from "../policy/urls.ts";
import { USES } from "../robots/index.ts";

const ID_MAX_CHARS = 128;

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

function readTarget(typed: string): Target | undefined {
  const url = readTypedUrl(typed);
  return url && { url, fragment: fragmentOf(typed) };
}

export const pageUrl = z
  .string()
  .max(limits.URL_MAX_BYTES)
  .describe(
    "The page to fetch. Without a scheme, https is assumed. With a #fragment, a long page starts at that section.",
  )
  .pipe(readBy(readTarget, "not a valid URL"));

const listEntry = z
  .string()
  .max(limits.URL_MAX_BYTES)
  .pipe(
    readBy(readListEntry, "not like example.com or example.com/blog, without a port, query or *"),
  );
const queryText = z.string().max(limits.QUERY_MAX_CHARS).trim();
const domainList = z.array(listEntry).max(limits.DOMAIN_LIST_MAX_ENTRIES);

type Defaulted<Given extends z.ZodType, Value> = z.ZodPipe<
  z.ZodOptional<z.ZodNullable<Given>>,
  z.ZodTransform<NonNullable<z.output<Given>> | Value>
>;

/** A field that may be left out. Strict tool calling cannot do that, and sends null. */
function optional<Given extends z.ZodType, Value extends z.output<Given> | undefined>(
  given: Given,
  fallback: Value,
  description: string,
): Defaulted<Given, Value> {
  const shown = fallback === undefined ? { description } : { description, default: fallback };
  return given
    .nullish()
    .meta(shown)
    .pipe(z.transform((value) => value ?? fallback)) as Defaulted<Given, Value>;
}

const options = {
  format: optional(z.enum(FORMATS), "markdown", "Text has no markup and no link targets."),
  scope: optional(z.enum(SCOPES), "main", "The main content, or all visible text of the page."),
  links: optional(
    z.boolean(),
    true,
    "False keeps a link's words without its target, which saves tokens.",
  ),
  images: optional(z.boolean(), true, "False leaves images out."),
  max_length: optional(
    z.int().min(1).max(limits.WINDOW_MAX_CHARS),
    limits.WINDOW_DEFAULT_CHARS,
    "The most characters to return.",
  ),
  start_index: optional(
    z.int().min(0),
    undefined,
    "Where to start: an earlier result's next_start_index, or an index from its outline or passages. Keep format, scope, links and images as they were.",
  ),
  query: optional(
    z.union([queryText, z.array(queryText).max(limits.QUERY_MAX_WORDINGS)], {
      error: `not a text, or a list of up to ${limits.QUERY_MAX_WORDINGS} texts`,
    }),
    undefined,
    "What you are looking for. A page longer than max_length then gives its best-matching passages in place of its start. Words are matched, not meanings, so a list of other wordings, translations or the parts of a question finds more.",
  ),
  render: optional(
    z.enum(RENDER_MODES),
    "auto",
    "Whether the page's scripts run in a browser, which is slower. Auto does so for a page that is empty without them. Always fails where the fetcher has no browser.",
  ),
  timeout_ms: optional(
    z.int().min(limits.TIMEOUT_MIN_MS).max(limits.TIMEOUT_MAX_MS),
    limits.TIMEOUT_DEFAULT_MS,
    "The deadline for the whole call.",
  ),
  allowed_domains: optional(
    domainList.min(1, "an empty list would allow nothing; leave it out to allow any domain"),
    undefined,
    "Fetch only from these domains and their subdomains, redirects included. An entry can have a path.",
  ),
  blocked_domains: optional(
    domainList,
    undefined,
    "Never fetch from these domains or their subdomains. An entry can have a path.",
  ),
};

export const fetchRequest = z.strictObject({
  url: pageUrl,
  ...options,
  files: optional(
    z.boolean(),
    false,
    "True returns a picture, or a PDF that has no text, as it is. Only for a model that can see.",
  ),
});

export const batchRequest = z.strictObject({
  urls: z
    .array(z.string())
    .min(1)
    .max(limits.BATCH_MAX_URLS)
    .describe("The pages to fetch. An invalid one gets a refusal in its own place."),
  ...options,
});

export const customerId = z.string().max(ID_MAX_CHARS).optional();

export const requestId = z
  .string()
  .max(ID_MAX_CHARS)
  .regex(/^[!-~]+$/, "not printable ASCII without spaces")
  .optional();

/** The gateway's own limits: its lists, and the most that a request's field of that name may be. */
export const gatewayLimits = z.strictObject({
  allowed_domains: options.allowed_domains,
  blocked_domains: options.blocked_domains,
  max_length: optional(z.int().min(1), undefined, "The most that max_length may be."),
  files: optional(z.boolean(), undefined, "False never returns a picture or a scan."),
  render: optional(z.enum(RENDER_MODES), undefined, "The most that render may be."),
});

export type FetchRequest = z.input<typeof fetchRequest>;
export type BatchRequest = z.input<typeof batchRequest>;
export type GatewayLimits = z.input<typeof gatewayLimits>;
/** What HTTP has headers for. */
export type RpcOptions = { requestId?: string | null; limits?: GatewayLimits | null };

const answeredId = z.string().describe("The call's X-Request-Id, which its log lines have too.");

const yesOrNo = z.enum(["yes", "no"]);

export const fetchResult = z.object({
  url: z.string(),
  final_url: z.string().describe("The URL after redirects."),
  status: z.int().describe("The site's own HTTP status, which can be an error."),
  content_type: z.string(),
  title: z.string(),
  content: z.string(),
  file: z
    .object({ media_type: z.string(), data: z.string().describe("Base64.") })
    .optional()
    .describe("Only with files: a picture or a scan, in place of the content."),
  start_index: z.int().describe("Where the content starts in the whole text."),
  next_start_index: z.int().nullable().describe("Null at the end of the text, and for excerpts."),
  excerpted: z.boolean().describe("Whether the content is passages chosen by the query."),
  passages: z
    .array(
      z.object({
        start_index: z.int(),
        end_index: z.int(),
        page: z.int().optional().describe("Only in a PDF: the page on which it starts, from 1."),
      }),
    )
    .optional()
    .describe("Only for excerpts: where each part of the content stands in the whole text."),
  unmatched: z
    .array(z.string())
    .optional()
    .describe("The query's words that the text nowhere has. Other words for them may find more."),
  outline: z
    .array(z.object({ level: z.int(), title: z.string(), start_index: z.int() }))
    .optional()
    .describe("Only if the text is longer than max_length: its sections, as deep as fits."),
  total_length: z.int().describe("The length of the whole text, in UTF-16 code units."),
  page_length: z
    .int()
    .describe("About how long all visible text is, with what the scope main left out."),
  content_hash: z.string().describe("SHA-256 of the whole text. It changes when the page does."),
  retrieved_at: z.iso.datetime(),
  metadata: z
    .object({
      description: z.string(),
      language: z.string(),
      author: z.string().describe("A name."),
      published_at: z.string().describe("ISO 8601: a date, with its time if the page gives one."),
      modified_at: z.string().describe("ISO 8601, as published_at."),
      canonical_url: z.string(),
      next_url: z.string().describe("The next page of the thread or article. It is not fetched."),
      page_count: z.number().describe("How many pages a PDF has."),
    })
    .partial(),
  warnings: z.array(z.enum(WARNINGS)),
  signals: z
    .object({ search: yesOrNo, "ai-input": yesOrNo, "ai-train": yesOrNo, use: z.enum(USES) })
    .partial()
    .optional()
    .describe("What the owner has stated for this page, in robots.txt or a header."),
  retry_after: z
    .int()
    .optional()
    .describe("Only if the site said to slow down: for how many seconds it is left alone."),
  usage: z
    .object({
      requests: z.int().describe("Requests to sites, without robots.txt and tdmrep.json."),
      bytes: z.int().describe("What was read of their answers, after decompression."),
      render_ms: z.int().optional().describe("Only if a browser ran: for how long."),
    })
    .describe("What this URL cost. It is zero for a page that its batch has listed before."),
  request_id: answeredId,
}) satisfies z.ZodType<Served>;

export const refusal = z.object({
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
    request_id: answeredId,
  }),
}) satisfies z.ZodType<Refused>;

export const health = z.object({
  status: z.literal("ok"),
  version: z.string(),
  checks: z.array(z.string()).describe("The settings and bindings that were tried."),
  browser: z
    .literal("sealed")
    .optional()
    .describe("Only where rendering is on: the browser has shown that it has no network."),
  request_id: answeredId,
});

// What callers get. The client's declarations are made from these, so they name no type of the Worker.

export type FetchResult = z.output<typeof fetchResult>;
export type Refusal = z.output<typeof refusal>;
export type Outcome = FetchResult | Refusal;
export type BatchResult = { results: Outcome[] };
export type BatchLine = Outcome & { index: number };
export type Health = z.output<typeof health>;
