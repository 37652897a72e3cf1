// The three routes of Cloudflare's Browser Run that we use.

import { SECOND_MS } from "../policy/limits.ts";
import { BrowserFailure, DevTools } from "./devtools.ts";

/** The `fetch` of the BROWSER binding. */
export type Binding = (url: string, init: RequestInit) => Promise<Response>;

/** A binding ignores the host. */
const ROUTE = "https://browser.invalid/v1/devtools/browser";
/** Cloudflare ends a session that gets no command for this long, in case we never get to. */
const KEEP_ALIVE_MS = 20 * SECOND_MS;

async function failureOf(response: Response, action: string): Promise<BrowserFailure> {
  await response.body?.cancel();
  return new BrowserFailure(`Browser Run answered ${response.status} when asked to ${action}.`);
}

/** Gives the new session's id. An empty list of domains has Cloudflare block all of its HTTP. */
export async function launch(binding: Binding, signal: AbortSignal): Promise<string> {
  const response = await binding(`${ROUTE}?keep_alive=${KEEP_ALIVE_MS}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ guardrails: { allowedDomains: [] } }),
    signal,
  });
  if (!response.ok) throw await failureOf(response, "start a browser");
  return (await response.json<{ sessionId: string }>()).sessionId;
}

export async function connect(binding: Binding, sessionId: string): Promise<DevTools> {
  const response = await binding(`${ROUTE}/${sessionId}`, { headers: { Upgrade: "websocket" } });
  if (!response.webSocket) throw await failureOf(response, "connect");
  return new DevTools(response.webSocket);
}

/** It never fails, since the session also ends by itself. */
export async function end(binding: Binding, sessionId: string): Promise<void> {
  await binding(`${ROUTE}/${sessionId}`, { method: "DELETE" })
    .then((response) => response.body?.cancel())
    .catch(() => {});
}
