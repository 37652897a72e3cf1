import { expect, test } from "vitest";
import { useBrowser } from "./browser.ts";

const open = useBrowser();

async function tester(file, addresses, agent = "") {
  const page = await open("/robots-tester");
  await page.fill("#robots", file);
  await page.fill("#agent", agent);
  await page.fill("#addresses", addresses);
  return page;
}

const textsOf = (page, selector) => page.locator(selector).allInnerTexts();
const attributesOf = (page, selector, name) =>
  page
    .locator(selector)
    .evaluateAll((found, key) => found.map((one) => one.getAttribute(key)), name);

test.each([
  ["Disallow: /producten/", "/producten/schoenen", "Blocked", ["2"]],
  ["Disallow: /producten/\nAllow: /producten/schoenen", "/producten/schoenen", "Allowed", ["3"]],
  ["Disallow: /doc/\nAllow: /doc/", "/doc/handleiding.pdf", "Allowed", ["3"]],
  ["Disallow:", "/willekeurig-pad", "Allowed", []],
  ["Disallow: /*.pdf$", "https://site.example/bestanden/handleiding.pdf", "Blocked", ["2"]],
  ["Disallow: /*.pdf$", "/bestanden/handleiding.pdf?download=1", "Allowed", []],
  ["Disallow: /elders", "/llms.txt", "Allowed", []],
  ["Disallow: /", "two words", "Not checked", []],
])("%j for %s: %s, with the winning line highlighted", async (rules, address, verdict, lines) => {
  const page = await tester(`User-agent: *\n${rules}`, address);
  expect(await textsOf(page, ".verdict")).toEqual([verdict]);
  expect(await attributesOf(page, "mark", "data-line")).toEqual(lines);
});

test.each([
  ["Googlebot", ["Allowed", "Blocked"], "Googlebot names this bot"],
  ["Googlebot-Image", ["Allowed", "Blocked"], "Googlebot names the part before the hyphen"],
  ["GPTBot", ["Blocked", "Allowed"], "* applies because no group names this bot"],
])("%s follows one group, and is told why", async (agent, verdicts, why) => {
  const page = await tester(
    "User-agent: *\nDisallow: /a\n\nUser-agent: Googlebot\nDisallow: /b",
    "/a\n/b",
    agent,
  );
  expect(await textsOf(page, ".verdict")).toEqual(verdicts);
  expect((await textsOf(page, ".group"))[0]).toContain(why);
  expect(await textsOf(page, ".own")).toEqual([
    expect.stringContaining("Would not fetch"),
    "Would fetch it.",
  ]);
  expect(await attributesOf(page, "#traps li", "data-trap")).toEqual(["drops-rules"]);
});

test("signals are shown and block nothing, but NodionBot obeys ai-input", async () => {
  const page = await tester(
    "User-agent: *\nContent-Signal: search=yes, ai-input=no\nAllow: /",
    "/a",
    "ClaudeBot",
  );
  expect(await textsOf(page, ".verdict, .chip")).toEqual([
    "Allowed",
    "search: yes",
    "ai-input: no",
    "ai-train: not stated",
  ]);
  expect(await page.innerText(".own")).toContain("ai-input=no");
});

test("typing, opening a file and generating cause no request, and the page could not send one", async () => {
  const page = await open("/robots-tester");
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  for (const field of ["#robots", "#agent", "#addresses"])
    await page.locator(field).pressSequentially("/secret");
  await page.setInputFiles("#file", {
    name: "robots.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("User-agent: *"),
  });
  await page.click("summary");
  await page.click("#generate");
  await page.waitForTimeout(300);
  expect(requests).toEqual([]);
  await expect(page.evaluate(() => fetch("/bot"))).rejects.toThrow("Failed to fetch");
});

test("pasted markup stays text", async () => {
  const markup = "<img/src=x/onerror=alert(1)>";
  const page = await tester(`User-agent: *\nDisallow: /${markup}\n${markup}`, `/${markup}`, markup);
  expect(await page.locator("main img").count()).toBe(0);
  for (const selector of [".result h3", ".rule", "#traps"])
    expect(await page.innerText(selector)).toContain(markup);
});

test.each([
  ["UTF-16", Buffer.from("\ufeffUser-agent: *\r\nDisallow: /a\r\n", "utf16le"), []],
  [
    "past the size limit",
    Buffer.from(`User-agent: *\nDisallow: /a\n${`#${"-".repeat(99)}\n`.repeat(6000)}Allow: /a`),
    ["too-large"],
  ],
])("an opened file that is %s is read as the bot reads it", async (_name, buffer, traps) => {
  const page = await tester("", "/a");
  await page.setInputFiles("#file", { name: "robots.txt", mimeType: "text/plain", buffer });
  await page.waitForSelector(".result.blocked");
  expect(await attributesOf(page, "#traps li", "data-trap")).toEqual(traps);
});

test("the generator closes by purpose, keeps the owner's rules, and replaces its own", async () => {
  const page = await tester("User-agent: *\nDisallow: /private", "/a\n/private");
  const verdictsFor = (agent) => page.fill("#agent", agent).then(() => textsOf(page, ".verdict"));
  await page.click("summary");
  await page.click("#generate");
  for (const agent of ["GPTBot", "ClaudeBot", "Bytespider", "Google-Extended"])
    expect(await verdictsFor(agent)).toEqual(["Blocked", "Blocked"]);
  expect(await verdictsFor("ChatGPT-User")).toEqual(["Allowed", "Blocked"]);
  await page.check("#allow-ai-train");
  await page.uncheck("#allow-ai-input");
  await page.click("#generate");
  expect([await verdictsFor("GPTBot"), await verdictsFor("")]).toEqual([
    ["Allowed", "Blocked"],
    ["Blocked", "Blocked"],
  ]);
  expect(await page.isVisible("#warnings")).toBe(false);
});

test("the keyboard reaches a result's line and selects it", async () => {
  const page = await tester("User-agent: *\nDisallow: /a", "/a");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  const selected = await page
    .locator("#robots:focus")
    .evaluate((area) => area.value.slice(area.selectionStart, area.selectionEnd));
  expect(selected).toBe("Disallow: /a");
});

test("switching to Dutch keeps the draft", async () => {
  const page = await tester("User-agent: *\nDisallow: /a", "/a");
  await page.click("#language");
  await page.waitForSelector("html[lang=nl] .result");
  expect(await textsOf(page, ".result h3")).toEqual(["Geblokkeerd /a"]);
});
