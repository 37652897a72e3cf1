// One tab in a browser context of its own, so with its own storage, and without a network.

import type { Platform } from "../platform.ts";
import { SECOND_MS } from "../policy/limits.ts";
import { type Binding, connect } from "./binding.ts";
import type { DevTools, Params, Reply } from "./devtools.ts";

/** What rendering takes from its caller. It has no `fetch` that reaches a site. */
export type Browser = {
  binding: Binding;
  platform: Platform;
  userAgent: string;
  /** The deployment's own /bot. A sealed browser cannot reach it. */
  sealCheckUrl: string;
};

/** Nothing can listen on port 0, so whatever escapes interception ends at this proxy. */
const NO_NETWORK = { proxyServer: "127.0.0.1:0", proxyBypassList: "<-loopback>" };
/** The width is the one that pages are judged at. A lazy page draws more in a tall window. */
export const WINDOW = { width: 1280, height: 4000 };
const CLOSE_TIMEOUT_MS = 2 * SECOND_MS;

export type Tab = {
  /** Also the id of its main frame. */
  id: string;
  on: DevTools["on"];
  send: <Name extends Parameters<DevTools["send"]>[0]>(
    method: Name,
    params?: Params<Name>,
  ) => Promise<Reply<Name>>;
};

/** The browser also drops the context when the connection ends, unless a proxy holds that open. */
async function dispose(
  devtools: DevTools,
  browserContextId: string,
  platform: Platform,
): Promise<void> {
  const cancelTimer = platform.setTimer(CLOSE_TIMEOUT_MS, () => devtools.close());
  await devtools.send("Target.disposeBrowserContext", { browserContextId }).catch(() => {});
  cancelTimer();
  devtools.close();
}

/** The tab is closed when the signal aborts. */
export async function openTab(
  { binding, platform, userAgent }: Browser,
  browserSessionId: string,
  signal: AbortSignal,
): Promise<Tab> {
  const devtools = await connect(binding, browserSessionId);
  let browserContextId: string | undefined;
  const close = (): void =>
    browserContextId
      ? platform.waitUntil(dispose(devtools, browserContextId, platform))
      : devtools.close();
  if (signal.aborted) close();
  signal.addEventListener("abort", close);

  ({ browserContextId } = await devtools.send("Target.createBrowserContext", {
    ...NO_NETWORK,
    disposeOnDetach: true,
  }));
  const { targetId } = await devtools.send("Target.createTarget", {
    url: "about:blank",
    browserContextId,
    ...WINDOW,
  });
  const { sessionId } = await devtools.send("Target.attachToTarget", { targetId, flatten: true });
  const tab: Tab = {
    id: targetId,
    on: (event, listener) => devtools.on(event, listener),
    send: (method, params) => devtools.send(method, params, sessionId),
  };
  // Commands to a crashed tab are never answered.
  tab.on("Inspector.targetCrashed", () => devtools.close("The page crashed its tab."));
  await tab.send("Emulation.setUserAgentOverride", { userAgent });
  return tab;
}
