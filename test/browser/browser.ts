import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { fetcherWorker, startRuntime } from "../support/runtime.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    NAMES.map((name) => join(folder, name)),
  );
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return found;
}

/** Starts the Worker and a browser for a test file. Gives the function that opens a page. */
export function useBrowser() {
  let worker;
  let browser;
  beforeAll(async () => {
    worker = await startRuntime([await fetcherWorker(() => new Response(null, { status: 502 }))]);
    browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-quic"] });
  });
  afterAll(() => Promise.all([browser?.close(), worker?.stop()]));

  return async (path, options = {}) => {
    const page = await browser.newPage(options);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.goto(worker.address + path);
    return page;
  };
}
