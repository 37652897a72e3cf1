import { Unavailable } from "./env.ts";
import { URL_MAX_BYTES } from "./policy/limits.ts";
import { type Refusal, type RefusalCode, refuse } from "./policy/refusal.ts";
import type { FileName } from "./policy/schedule.ts";
import { withoutSecrets } from "./policy/urls.ts";
import type { Platform } from "./platform.ts";

export type Purpose = "page" | FileName;
type Source = { platform: Platform; customer?: string };

type Entry =
  | { event: "request"; purpose: Purpose; status?: number; code?: RefusalCode }
  | { event: "refusal"; code: RefusalCode; status?: number }
  | { event: "fault"; cause: string }
  | { event: "cleanup"; removed: number };

/** One line of JSON, so that no text from a site or a caller can pass for a field or a line. */
export function log({ platform, customer }: Source, entry: Entry, url?: URL, at?: number): void {
  const time = new Date(at ?? platform.now()).toISOString();
  const address = url && withoutSecrets(url).slice(0, URL_MAX_BYTES);
  platform.log(JSON.stringify({ time, customer: customer ?? null, url: address, ...entry }));
}

export function logRefusal(source: Source, refusal: Refusal, url?: URL): Refusal {
  const { code, status } = refusal.error;
  log(source, { event: "refusal", code, status }, url);
  return refusal;
}

/** Logs what went wrong on our side, and gives the refusal that the caller may see. */
export function reportFault(source: Source, error: unknown): Refusal {
  const isKnown = error instanceof Unavailable;
  log(source, { event: "fault", cause: String(isKnown ? (error.cause ?? error) : error) });
  const message = isKnown ? error.message : "The fetcher had a fault of its own. Try again later.";
  return refuse("unavailable", message);
}
