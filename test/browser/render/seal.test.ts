import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import { connect } from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { LOOPBACK, listen } from "../../../scripts/lib/ports.ts";
import { DRAW, SENTENCE, page, script, useRendering } from "./setup.ts";
import { WAYS_OUT } from "./ways-out.ts";

/** After a request for /ignore-proxy?yes, the browser acts as one that does not take a proxy. */
const bot = useRendering(`
  import worker from "./src/index.ts";
  let ignoresProxy = false;
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (message) {
    send.call(this, ignoresProxy ? message.replace('"proxyServer"', '"unknown"') : message);
  };
  export default {
    fetch(request, env, context) {
      const { pathname, search } = new URL(request.url);
      if (pathname !== "/ignore-proxy") return worker.fetch(request, env, context);
      ignoresProxy = search === "?yes";
      return new Response();
    },
  };`);

/** Gives each way a listener of its own, the script that tries them all, and those that arrived. */
async function listenForWaysOut() {
  const reached = new Set();
  const tries = [];
  const files = {};
  const file = (code) => {
    const path = `/file${tries.length}.js`;
    files[path] = script(code);
    return path;
  };
  for (const [name, tryAt] of Object.entries(WAYS_OUT)) {
    const tcp = createServer((socket) => {
      reached.add(name);
      socket.destroy();
    });
    const port = await listen(tcp);
    const udp = createSocket("udp4").on("message", () => reached.add(name));
    await once(udp.bind(port, LOOPBACK), "listening");
    onTestFinished(() => [tcp, udp].forEach((listener) => listener.close()));
    tries.push(`try { ${tryAt(`${LOOPBACK}:${port}`, file)} } catch {}`);
  }
  return { reached, files, code: tries.join("\n") };
}

test("in an ordinary tab, the ways out do reach their listeners", async () => {
  const { reached, files, code } = await listenForWaysOut();
  const site = createHttpServer(({ url }, response) => {
    const { body, init } = files[url] ?? page("");
    response.writeHead(200, init.headers).end(body);
  });
  const chromium = await connect({ browserWSEndpoint: bot.browser.chromium.wsEndpoint() });
  const context = await chromium.createBrowserContext();
  onTestFinished(async () => {
    await context.close();
    await chromium.disconnect();
    site.close();
  });
  const tab = await context.newPage();
  await tab.goto(`http://${LOOPBACK}:${await listen(site)}/`);
  await tab.evaluate(`${code}; undefined`);
  // Chromium leaves a few of them untried in a private window, such as a preconnect.
  await expect.poll(() => reached.size).toBeGreaterThanOrEqual(32);
});

test.each(["http://plain.example", "https://secure.example"])(
  "no way out reaches its listener from a page at %s",
  async (origin) => {
    const { reached, files, code } = await listenForWaysOut();
    // The text comes late, so that the tab stays open while the ways are tried.
    const result = await bot.fetch(
      bot.app(`${code}\nsetTimeout(() => { ${DRAW} }, 2000)`, files, origin),
    );
    await pause(1000);
    expect([...reached]).toEqual([]);
    expect(result.content).toContain(SENTENCE);
    expect(bot.sealChecks).toEqual([]);
  },
);

test("a page finds nothing that an earlier one stored", async () => {
  const origin = bot.app(`${DRAW}
    root.append(localStorage.seen || document.cookie || window.name ? "Seen before" : "First visit");
    localStorage.seen = document.cookie = window.name = "seen=1";`);
  await bot.fetch(origin);
  expect((await bot.fetch(origin, { scope: "page" })).content).toContain("First visit");
});

test("a browser that can reach /bot gets no page, and is ended", async () => {
  await bot.send("/ignore-proxy?yes");
  onTestFinished(() => bot.send("/ignore-proxy?no"));
  bot.browser.sessions.clear();
  const origin = bot.app(DRAW);

  expect((await bot.fetch(origin)).warnings).toEqual(["needs_javascript"]);
  expect(bot.asked(origin)).toEqual(["/"]);
  expect(bot.sealChecks).toEqual([`NodionBot/1.0 (+${bot.infoUrl})`]);
  await expect.poll(() => bot.browser.sessions.size).toBe(0);
  await expect
    .poll(() => bot.lines.findLast(({ event }) => event === "render_failed")?.cause)
    .toBe(`The browser is not sealed: its request for ${bot.infoUrl} got status 200.`);
});
