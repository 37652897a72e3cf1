// A stand-in for the BROWSER binding: Browser Run's routes, in front of this machine's Chromium.
// miniflare has one too, but it downloads a Chrome of its own.

import { randomUUID } from "node:crypto";
import { type IncomingMessage, createServer, request as forward } from "node:http";
import type { Duplex } from "node:stream";
import { type Browser, TargetType, launch } from "puppeteer-core";
import { LOOPBACK, listen } from "./ports.ts";

const ROUTE = "/v1/devtools/browser";

/** Puppeteer adds the flags that turn off the first run, syncing and background requests. */
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-component-update",
  // In place of Cloudflare's guardrails, no name resolves.
  `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${LOOPBACK}`,
  // Chromium does not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export type LocalBrowser = {
  /** The host and port of the routes. */
  address: string;
  chromium: Browser;
  /** The sessions that have not been ended. They all share the one Chromium. */
  sessions: Set<string>;
  /** The method and URL of each request for a route. */
  log: string[];
  stop: () => Promise<void>;
};

const sessionIn = ({ url = "" }: IncomingMessage): string => url.slice(ROUTE.length + 1);

/** Joins a WebSocket to Chromium's own. */
function relay(request: IncomingMessage, client: Duplex, endpoint: URL): void {
  const headers = { ...request.headers, host: endpoint.host };
  const upgrade = forward({
    host: LOOPBACK,
    port: endpoint.port,
    path: endpoint.pathname,
    headers,
  });
  upgrade.on("upgrade", ({ headers: agreed }, chromium) => {
    const lines = Object.entries(agreed).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    client.write(`HTTP/1.1 101 Switching Protocols\r\n${lines.join("")}\r\n`);
    chromium.setNoDelay().on("error", () => client.destroy());
    client.on("close", () => chromium.destroy());
    client.pipe(chromium).pipe(client);
  });
  for (const refusal of ["error", "response"]) upgrade.on(refusal, () => client.destroy());
  upgrade.end();
}

/** Chromium ends with this process, if not before. */
export async function startLocalBrowser(executablePath: string): Promise<LocalBrowser> {
  const chromium = await launch({
    executablePath,
    args: FLAGS,
    // Puppeteer is here to start Chromium, and must not attach to the Worker's tabs.
    targetFilter: (target) => target.type() === TargetType.BROWSER,
    waitForInitialPage: false,
  });
  const sessions = new Set<string>();
  const log: string[] = [];

  const server = createServer((request, response) => {
    log.push(`${request.method} ${request.url}`);
    request.resume();
    if (request.method === "POST") {
      const sessionId = randomUUID();
      sessions.add(sessionId);
      response.end(JSON.stringify({ sessionId }));
    } else {
      const hasEnded = request.method === "DELETE" && sessions.delete(sessionIn(request));
      response.writeHead(hasEnded ? 200 : 404).end();
    }
  });
  server.on("upgrade", (request, client) => {
    log.push(`${request.method} ${request.url}`);
    client.on("error", () => client.destroy());
    if (sessions.has(sessionIn(request))) relay(request, client, new URL(chromium.wsEndpoint()));
    else client.end("HTTP/1.1 404 Not Found\r\nConnection: close\r\n\r\n");
  });

  return {
    address: `${LOOPBACK}:${await listen(server)}`,
    chromium,
    sessions,
    log,
    async stop() {
      server.close();
      await chromium.close();
    },
  };
}
