import { expect, test } from "vitest";
import { useBrowser } from "./browser.ts";

const open = useBrowser();

test.each(["/bot?lang=en", "/bot?lang=nl", "/robots-tester?lang=en", "/robots-tester?lang=nl"])(
  "%s fits a phone, and is light or dark as the visitor prefers",
  async (path) => {
    const page = await open(path, { viewport: { width: 360, height: 700 }, isMobile: true });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    const paperIn = async (colorScheme) => {
      await page.emulateMedia({ colorScheme });
      return page.evaluate(() =>
        Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)),
      );
    };
    expect(await paperIn("light")).toBeGreaterThan(200);
    expect(await paperIn("dark")).toBeLessThan(50);
  },
);
