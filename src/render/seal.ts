// The check that a browser has no network: one request is let go, and must get nowhere.

import { BrowserFailure } from "./devtools.ts";
import type { Tab } from "./tab.ts";

/** Any other error, such as a refused connection, shows that the browser tried the network. */
const STOPPED_INSIDE = /^net::ERR_(?:PROXY|TUNNEL|BLOCKED)_/;

/** Throws unless the browser is sealed. */
export async function checkSeal(tab: Tab, url: string): Promise<void> {
  let status: number | undefined;
  tab.on("Fetch.requestPaused", ({ requestId, responseStatusCode }) => {
    status ??= responseStatusCode;
    // A page that does arrive must not load anything more.
    const answer = status
      ? tab.send("Fetch.failRequest", { requestId, errorReason: "Aborted" })
      : tab.send("Fetch.continueRequest", { requestId });
    answer.catch(() => {});
  });
  await tab.send("Fetch.enable", { patterns: [{ requestStage: "Response" }] });
  const { errorText = "" } = await tab.send("Page.navigate", { url });
  if (STOPPED_INSIDE.test(errorText)) return;
  const outcome = status ? `status ${status}` : errorText;
  throw new BrowserFailure(`The browser is not sealed: its request for ${url} got ${outcome}.`);
}
