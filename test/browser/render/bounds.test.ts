import { afterEach, describe, expect, test } from "vitest";
import { MIB, RENDER_MAX_REQUESTS } from "../../../src/policy/limits.ts";
import { DRAW, SENTENCE, TEXT, page, reply, show, useRendering } from "./setup.ts";

const bot = useRendering();
const launches = () => bot.browser.log.filter((line) => line.startsWith("POST")).length;

afterEach(() => bot.expectNoContexts());

describe("the caller gets what was drawn", () => {
  test.each([
    ["before an endless loop", "for (;;);"],
    ["between endless loops", "setInterval(() => { for (;;); })"],
    ["beside a request that hangs", show("/slow")],
    ["beside a flood of requests", 'for (let n = 0; n < 5000; n++) fetch("/" + n).catch(() => {})'],
  ])("%s, and is told that it may not be all", async (_name, code) => {
    const origin = bot.app(DRAW + code, { "/slow": reply("", "text/plain", { delay: 100_000 }) });
    const result = await bot.fetch(origin, { timeout_ms: 12_000 });
    expect(result.content).toContain(SENTENCE);
    expect(result.warnings.toSorted()).toEqual(["rendered", "source_truncated"]);
    expect(bot.asked(origin).length).toBeLessThanOrEqual(1 + RENDER_MAX_REQUESTS);
  });

  test.each([
    ["a clock", "setInterval(() => (root.firstChild.textContent = Date.now()), 20)"],
    ["text that never stops growing", 'setInterval(() => root.append("more "), 20)'],
    ["dialogs", 'alert("a"); confirm("b"); prompt("c"); print()'],
    ["a huge upload", 'fetch("/post", { method: "POST", body: "x".repeat(3e7) }).catch(() => {})'],
  ])("with %s", async (_name, code) => {
    const result = await bot.fetch(bot.app(DRAW + code));
    expect(result.content).toContain(SENTENCE);
    expect(result.warnings).toEqual(["rendered"]);
  });

  test("from the start of a huge page", async () => {
    const code = `${DRAW} const rest = root.appendChild(document.createElement("div"));
      rest.role = "tabpanel"; rest.hidden = true; rest.append("語 ".repeat(1e7))`;
    const result = await bot.fetch(bot.app(code), { scope: "page", timeout_ms: 60_000 });
    expect(result.content).toContain(SENTENCE);
    expect(result.warnings).toContain("source_truncated");
    expect(result.total_length).toBeGreaterThan(3_900_000);
    expect(result.total_length).toBeLessThan(4_000_000);
  });

  test("with no more than 20 MiB of resources", async () => {
    const code = `${DRAW} (async () => { for (let n = 0; n < 5; n++)
      await fetch("/big").then(() => root.append("[loaded]"), () => {}) })()`;
    const origin = bot.app(code, { "/big": reply(" ".repeat(6 * MIB), "application/json") });
    const result = await bot.fetch(origin, { scope: "page", format: "text", timeout_ms: 60_000 });
    expect(result.content.match(/\[loaded\]/g)).toHaveLength(3);
    expect(result.warnings).toContain("source_truncated");
    expect(bot.asked(origin).filter((path) => path === "/big")).toHaveLength(4);
  });
});

const UPLOAD = 'fetch(location.origin, { method: "POST", body: "x".repeat(3e6) })';
test.each([
  ["a worker's upload", `new Worker(URL.createObjectURL(new Blob([${JSON.stringify(UPLOAD)}])))`],
  [
    "large headers",
    'for (let n = 0; n < 50; n++) fetch("/" + n, { headers: { x: "x".repeat(2e5) } })',
  ],
])("a page comes as it was after %s, and spoils no later call", async (_name, code) => {
  const origin = bot.app(code);
  expect((await bot.fetch(origin)).warnings).toEqual(["needs_javascript"]);
  const isFailure = ({ event, url }) => event === "render_failed" && url === `${origin}/`;
  await expect
    .poll(() => bot.lines.find(isFailure)?.cause)
    .toBe("The page's requests are too large.");
  expect((await bot.fetch(bot.app(DRAW))).warnings).toEqual(["rendered"]);
});

describe("sessions", () => {
  test("one serves a whole batch, and a plain page does not wait for it", async () => {
    bot.browser.sessions.clear();
    const before = launches();
    const origin = bot.app(`${DRAW} root.append(location.hash)`);
    const routes = ["#/a", "#/b", "#/c", "#/d", "#/e", "#/f"];
    bot.serve({ "/plain": page(TEXT) }, origin);
    const urls = [...routes, "plain"].map((end) => `${origin}/${end}`);
    const response = await bot.send("/v1/fetch/batch", {
      method: "POST",
      headers: { accept: "application/x-ndjson" },
      body: JSON.stringify({ urls, scope: "page", format: "text", timeout_ms: 60_000 }),
    });
    const lines = (await response.text()).trim().split("\n").map(JSON.parse);

    expect(lines[0].index).toBe(routes.length);
    const drawn = lines.slice(1).toSorted((one, other) => one.index - other.index);
    expect(drawn.map(({ content }) => content.slice(-3))).toEqual(routes);
    expect(launches()).toBe(before + 1);
  });

  test("one that is gone is replaced, and one that is idle is ended", async () => {
    await bot.fetch(bot.app(DRAW));
    bot.browser.sessions.clear();
    expect((await bot.fetch(bot.app(DRAW))).warnings).toEqual(["rendered"]);
    expect(bot.browser.sessions.size).toBe(1);
    await expect.poll(() => bot.browser.sessions.size).toBe(0);
  });
});
