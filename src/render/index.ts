// Runs a page's scripts in a browser that has no network, and gives the HTML that they drew.

import { unlessAborted, withDeadline } from "../platform.ts";
import { SECOND_MS } from "../policy/limits.ts";
import type { Progress } from "./browser/messages.ts";
import { BrowserFailure } from "./devtools.ts";
import { PageReader } from "./reader.ts";
import { type PageToRender, Requests } from "./requests.ts";
import scripts from "./scripts.json" with { type: "json" };
import { takeTab } from "./session.ts";
import { settle } from "./settle.ts";
import { type Browser, type Tab, WINDOW } from "./tab.ts";

export type { Binding } from "./binding.ts";
export type { Resource } from "./requests.ts";
export type { Browser };

export type RenderJob = PageToRender & {
  /** When the outcome is due. */
  deadline: number;
  /** Waits for the memory for a snapshot of so many characters. */
  hold: (chars: number) => Promise<void>;
};

export type Drawn = {
  html: string;
  /** Whether the page was still loading, or is longer than a snapshot may be. */
  isCut: boolean;
  wasDenied: boolean;
};
export type Failed = { failure: string };
export type Rendering = Drawn | { destination: URL } | Failed;

/** The end of the time that is left is for the snapshot. */
const SNAPSHOT_SHARE = 0.25;
const SNAPSHOT_MAX_MS = 3 * SECOND_MS;
/** A browser paints all of its window. */
const WINDOW_MAX_HEIGHT = 32_000;
/** Less than this below the window is a margin or a bar, beside a layout that fills any window. */
const BELOW_MIN_PX = 400;

/**
 * Many apps draw only what is in the window, so a longer page gets a window that holds it. Gives
 * whether all of the page was drawn.
 */
async function drawWhole(tab: Tab, settled: () => Promise<Progress | undefined>): Promise<boolean> {
  const before = await settled();
  if (!before || before.pixelsBelow < BELOW_MIN_PX) return before !== undefined;
  const wanted = WINDOW.height + before.pixelsBelow;
  await tab.send("Emulation.setDeviceMetricsOverride", {
    width: WINDOW.width,
    height: Math.min(wanted, WINDOW_MAX_HEIGHT),
    deviceScaleFactor: 0,
    mobile: false,
  });
  const after = await settled();
  // A page whose text grew with the window has more wherever the window does not reach.
  return after !== undefined && (wanted <= WINDOW_MAX_HEIGHT || after.letters <= before.letters);
}

async function draw(
  { platform }: Browser,
  tab: Tab,
  job: RenderJob,
  signal: AbortSignal,
): Promise<Rendering> {
  const requests = new Requests(tab, job, platform.now, signal);
  await Promise.all([
    tab.send("Fetch.enable"),
    tab.send("Page.enable"),
    tab.send("Page.addScriptToEvaluateOnNewDocument", { source: scripts.prelude }),
  ]);
  const { errorText } = await tab.send("Page.navigate", { url: job.url });
  if (errorText) throw new BrowserFailure(`The browser did not open the page: ${errorText}`);

  const reader = new PageReader(tab, platform);
  const snapshotMs = Math.min((job.deadline - platform.now()) * SNAPSHOT_SHARE, SNAPSHOT_MAX_MS);
  const isWhole = await drawWhole(tab, () =>
    settle(reader, requests, platform, job.deadline - snapshotMs),
  );
  if (requests.destination) return { destination: requests.destination };
  const { html, isCut } = await reader.snapshot(job.hold);
  return { html, isCut: isCut || !isWhole, wasDenied: requests.wasDenied };
}

/** Ends by the deadline, closes the tab, and turns whatever went wrong into a value. */
function withTab<Outcome>(
  browser: Browser,
  deadline: number,
  work: (tab: Tab, signal: AbortSignal) => Promise<Outcome>,
): Promise<Outcome | Failed> {
  return withDeadline(browser.platform, deadline - browser.platform.now(), async (signal) => {
    try {
      const tab = await unlessAborted(signal, takeTab(browser, deadline, signal));
      return await unlessAborted(signal, work(tab, signal));
    } catch (error) {
      if (signal.aborted) return { failure: "The browser was not done by the deadline." };
      return { failure: error instanceof BrowserFailure ? error.message : String(error) };
    }
  });
}

/** `ms` is how long the page had a tab, if it got one. */
export async function render(
  browser: Browser,
  job: RenderJob,
): Promise<Rendering & { ms?: number }> {
  let openedAt: number | undefined;
  const rendering = await withTab(browser, job.deadline, (tab, signal) => {
    openedAt = browser.platform.now();
    return draw(browser, tab, job, signal);
  });
  return { ...rendering, ms: openedAt && browser.platform.now() - openedAt };
}

/** Gives undefined if a page could be rendered now, in a browser that has proved to be sealed. */
export function checkBrowser(browser: Browser, deadline: number): Promise<Failed | undefined> {
  return withTab(browser, deadline, async () => undefined);
}
