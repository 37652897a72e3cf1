import { Unavailable } from "./env.ts";
import { type Refusal, type RefusalCode, refuse } from "./policy/refusal.ts";
import type { ResourceKind } from "./policy/rendering.ts";
import type { FileName } from "./policy/schedule.ts";
import { withoutSecrets } from "./policy/urls.ts";
import type { Platform } from "./platform.ts";

export type Purpose = "page" | FileName | ResourceKind;
type Source = { platform: Platform; customer?: string; requestId?: string };

/**
 * Of a URL or a fault's cause. The platform keeps 256 KB of a call's log, and this lets a full batch
 * whose every URL redirects as often as it may stay under that.
 */
const TEXT_MAX_CHARS = 300;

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
  source.platform.log(JSON.stringify(line));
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
