// The isolate's browser session. Launches are slow and limited, so its calls share one.
// One request may not await another's promise, so the state is plain values, and calls poll it.

import { sleep, unlessAborted, withDeadline } from "../platform.ts";
import { SECOND_MS } from "../policy/limits.ts";
import { end, launch } from "./binding.ts";
import { BrowserFailure } from "./devtools.ts";
import { checkSeal } from "./seal.ts";
import { type Browser, type Tab, openTab } from "./tab.ts";

/** More would only slow each other down, in the browser and in the isolate's memory. */
const MAX_TABS = 4;
/** The operator pays for an idle session too. */
const IDLE_MS = 10 * SECOND_MS;
const LAUNCH_TIMEOUT_MS = 20 * SECOND_MS;
/** A browser that takes longer to open a tab hangs. */
const OPEN_TIMEOUT_MS = 8 * SECOND_MS;
const POLL_MS = 20;

/** A cancelled request runs no more code, so what it holds must expire by itself. */
type Lease = { expiresAt: number };

type Session = {
  launchedAt: number;
  /** Set once the browser has proved to be sealed. */
  id?: string;
  failure?: string;
  tabs: Set<Lease>;
  /** Counts the tabs that were opened, which tells whether it was used since some moment. */
  uses: number;
};

let current: Session | undefined;

function openTabs({ tabs }: Session, now: number): number {
  for (const lease of tabs) if (lease.expiresAt < now) tabs.delete(lease);
  return tabs.size;
}

/** New pages get another session. The pages that it has may finish. */
function retire(session: Session): void {
  if (current === session) current = undefined;
}

async function endIfIdle({ binding, platform }: Browser, session: Session): Promise<void> {
  const { uses } = session;
  await sleep(platform, IDLE_MS);
  if (!session.id || session.uses !== uses || openTabs(session, platform.now()) > 0) return;
  const { id } = session;
  session.id = undefined;
  retire(session);
  await end(binding, id);
}

async function launchSealed(browser: Browser, signal: AbortSignal): Promise<string> {
  const id = await launch(browser.binding, signal);
  try {
    const tab = await unlessAborted(signal, openTab(browser, id, signal));
    await checkSeal(tab, browser.sealCheckUrl);
    return id;
  } catch (error) {
    browser.platform.waitUntil(end(browser.binding, id));
    throw error;
  }
}

/** It has a deadline of its own, since others may wait for it after its caller has left. */
async function start(browser: Browser, session: Session): Promise<void> {
  try {
    session.id = await withDeadline(browser.platform, LAUNCH_TIMEOUT_MS, (signal) =>
      launchSealed(browser, signal),
    );
    await endIfIdle(browser, session);
  } catch (error) {
    session.failure =
      error instanceof BrowserFailure ? error.message : `No browser started: ${String(error)}`;
    retire(session);
  }
}

function currentSession(browser: Browser): Session {
  const now = browser.platform.now();
  if (current && (current.id || now - current.launchedAt <= LAUNCH_TIMEOUT_MS)) return current;
  current = { launchedAt: now, tabs: new Set(), uses: 0 };
  browser.platform.waitUntil(start(browser, current));
  return current;
}

/** Waits for a sealed session with room for a tab, and holds that room until the signal aborts. */
async function reserveTab(browser: Browser, lease: Lease, signal: AbortSignal): Promise<Session> {
  const { platform } = browser;
  let session = currentSession(browser);
  while (!session.id || openTabs(session, platform.now()) >= MAX_TABS) {
    await sleep(platform, POLL_MS);
    signal.throwIfAborted();
    if (session.failure) throw new BrowserFailure(session.failure);
    session = currentSession(browser);
  }
  session.tabs.add(lease);
  session.uses++;
  signal.addEventListener("abort", () => {
    session.tabs.delete(lease);
    platform.waitUntil(endIfIdle(browser, session));
  });
  return session;
}

/** A new tab in a sealed browser. It is closed when the signal aborts, at `deadline` or before. */
export async function takeTab(
  browser: Browser,
  deadline: number,
  signal: AbortSignal,
): Promise<Tab> {
  signal.throwIfAborted();
  const askedAt = browser.platform.now();
  const session = await reserveTab(browser, { expiresAt: deadline }, signal);
  try {
    return await withDeadline(browser.platform, OPEN_TIMEOUT_MS, (timeout) =>
      unlessAborted(timeout, openTab(browser, session.id!, signal)),
    );
  } catch (error) {
    // One caller's short deadline says nothing about the session.
    signal.throwIfAborted();
    retire(session);
    // Cloudflare may have ended an older session since its last use.
    if (session.launchedAt < askedAt) return takeTab(browser, deadline, signal);
    throw error;
  }
}
