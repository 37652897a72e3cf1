// The step after the hops, for a page that needs its scripts. It is loaded when such a page comes.

import { WARNINGS, type Warning } from "../document/model.ts";
import { log } from "../log.ts";
import { MemoryLease } from "../memory/lease.ts";
import { SECOND_MS } from "../policy/limits.ts";
import { type Refusal, isRefusal } from "../policy/refusal.ts";
import { fragmentOf, resolveUrl } from "../policy/urls.ts";
import { type Drawn, type Rendering, render } from "../render/index.ts";
import { browserFor } from "./browser.ts";
import { type Arrival, type Position, follow, refusalFor } from "./hops.ts";
import { type FetchedPage, type Redirect, readPage } from "./read-page.ts";
import { ResourceLoader } from "./resources.ts";
import type { Job } from "./types.ts";

/** The end of the call's time is for converting the snapshot, or giving the page as it came. */
const CONVERSION_SHARE = 0.1;
const CONVERSION_MAX_MS = SECOND_MS;
/** Less than a paragraph. */
const SHORT_TEXT_CHARS = 200;
/** A snapshot is held as a string, and then as bytes. */
const SNAPSHOT_BYTES_PER_CHAR = 5;

/** Neither a scheme nor a query makes another page of it. */
const placeOf = ({ hostname, pathname }: URL): string => hostname + pathname;

/** An app routes by it, so the browser gets the one that a visitor's would have. */
const fragmentAt = ({ fragments }: Position): string => fragments.find(Boolean) ?? "";

/** A warning that is not named stays as it is. */
function withWarnings(page: FetchedPage, named: Partial<Record<Warning, boolean>>): FetchedPage {
  const warnings = WARNINGS.filter((one) => named[one] ?? page.document.warnings.includes(one));
  return { ...page, original: undefined, document: { ...page.document, warnings } };
}

/** Renders one page, and those that it navigates to. */
class Renderer {
  readonly #job: Job;
  readonly #resources: ResourceLoader;
  /**
   * The pages that went to the browser, as they came. To ask for one again would be a reload, which
   * is how a solved challenge lets its visitor in.
   */
  readonly #undrawn = new Map<string, Arrival>();

  constructor(job: Job) {
    this.#job = job;
    this.#resources = new ResourceLoader(job);
  }

  async finish(arrival: Arrival): Promise<Arrival> {
    const { url, redirects, page } = arrival;
    if (isRefusal(page) || !page.original) return arrival;
    const undrawn = { ...arrival, page: withWarnings(page, { needs_javascript: true }) };
    this.#undrawn.set(placeOf(url), undrawn);

    const drawn = await this.#render(page, arrival);
    if (!drawn) return undrawn;
    if (!("next" in drawn)) return { ...arrival, page: drawn };
    const next = { url: drawn.next, fragments: [drawn.fragment], redirects: redirects + 1 };
    return this.finish(await follow(next, this.#job, (to) => this.#undrawn.get(placeOf(to))));
  }

  /** Gives nothing if the browser fails, or the scripts draw no text. */
  async #render(
    page: FetchedPage,
    position: Position,
  ): Promise<FetchedPage | Redirect | Refusal | undefined> {
    const rendering = await this.#draw(page, position);
    if ("html" in rendering) return this.#convert(rendering, page, position.url);
    if ("destination" in rendering) {
      const { href } = rendering.destination;
      return { next: resolveUrl(href)!, fragment: fragmentOf(href) };
    }
    log(this.#job.call, { event: "render_failed", cause: rendering.failure }, position.url);
    return undefined;
  }

  async #draw({ original }: FetchedPage, position: Position): Promise<Rendering> {
    const { call, client, memory } = this.#job;
    const msLeft = call.deadline - call.platform.now();
    const url = new URL(position.url);
    url.hash = fragmentAt(position);
    const { ms, ...rendering } = await render(browserFor(call, call.connections), {
      ...original!,
      url: url.href,
      deadline: call.deadline - Math.min(msLeft * CONVERSION_SHARE, CONVERSION_MAX_MS),
      load: (resource, kind, signal) => this.#resources.load(resource, kind, signal),
      mayLeaveFor: ({ href }) => !this.#undrawn.has(placeOf(resolveUrl(href)!)),
      hold: (chars) => memory.hold(SNAPSHOT_BYTES_PER_CHAR * chars),
    });
    if (ms !== undefined) client.usage.render_ms = (client.usage.render_ms ?? 0) + ms;
    return rendering;
  }

  /** The snapshot is judged and converted like any page. */
  async #convert(
    { html, isCut, wasDenied }: Drawn,
    page: FetchedPage,
    url: URL,
  ): Promise<FetchedPage | Redirect | Refusal | undefined> {
    const headers = { "content-type": "text/html; charset=utf-8" };
    // What the site and the page's headers state has been judged already.
    const site = { signals: {}, reservation: undefined };
    const drawn = await readPage(new Response(html, { headers }), url, site, this.#job);
    if (isRefusal(drawn)) return { error: { ...drawn.error, status: page.status } };
    if ("next" in drawn) return drawn;
    const [before, after] = [page.document, { ...drawn.document, original: undefined }];
    if (after.text === "") return undefined;

    const isStillShell = before.warnings.includes("needs_javascript") && after.text === before.text;
    // So little text, after something was withheld, is the app's error message or its menus.
    const lacksData = wasDenied && after.text.length < SHORT_TEXT_CHARS;
    const isPartial =
      isCut || this.#resources.isPastBound || before.warnings.includes("source_truncated");
    return withWarnings(
      { ...page, document: after },
      {
        rendered: true,
        needs_javascript: isStillShell || lacksData,
        source_truncated: isPartial || undefined,
      },
    );
  }
}

/** Renders a page once for each fragment that it was asked with, side by side. It never throws. */
export function renderEach(arrivals: Arrival[], job: Job): Promise<Arrival[]> {
  const { call, options, signal } = job;
  job.client.yieldToOtherUrls();
  const byFragment = new Map<string, Promise<Arrival>>();
  for (const arrival of arrivals) {
    if (byFragment.has(fragmentAt(arrival))) continue;
    // The job's own lease still covers the page's bytes.
    const memory = new MemoryLease(call.platform, options.timeout_ms, signal);
    const finished = new Renderer({ ...job, memory })
      .finish(arrival)
      .catch((error: unknown) => ({ ...arrival, page: refusalFor(error, job) }));
    byFragment.set(fragmentAt(arrival), finished);
  }
  return Promise.all(arrivals.map((arrival) => byFragment.get(fragmentAt(arrival))!));
}
