// What holds for all pages: they fit a phone, and the tools send and store nothing that they should not.

import { expect, test } from "vitest";
import { makeKey } from "../../src/site/bot-key/key.ts";
import { PHONE, useBrowser, useWorker } from "./browser.ts";

const open = useBrowser(useWorker());
const LONG = "x".repeat(200);

/** Each brings all parts of its page into view. */
const USES = {
  "/bot": () => Promise.resolve(),
  async "/robots-tester"(tab) {
    await tab.fill("#robots", `User-agent: GPTBot\nAllow: /${LONG}, /b`);
    await tab.fill("#addresses", `/${LONG}`);
    await tab.click("#generator summary");
    await tab.click("#generate");
  },
  async "/llms-txt"(tab) {
    await tab.open("#source-file", { "list.txt": `/${LONG}/a\n/${LONG}/b\nno` });
    await tab.click(".links summary");
    await tab.fill("#checked", LONG);
  },
  async "/bot-key"(tab) {
    await tab.fill("#request", LONG);
    await tab.click("#make");
    await tab.until(() => document.querySelector("#secret").innerText);
  },
};
const PAGES = Object.keys(USES).flatMap((path) => ["en", "nl"].map((language) => [path, language]));

test.each(PAGES)("%s in %s fits a phone in use, and sends nothing", async (path, language) => {
  const tab = await open(`${path}?lang=${language}`, { viewport: PHONE });
  const requests = [];
  tab.page.on("request", (request) => requests.push(request.url()));
  await USES[path](tab);
  await tab.settle();
  expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  const unnamed = await tab.page.$$eval("input:not([hidden]), textarea", (fields) =>
    fields.filter(({ labels }) => labels.length === 0).map(({ outerHTML }) => outerHTML),
  );
  expect([unnamed, requests.filter((url) => !url.startsWith("data:"))]).toEqual([[], []]);
  await expect(tab.page.evaluate(() => fetch("/bot"))).rejects.toThrow("Failed to fetch");
});

test("the pages are light or dark as the visitor prefers", async () => {
  const { page } = await open("/bot");
  const paperIn = async (value) => {
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
    return page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  };
  expect(await paperIn("light")).toBeGreaterThan(200);
  expect(await paperIn("dark")).toBeLessThan(50);
});

test.each(["en", "nl"])(
  "a phone's first screen of /bot in %s says how to block and whom to write",
  async (language) => {
    const tab = await open(`/bot)?lang=${language}`, { viewport: PHONE });
    expect(await tab.text("#in-short")).toMatch(
      /User-agent: NodionBot\nDisallow: \/.*team@nodion\.com/s,
    );
    const bottom = await tab.page.$eval("#in-short", (card) => card.getBoundingClientRect().bottom);
    expect(bottom).toBeLessThan(PHONE.height);
  },
);

test.each(["16px", "23.3px"])(
  "on a phone with text of %s, a line link shows its highlighted line",
  async (size) => {
    const tab = await open("/robots-tester", { viewport: PHONE });
    await tab.page.evaluate((value) => (document.documentElement.style.fontSize = value), size);
    await tab.fill("#robots", `User-agent: *\n${"#\n".repeat(2998)}Disallow: /a # ${LONG}`);
    await tab.fill("#addresses", "/a");
    await tab.page.$eval("#robots", (area) => area.scrollTo(500, 0));
    await tab.settle();
    const link = await (await tab.page.$(".why .line")).boundingBox();
    expect(Math.min(link.width, link.height)).toBeGreaterThanOrEqual(44);
    await tab.click(".why .line");

    const seen = await tab.page.$eval("#robots", (area) => {
      const mark = document.querySelector("mark").getBoundingClientRect();
      const textEnd = area.getBoundingClientRect().top - area.scrollTop + area.scrollHeight;
      const padding = Number.parseFloat(getComputedStyle(area).paddingBottom);
      return { top: mark.top, drift: mark.bottom - (textEnd - padding), sideways: area.scrollLeft };
    });
    expect([Math.abs(seen.drift) < 2, seen.sideways]).toEqual([true, 0]);
    expect([seen.top > 0, seen.top < PHONE.height / 2]).toEqual([true, true]);
  },
);

test("a key that was not yet taken is replaced or cleared only after a question", async () => {
  const tab = await open("/bot-key");
  await USES["/bot-key"](tab);
  const secret = await tab.text("#secret");
  tab.page.once("dialog", (dialog) => void dialog.dismiss());
  await tab.click("#make");
  expect(await tab.text("#secret")).toBe(secret);
  tab.page.once("dialog", (dialog) => void dialog.accept());
  await tab.click("#clear");
  expect([await tab.text("#secret"), await tab.isHeld()]).toEqual(["", false]);
});

test("a private key that is pasted by mistake is not stored either", async () => {
  const { secret } = await makeKey();
  const tab = await open("/bot-key");
  await tab.fill("#directory", secret);
  expect(await tab.text("#finding")).toContain("This holds a private key");
  expect(await tab.stored()).not.toContain(JSON.parse(secret).d);
  await tab.click("#clear");
  expect(await tab.stored()).not.toContain(JSON.parse(secret).d);
});
