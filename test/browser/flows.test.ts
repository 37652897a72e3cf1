// Each tool from start to end, in both browsers, with the back/forward cache on and off.

import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { signingFrom } from "../../src/outbound/signing.ts";
import { makeKey } from "../../src/site/bot-key/key.ts";
import { postFetch } from "../support/runtime.ts";
import { useBrowser, useWorker } from "./browser.ts";

const AGENT = "https://bot.example";
const key = await makeKey();
const log = [];

function site({ url, headers }) {
  log.push({ url, headers: Array.from(headers, (header) => header.join(": ")).join("\n") });
  return new Response("<p>Shoes", { headers: { "content-type": "text/html" } });
}

const worker = useWorker(site, { SIGNING_KEY: key.secret, SIGNATURE_AGENT: AGENT });
const OWNERS = "User-agent: *\nDisallow: /cart/";
const SITEMAP = `<urlset>${["/", "/docs/start", "/docs/sizes", "/cart/a", "/cart/b"]
  .map((path) => `<url><loc>https://shop.example${path}</loc></url>`)
  .join("")}</urlset>`;

describe.each([
  ["Chromium", true],
  ["Chromium", false],
  ["Firefox", true],
  ["Firefox", false],
])("%s, back/forward cache %s", (name, hasBackCache) => {
  const open = useBrowser(worker, name, hasBackCache);

  test("an owner types a file over the sample, adds rules, and takes the result", async () => {
    const tab = await open("/robots-tester");
    await tab.click("#robots");
    await tab.page.keyboard.type(OWNERS);
    expect([await tab.value("#robots"), await tab.isShown("#sample")]).toEqual([OWNERS, false]);
    await tab.click("#generator summary");
    await tab.click("#generate");
    await tab.fill("#addresses", "/a\n/cart/a");
    expect(await tab.texts(".result .verdict")).toEqual(["Allowed", "Blocked"]);
    await tab.fill("#agent", "GPTBot");
    expect(await tab.texts(".result .verdict")).toEqual(["Blocked", "Blocked"]);

    const file = await tab.value("#robots");
    expect(await tab.saved("#robots-save", "robots.txt")).toBe(file);
    expect(await tab.copied("#robots-copy")).toBe(file);
    await tab.click("#undo");
    expect(await tab.value("#robots")).toBe(OWNERS);
  });

  test("the draft outlasts a reload, the menu, Back and another language", async () => {
    const tab = await open("/robots-tester");
    const fields = ["#robots", "#agent", "#addresses", "#allow-search"];
    const draft = () => Promise.all(fields.map((field) => tab.value(field)));
    await tab.fill("#robots", "# typed");
    await tab.open("#robots-file", { "mine.txt": OWNERS });
    await tab.fill("#agent", "GPTBot");
    await tab.fill("#addresses", "/cart/a");
    await tab.click("#generator summary");
    await tab.click("#allow-search");
    const expected = [OWNERS, "GPTBot", "/cart/a", false];

    await tab.reload();
    expect(await draft()).toEqual(expected);
    await tab.follow("a[href^='/bot?']");
    await tab.follow("header a[href^='/robots-tester']");
    expect(await draft()).toEqual(expected);
    await tab.follow("#language");
    expect(await tab.texts(".result h3")).toEqual(["Geblokkeerd /cart/a"]);
    await tab.fill("#addresses", "/later");
    await tab.back();
    // The pages keep out of Firefox's cache, which would show them an old draft.
    expect(await tab.wasRevived()).toBe(hasBackCache && name === "Chromium");
    expect(await tab.texts(".result h3")).toEqual(["Allowed /later"]);
    await tab.back();
    await tab.back();
    expect(await tab.value("#addresses")).toBe("/later");
    await tab.click("#undo");
    expect(await tab.value("#robots")).toBe("# typed");
  });

  test("a sitemap becomes an llms.txt, without the links that robots.txt closes", async () => {
    const tab = await open("/llms-txt");
    await tab.open("#source-file", { "sitemap.xml.gz": gzipSync(SITEMAP) });
    await tab.fill(".section:nth-child(2) .name", "Guides");
    await tab.click(".section:nth-child(2) .up");
    await tab.follow("#made-closed a");
    await tab.fill("#robots", OWNERS);
    await tab.back();
    expect(await tab.text("#made-closed .cause")).toMatch(/^2 links are closed to all.*line 2/);
    await tab.click("#made-closed .remove");

    const file = await tab.saved("#made-save", "llms.txt");
    expect(file).toBe(`# shop.example

## Guides

- [Start](https://shop.example/docs/start)
- [Sizes](https://shop.example/docs/sizes)

## Pages

- [shop.example](https://shop.example/)
`);
    await tab.fill("#checked", file);
    expect(await tab.text("#checked-summary")).toBe("No mistakes. 3 links in 2 sections.");
  });

  test("a request of the real bot is verified, and a new key is one that it takes", async () => {
    const host = `${crypto.randomUUID()}.example`;
    await postFetch(worker.address, { url: `https://${host}/page` });
    const tab = await open("/bot-key");
    const { headers } = log.find(({ url }) => url === `https://${host}/page`);
    const hostless = headers.replace(/^host:.*/m, "");
    await tab.fill("#host", host);
    await tab.fill("#request", `${headers}\n\n${headers}`);
    expect(await tab.text("#finding")).toMatch(/^Not proven\s+This holds more than one request/);
    await tab.fill("#request", `POST /page HTTP/1.1\n${headers}`);
    expect(await tab.text("#finding")).toMatch(/not true.*sends only GET/s);
    await tab.fill("#request", hostless);
    await tab.fill("#host", "other.example");
    expect(await tab.text("#finding h3")).toBe("The signature is not true for this request");
    await tab.fill("#host", host);
    expect(await tab.text("#finding")).toMatch(/is true\s+NodionBot made it/);

    await tab.click("#make");
    await tab.until(() => document.querySelector("#secret").innerText);
    expect(await tab.isHeld()).toBe(true);
    expect(await tab.text("#key")).toMatch(/\.dev\.vars.*SIGNING_KEY=/s);
    const secret = await tab.saved("#secret-save", "signing-key.json");
    const signing = await signingFrom({ SIGNING_KEY: secret, SIGNATURE_AGENT: AGENT });
    expect(await tab.text("#key-id")).toBe(signing.key.signer.keyid);
    expect(await tab.stored()).not.toContain(JSON.parse(secret).d);

    await tab.follow("#language");
    await tab.back();
    expect(await tab.page.$eval("#secret", ({ textContent }) => textContent)).toBe("");
    expect(await tab.text("#finding h3")).toBe("The signature is true");
  });
});
