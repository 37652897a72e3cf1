// Reading on in a file. Its text stays in the isolate's memory for a few minutes, so that a further
// window or query costs the site one conditional request, and us no download or conversion.

import type { Converted } from "../formats/index.ts";
import type { MemoryBudget } from "../memory/budget.ts";
import { CHAR_BYTES } from "../memory/lease.ts";
import { KEPT_FILE_MS } from "../policy/limits.ts";
import { forbidsKeeping } from "../policy/signals.ts";
import type { FetchedPage } from "./read-page.ts";
import type { Job } from "./types.ts";

/** Plain data only, since a later request may not touch this one's streams or promises. */
export type KeptFile = {
  document: Converted;
  headers: Array<[name: string, value: string]>;
  until: number;
};

type Entry = KeptFile & { release: () => void };

const VALIDATORS = [
  ["etag", "If-None-Match"],
  ["last-modified", "If-Modified-Since"],
] as const;
/** What can be sent back as it came. */
const VALIDATOR = /^[ -~]{1,256}$/;
/** A 304 has no body, so what it says of one is not about the file. Cookies are never kept. */
const NOT_UPDATED = new Set(["content-type", "content-length", "content-encoding", "set-cookie"]);
/** About what a heading or an anchor takes, besides its text. */
const OBJECT_BYTES = 100;

/** Each isolate has one budget, which evicts what is kept under it. */
const entriesByBudget = new WeakMap<MemoryBudget, Map<string, Entry>>();

function entriesOf({ call: { platform } }: Job): Map<string, Entry> {
  if (!entriesByBudget.has(platform.budget)) entriesByBudget.set(platform.budget, new Map());
  return entriesByBudget.get(platform.budget)!;
}

/** The customer and all that changes the text. */
function keyOf({ call, options: { format, scope, links, images } }: Job, url: URL): string {
  return JSON.stringify([call.customer, url.href, format, scope, links, images]);
}

function bytesOf(key: string, { document, headers }: KeptFile): number {
  const { text, headings, anchors } = document;
  const labels = [key, ...headers.flat(), ...headings.map(({ title }) => title)];
  const ids = anchors.flatMap((anchor) => anchor.ids);
  const chars = [...labels, ...ids].reduce((sum, label) => sum + label.length, text.length);
  return chars * CHAR_BYTES + (headings.length + ids.length) * OBJECT_BYTES;
}

/** The headers that ask the site whether the file has changed. Empty if it gave us no way to ask. */
export function conditionsFor({ headers }: Pick<KeptFile, "headers">): Record<string, string> {
  const values = new Map(headers);
  const conditions = VALIDATORS.map(([field, condition]) => [condition, values.get(field) ?? ""]);
  return Object.fromEntries(conditions.filter(([, value]) => VALIDATOR.test(value!)));
}

export function isInDate({ until }: KeptFile, { call }: Job): boolean {
  return call.platform.now() < until;
}

export function keptFile(job: Job, url: URL): KeptFile | undefined {
  const entry = entriesOf(job).get(keyOf(job, url));
  return entry && isInDate(entry, job) ? entry : undefined;
}

export function forgetFile(job: Job, url: URL): void {
  const [entries, key] = [entriesOf(job), keyOf(job, url)];
  entries.get(key)?.release();
  entries.delete(key);
}

/** The kept file's response, with the headers of a 304 in place of its own (RFC 9111, section 3.2). */
export function updatedResponse(kept: KeptFile, notModified: Response): Response {
  const headers = new Headers(kept.headers);
  for (const [name, value] of notModified.headers) {
    if (!NOT_UPDATED.has(name)) headers.set(name, value);
  }
  return new Response(null, { status: 200, headers });
}

/**
 * Keeps a file that was just served in part, if its owner allows that and there is room. One that
 * was kept before must have been forgotten first, and gets no more time.
 */
export function keepFile(
  job: Job,
  url: URL,
  { status, document, signals }: FetchedPage,
  response: Response,
  before?: KeptFile,
): void {
  const { identity, platform } = job.call;
  const isInPart = document.text.length > job.options.max_length;
  if (status !== 200 || !document.isFile || !(isInPart || before)) return;
  if (signals?.use === "immediate") return;
  if (forbidsKeeping(response.headers, document.metas ?? [], identity.name)) return;

  const now = platform.now();
  const headers = [...response.headers].filter(([name]) => name !== "set-cookie");
  const kept = { document, headers, until: before?.until ?? now + KEPT_FILE_MS };
  if (Object.keys(conditionsFor(kept)).length === 0 || !isInDate(kept, job)) return;

  const [entries, key] = [entriesOf(job), keyOf(job, url)];
  // The job's lease covers this same text, which must not need room twice.
  job.memory.release();
  const release = platform.budget.tryKeep(bytesOf(key, kept), kept.until, now, () =>
    entries.delete(key),
  );
  job.memory.keepText(document.text.length);
  if (release) entries.set(key, { ...kept, release });
}
