// The Worker with a real Chromium behind its BROWSER binding, and pretend sites.

import { createServer } from "node:http";
import { setTimeout as pause } from "node:timers/promises";
import { afterAll, beforeAll, expect, vi } from "vitest";
import { startLocalBrowser } from "../../../scripts/lib/local-browser.ts";
import { LOOPBACK, listen } from "../../../scripts/lib/ports.ts";
import { requireProgram } from "../../../scripts/lib/programs.ts";
import { API_KEY, fetcherWorker, postFetch, startRuntime } from "../../support/runtime.ts";

export const SENTENCE = "The ferry leaves the north quay at ten past every hour";
export const TEXT = `<h1>Ferries</h1>${`<p>${SENTENCE}, and reaches the island twenty minutes later, unless the wind is too strong for it to land there.</p>`.repeat(3)}`;
/** A script that draws the text. */
export const DRAW = `root.innerHTML = ${JSON.stringify(TEXT)};`;
/** A script that adds what a path answers. */
export const show = (path) =>
  `fetch("${path}").then((reply) => reply.text()).then((text) => root.append(text), () => {});`;

export const reply = (body, type = "text/plain", { status = 200, delay = 0, ...headers } = {}) => ({
  body,
  delay,
  init: { status, headers: { "content-type": type, ...headers } },
});
export const page = (body, more) =>
  reply(`<!doctype html><title>Ferries</title><body>${body}`, "text/html; charset=utf-8", more);
export const script = (code, more) => reply(code, "text/javascript", more);
export const redirect = (to) => reply("", "text/plain", { status: 302, location: to });
export const SHELL = '<div id="root"></div><script src="/app.js"></script>';

/** `source` is the Worker's entry, if not the usual one. */
export function useRendering(source) {
  const replies = new Map();
  let hosts = 0;
  const bot = {
    /** What the Worker asked of sites, its log, and the requests that reached its own /bot. */
    requests: [],
    lines: [],
    sealChecks: [],
    serve(paths, origin = `https://ferry${++hosts}.example`) {
      for (const [path, answer] of Object.entries(paths)) replies.set(origin + path, answer);
      return origin;
    },
    /** A site whose home page is a shell for this script. */
    app: (code, paths, origin) =>
      bot.serve({ "/": page(SHELL), "/app.js": script(code), ...paths }, origin),
    fetch: (url, options) => postFetch(bot.address, { url, ...options }),
    send: (path, { headers, ...init } = {}) =>
      fetch(bot.address + path, {
        ...init,
        headers: { authorization: `Bearer ${API_KEY}`, ...headers },
      }),
    /** The paths that were asked of an origin, without its look-ups. */
    asked: (origin) =>
      bot.requests
        .filter(({ url }) => url.startsWith(`${origin}/`) && !/robots\.txt|tdmrep\.json/.test(url))
        .map(({ url }) => url.slice(origin.length)),
    async expectNoContexts() {
      const session = await bot.browser.chromium.target().createCDPSession();
      const list = async () => (await session.send("Target.getBrowserContexts")).browserContextIds;
      await vi.waitFor(async () => expect(await list()).toEqual([]), { timeout: 30_000 });
      await session.detach();
    },
  };

  async function sites({ url, method, headers }) {
    bot.requests.push({ url, method, headers: Object.fromEntries(headers), at: Date.now() });
    const answer = replies.get(url) ?? reply("", "text/plain", { status: 404 });
    if (answer.delay) await pause(answer.delay, undefined, { ref: false });
    return new Response(answer.body, answer.init);
  }

  const infoPage = createServer((request, response) => {
    bot.sealChecks.push(request.headers["user-agent"]);
    response.end();
  });
  beforeAll(async () => {
    bot.browser = await startLocalBrowser(requireProgram("CHROMIUM"));
    bot.infoUrl = `http://${LOOPBACK}:${await listen(infoPage)}/bot`;
    const options = await fetcherWorker(sites, source);
    options.bindings.BOT_INFO_URL = bot.infoUrl;
    options.serviceBindings = { BROWSER: { external: { address: bot.browser.address, http: {} } } };
    const handleStructuredLogs = ({ message }) =>
      message.startsWith("{") && bot.lines.push(JSON.parse(message));
    Object.assign(bot, await startRuntime([options], { handleStructuredLogs }));
  });
  afterAll(async () => {
    infoPage.close();
    await bot.stop?.();
    await bot.browser?.stop();
  });
  return bot;
}
