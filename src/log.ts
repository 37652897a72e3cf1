import { Unavailable } from "./env.ts";
import { type Refusal, type RefusalCode, refuse } from "./policy/refusal.ts";
import type { ResourceKind } from "./policy/rendering.ts";
import type { FileName } from "./policy/schedule.ts";
import { withoutSecrets } from "./policy/urls.ts";
import type { Platform } from "./platform.ts";

export type Purpose = "page" | FileName | ResourceKind;
type Source = { platform: Platform; customer?: string; requestId?: string };

/** Of a URL or a fault's cause. It lets all lines of a full batch with ten redirects each fit. */
const TEXT_MAX_CHARS = 300;
/**
 * The platform keeps only the first 256 KB of a call's log. The lines of single requests stop here,
 * which leaves room for each URL's result or refusal, since those come last and are what is billed.
 */
const REQUEST_LINES_MAX_CHARS = 200_000;

const requestChars = new WeakMap<Source, number>();

type Entry =
  | { event: "request"; purpose: Purpose; status?: number; code?: RefusalCode }
  | { event: "refusal"; host?: string; code: RefusalCode; status?: number }
  | {
      event: "result";
      host: string;
      status: number;
      duration_ms: number;
      usage: object;
      warnings: string[];
    }
  | { event: "resource_refused"; purpose: ResourceKind; code: RefusalCode }
  | { event: "fault" | "render_failed"; cause: string }
  | { event: "log_full" }
  | { event: "cleanup"; removed: number };

/** One line of JSON, so that no text from a site or a caller can pass for a field or a line. */
export function log(source: Source, entry: Entry, url?: URL, at?: number): void {
  const line = {
    time: new Date(at ?? source.platform.now()).toISOString(),
    request_id: source.requestId,
    customer: source.customer ?? null,
    url: url && withoutSecrets(url).slice(0, TEXT_MAX_CHARS),
    ...entry,
  };
  const text = JSON.stringify(line);
  if (entry.event !== "request" && entry.event !== "resource_refused") {
    return source.platform.log(text);
  }
  const before = requestChars.get(source) ?? 0;
  requestChars.set(source, before + text.length);
  if (before + text.length <= REQUEST_LINES_MAX_CHARS) source.platform.log(text);
  else if (before <= REQUEST_LINES_MAX_CHARS) log(source, { event: "log_full" });
}

export function logRefusal(source: Source, refusal: Refusal, url?: URL): Refusal {
  const { code, status } = refusal.error;
  log(
    source,
    { event: "refusal", host: url?.hostname.slice(0, TEXT_MAX_CHARS), code, status },
    url,
  );
  return refusal;
}

/** Logs what went wrong on our side, and gives the refusal that the caller may see. */
export function reportFault(source: Source, error: unknown): Refusal {
  const isKnown = error instanceof Unavailable;
  const cause = String(isKnown ? (error.cause ?? error) : error).slice(0, TEXT_MAX_CHARS);
  log(source, { event: "fault", cause });
  const message = isKnown ? error.message : "The fetcher had a fault of its own. Try again later.";
  return refuse("unavailable", message);
}
