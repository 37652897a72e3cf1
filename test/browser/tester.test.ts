import { expect, test } from "vitest";
import { PHONE, useBrowser, useWorker } from "./browser.ts";

const open = useBrowser(useWorker());
const VERDICTS = ".result .verdict";

async function tester(file, addresses, agent = "") {
  const tab = await open("/robots-tester");
  await tab.fill("#robots", file);
  await tab.fill("#agent", agent);
  await tab.fill("#addresses", addresses);
  return tab;
}

async function withGenerator(file, addresses = "/a", agent = "") {
  const tab = await tester(file, addresses, agent);
  await tab.click("#generator summary");
  return tab;
}

test("each address gets its verdict, and the winning line is highlighted", async () => {
  const tab = await tester("", "");
  for (const [rules, address, verdict, lines] of [
    ["Disallow: /producten/", "/producten/schoenen", "Blocked", ["2"]],
    ["Disallow: /producten/\nAllow: /producten/schoenen", "/producten/schoenen", "Allowed", ["3"]],
    ["Disallow: /doc/\nAllow: /doc/", "/doc/handleiding.pdf", "Allowed", ["3"]],
    ["Disallow:", "/willekeurig-pad", "Allowed", []],
    ["Disallow: /*.pdf$", "https://site.example/bestanden/handleiding.pdf", "Blocked", ["2"]],
    ["Disallow: /*.pdf$", "/bestanden/handleiding.pdf?download=1", "Allowed", []],
    ["Disallow: /private/", "//example.com/private/a", "Blocked", ["2"]],
    ["Disallow: /", "example.com", "Blocked", ["2"]],
    ["Disallow: /", "two words", "Not checked", []],
    ["Disallow:", "http://localhost/a", "Never fetched", []],
    ["Disallow:", "https://me:secret@example.com/a", "Never fetched", []],
  ]) {
    await tab.fill("#robots", `User-agent: *\n${String(rules)}`);
    await tab.fill("#addresses", address);
    const shown = [address, await tab.text(VERDICTS), await tab.texts("mark")];
    expect(shown).toEqual([address, verdict, lines]);
  }
});

test.each([
  ["Googlebot", ["Allowed", "Blocked"], "Googlebot names this bot"],
  ["Googlebot-Image", ["Allowed", "Blocked"], "Googlebot names the part before the hyphen"],
  ["GPTBot", ["Blocked", "Allowed"], "* applies because no group names this bot"],
])("%s follows one group, and is told why", async (agent, verdicts, why) => {
  const file = "User-agent: *\nDisallow: /a\n\nUser-agent: Googlebot\nDisallow: /b";
  const tab = await tester(file, "/a\n/b", agent);
  expect(await tab.texts(VERDICTS)).toEqual(verdicts);
  expect((await tab.texts(".group"))[0]).toContain(why);
  expect(await tab.text(".own")).toMatch(/^NodionBot would not fetch it.*\nNodionBot would fetch/);
  expect(await tab.text("#robots-warnings")).toMatch(/^line 4 .*Googlebot.*\s+Disallow: \/a$/);
});

test.each([
  ["Content-Signal: ai-input=no", "ai-input: no"],
  ["Content-Usage: ai-use=n", "ai-input: no (Content-Usage)"],
])("%s blocks our bot and asks another, and the headline links its line", async (signal, chip) => {
  const tab = await tester(`User-agent: *\n${signal}\nAllow: /`, "/a\n/b\n/c");
  expect([await tab.text("#summary"), (await tab.texts(".chip.no"))[0]]).toEqual([
    "0 allowed, 3 blocked",
    chip,
  ]);
  await tab.click(".why .line");
  expect(await tab.selection()).toBe(signal);
  await tab.fill("#agent", "Claude-User");
  expect(await tab.text("#summary")).toBe("0 allowed, 0 blocked, 3 asked to stay away");
});

test("a second spelling closes a page to our bot alone, and is shown", async () => {
  const tab = await tester("User-agent: *\nDisallow: /private/", "/open/..%2Fprivate/a");
  expect(await tab.text(".why")).toMatch(/^Most servers read this as \/private\/a, so NodionBot/);
  await tab.fill("#agent", "GPTBot");
  expect(await tab.text(VERDICTS)).toBe("Allowed");
});

test("a card shows all of a long URL, and the signal of the spelling that closes it", async () => {
  const file = "User-agent: *\nContent-Signal: ai-input=yes\nContent-Signal: /m/*end ai-input=no";
  const address = `//m/${"x".repeat(300)}end`;
  const tab = await tester(file, address);
  expect([await tab.text(".result h3"), await tab.texts("button.chip")]).toEqual([
    `Blocked ${address}`,
    ["ai-input: no"],
  ]);
});

test("a row of a spreadsheet and a list on one line are taken apart", async () => {
  const file = "User-agent: *\nDisallow: /*.pdf$\nDisallow: /private/";
  const tab = await tester(file, "https://x.example/a.pdf\t2026-12-01\n/a, /private/x");
  expect(await tab.texts(VERDICTS)).toEqual(["Blocked", "Allowed", "Blocked"]);
  expect(await tab.text(".unused")).toContain("2026-12-01");
});

test("a signal for one purpose turns away only the bots that have it", async () => {
  const tab = await tester(
    "User-agent: *\nContent-Signal: search=yes, ai-train=no, use=reference",
    "/a",
  );
  expect([await tab.text(".signals"), await tab.kinds("#robots-warnings")]).toEqual([
    expect.stringContaining("use: reference"),
    [],
  ]);
  for (const [agent, verdict] of [
    ["Googlebot-News", "Allowed"],
    ["YandexBot", "Allowed"],
    ["GPTBot", "Asked to stay away"],
    ["NewBot", "Depends on its purpose"],
  ]) {
    await tab.fill("#agent", agent);
    expect(await tab.text(VERDICTS)).toBe(verdict);
  }
});

test("our bot's Crawl-delay is shown, and so is what its group drops", async () => {
  const general = "User-agent: *\nCrawl-delay: 2\nDisallow: /private/\n";
  const tab = await tester(general, "/a");
  expect(await tab.text(".delay")).toMatch(/^None.*names NodionBot/);
  await tab.fill("#robots", `${general}\nUser-agent: NodionBot\nCrawl-delay: 86400`);
  expect(await tab.text(".delay")).toBe("3,600 seconds between calls. line 6");
  expect(await tab.kinds("#robots-warnings")).toEqual(["drops-rules"]);
});

test("on a phone, the keyboard reaches every warning, and the results stay near", async () => {
  const tab = await open("/robots-tester", { viewport: PHONE });
  await tab.fill("#robots", `User-agent: *\n${"Disalow: /a\n".repeat(40)}Disallow: /b\nAllow: /b`);
  expect((await tab.kinds("#robots-warnings"))[0]).toBe("overruled");
  await tab.page.focus("#robots-warnings .more");
  await tab.page.keyboard.press("Enter");
  for (let press = 0; press < 11; press++) await tab.page.keyboard.press("Tab");
  await tab.page.keyboard.press("Enter");
  expect([await tab.text("#robots-warning-count"), await tab.selection()]).toEqual([
    "(41)",
    "Disalow: /a",
  ]);
  const height = await tab.page.$eval("#robots-warnings", ({ offsetHeight }) => offsetHeight);
  expect(height).toBeLessThanOrEqual(PHONE.height / 2);
});

test("all addresses are counted, while only some get a card", async () => {
  const addresses = Array.from({ length: 5000 }, (_, index) => `/${index}`).join("\n");
  const tab = await tester("User-agent: *\nDisallow: /4999", addresses);
  expect(await tab.text("#summary")).toBe("4,999 allowed, 1 blocked");
  await tab.click("#more");
  expect(await tab.texts(VERDICTS)).toHaveLength(50);
  await tab.click("#hide-allowed");
  expect(await tab.texts(".result h3")).toEqual(["Blocked /4999"]);
});

test("pasted markup stays text, and an invisible character is spelt out", async () => {
  const markup = "<img/src=x/onerror=alert(1)>";
  const tab = await tester(
    `User-agent: *\nDisallow: /${markup}\nAllow: /a\u200b`,
    `/${markup}`,
    markup,
  );
  expect(await tab.texts("main img")).toEqual([]);
  for (const selector of [".result h3", ".why", "#robots-warnings"])
    expect(await tab.text(selector)).toContain(markup);
  expect(await tab.text("#robots-warnings")).toContain("<U+200B>");
});

test.each([
  ["UTF-16", Buffer.from("\ufeffUser-agent: *\r\nDisallow: /é\r\n", "utf16le")],
  ["Windows-1252", Buffer.from("User-agent: *\r\nDisallow: /é\r\n", "latin1")],
])("a file saved as %s is read as the bot reads it", async (_name, bytes) => {
  const tab = await tester("", "/é");
  await tab.open("#robots-file", { "robots.txt": bytes });
  expect([await tab.value("#robots"), await tab.text(VERDICTS)]).toEqual([
    "User-agent: *\nDisallow: /é\n",
    "Blocked",
  ]);
});

test("a file past the size limit keeps its tail, and Add says why it adds nothing", async () => {
  const file = `User-agent: *\nDisallow: /a\n${`#${"-".repeat(99)}\n`.repeat(6000)}Allow: /a`;
  const tab = await withGenerator("");
  await tab.open("#robots-file", { "robots.txt": file });
  await tab.click("#generate");
  expect([await tab.text(VERDICTS), await tab.kinds("#robots-warnings")]).toEqual([
    "Blocked",
    ["too-large"],
  ]);
  expect(await tab.text("#answer")).toMatch(/^Nothing was added.*512 KiB/);
  expect((await tab.value("#robots")) === file).toBe(true);
});

test.each([
  ["robots.docx", "PK\u0003\u0004", /not plain text/],
  ["huge.txt", "#".repeat(3_000_000), /over 2 MiB/],
])("%s is not opened, and the draft stays", async (name, content, message) => {
  const tab = await tester("# mine", "/a");
  await tab.open("#robots-file", { [name]: content });
  expect(await tab.text("#notice")).toMatch(message);
  expect(await tab.value("#robots")).toBe("# mine");
});

test("the sample is marked, cannot be saved, and stays out of a generated file", async () => {
  const tab = await open("/robots-tester");
  expect([await tab.isShown("#sample"), await tab.texts("button:disabled")]).toEqual([
    true,
    ["Copy", "Save"],
  ]);
  await tab.click("#generator summary");
  await tab.click("#generate");
  expect(await tab.value("#robots")).not.toMatch(/shop|members|Bingbot/);
  expect(await tab.text("#answer")).toMatch(/GPTBot.*not to obey robots.txt: Bytespider.*publish/s);
});

test("a file that is pasted into the sample takes its place", async () => {
  const tab = await open("/robots-tester");
  await tab.click("#robots");
  await tab.paste("User-agent: *\r\nDisallow: /mine");
  expect(await tab.value("#robots")).toBe("User-agent: *\nDisallow: /mine");
});

test("an owner's line changes only once that was shown and confirmed", async () => {
  const file = "User-agent: GPTBot\nAllow: /";
  const tab = await withGenerator(file, "/a", "GPTBot");
  await tab.click("#generate");
  expect(await tab.texts("#answer :is(del, ins)")).toEqual(["Allow: /", "Disallow: /"]);
  expect(await tab.text("#answer li")).toMatch(/^line 2 GPTBot/);
  await tab.click("#answer .cancel");
  expect(await tab.value("#robots")).toBe(file);
  await tab.click("#generate");
  await tab.click("#answer .keep");
  expect(await tab.text("#answer")).toContain("because of your Allow lines: GPTBot");
  await tab.click("#generate");
  await tab.click("#answer .confirm");
  expect(await tab.text(VERDICTS)).toBe("Blocked");
});

test("Add says which of the owner's signals still go against the ticks", async () => {
  const tab = await withGenerator(
    "User-agent: *\nContent-Signal: search=no\nContent-Signal: /blog/ ai-train=yes",
  );
  for (let add = 0; add < 2; add++) {
    await tab.click("#generate");
    await tab.click("#answer .keep");
  }
  expect(await tab.text("#notice")).toMatch(/^Nothing changed, and some of your own lines/);
  expect(await tab.text(".contrary")).toMatch(/search=no.*\n.*may use \/blog\/ for training/);
});

test("Copy and Save say that the ticks have changed since Add", async () => {
  const tab = await withGenerator("# mine");
  await tab.click("#generate");
  await tab.click("#allow-search");
  await tab.copied("#robots-copy");
  expect(await tab.text("#notice")).toMatch(/^Copied. You changed the ticks/);
  await tab.saved("#robots-save", "robots.txt");
  expect(await tab.text("#notice")).toMatch(/^Saved.*You changed the ticks/);
  await tab.click("#generate");
  await tab.copied("#robots-copy");
  expect(await tab.text("#notice")).toBe("Copied.");
});

test("edits in the generated lines outlast another Add", async () => {
  const tab = await withGenerator("", "/a", "MyBot");
  await tab.click("#generate");
  const edited = (await tab.value("#robots")).replace("CCBot", "CCBot\nUser-agent: MyBot");
  await tab.fill("#robots", edited);
  await tab.click("#allow-search");
  await tab.click("#generate");
  expect(await tab.text(VERDICTS)).toBe("Blocked");
});

test("a double click is one Add, and the button stays where it is", async () => {
  const tab = await withGenerator("User-agent: *\nCrawl-delay: 1\nContent-Signal: x");
  const place = () => tab.page.$eval("#generate", ({ offsetTop }) => offsetTop);
  const before = await place();
  await tab.click("#generate", { count: 2, delay: 50 });
  const ticks = ["ai-train", "search", "ai-input"].map((purpose) => tab.value(`#allow-${purpose}`));
  expect([await place(), ...(await Promise.all(ticks))]).toEqual([before, false, true, true]);
  expect(await tab.text("#answer")).toMatch(/^Done/);
});

test("the keyboard reaches a result's line and selects it", async () => {
  const tab = await tester("User-agent: *\nDisallow: /a", "/a");
  await tab.settle();
  await tab.page.keyboard.press("Tab");
  await tab.page.keyboard.press("Enter");
  expect(await tab.selection()).toBe("Disallow: /a");
});

test("Clear empties the tab's draft, and Undo and Redo lose nothing", async () => {
  const tab = await tester("# mine", "/mine");
  await tab.click("#clear");
  expect(await tab.isShown("#sample")).toBe(true);
  await tab.fill("#addresses", "/later");
  await tab.click("#undo");
  await tab.click("#undo");
  expect([await tab.value("#robots"), await tab.value("#addresses")]).toEqual(["# mine", "/mine"]);
  await tab.click("#redo");
  await tab.click("#redo");
  await tab.reload();
  expect([await tab.isShown("#sample"), await tab.value("#addresses")]).toEqual([true, "/later"]);
});

test("typing is a step of its own, and no later Add loses it", async () => {
  const tab = await withGenerator("# mine");
  await tab.click("#generate");
  const added = await tab.value("#robots");
  await tab.page.$eval("#robots", (area) => area.setSelectionRange(0, 0));
  await tab.page.type("#robots", "# typed\n");
  await tab.click("#undo");
  expect(await tab.value("#robots")).toBe(added);
  await tab.click("#allow-search");
  await tab.click("#generate");
  await tab.click("#undo");
  await tab.click("#undo");
  expect(await tab.value("#robots")).toBe(`# typed\n${added}`);
});

test("where storage is refused, the tester works and asks before it is left", async () => {
  const prepare = () =>
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Refused", "SecurityError");
      },
    });
  const tab = await open("/robots-tester", { prepare });
  expect(await tab.isHeld()).toBe(false);
  await tab.fill("#robots", "User-agent: *\nDisallow: /");
  expect(await tab.text("#summary")).toBe("0 allowed, 3 blocked");
  expect([await tab.isHeld(), await tab.isShown("#refused")]).toEqual([true, true]);
});
