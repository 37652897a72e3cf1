import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { fetcherWorker, startRuntime } from "../support/runtime.ts";
import { startBrowser } from "./launch.ts";
import { Tab } from "./tab.ts";

export const PHONE = { width: 320, height: 568, isMobile: true, hasTouch: true };
const DESKTOP = { width: 1280, height: 900 };

/**
 * Starts the Worker for a test file. `sites` answers its requests, and `settings` are added to its
 * bindings. The result has its `address` once the tests run.
 */
export function useWorker(sites = () => new Response(null, { status: 502 }), settings = {}) {
  const worker = {};
  beforeAll(async () => {
    const options = await fetcherWorker(sites);
    Object.assign(options.bindings, settings);
    Object.assign(worker, await startRuntime([options]));
  });
  afterAll(() => worker.stop?.());
  return worker;
}

/** Starts a browser for a file or a suite. Gives the function that opens a path in a new tab. */
export function useBrowser(worker, name = "Chromium", hasBackCache = true) {
  let [browser, folder] = [];
  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), "pages-"));
    browser = await startBrowser(name, hasBackCache, folder);
    if (name === "Chromium") {
      const clipboard = ["clipboard-read", "clipboard-sanitized-write"];
      await browser.defaultBrowserContext().overridePermissions(worker.address, clipboard);
    }
  });
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  return async (path, { viewport = DESKTOP, prepare } = {}) => {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(errors).toEqual([]);
    });
    await page.setViewport(viewport);
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(worker.address + path);
    return new Tab(page, folder);
  };
}
