import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { launch } from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { fetcherWorker, startRuntime } from "../support/runtime.ts";
import { Tab } from "./tab.ts";

export const PHONE = { width: 320, height: 568, isMobile: true, hasTouch: true };
const DESKTOP = { width: 1280, height: 900 };
const PROGRAMS = {
  CHROMIUM: ["chromium", "chromium-browser", "google-chrome"],
  FIREFOX: ["firefox-esr", "firefox"],
};

function find(setting) {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) =>
    PROGRAMS[setting].map((name) => join(folder, name)),
  );
  const found = process.env[setting] ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error(`Install ${PROGRAMS[setting][0]}, or set ${setting} to its path.`);
  return found;
}

/** What is saved goes to `folder`. */
export function startBrowser(name, hasBackCache, folder) {
  if (name === "Firefox") {
    const extraPrefsFirefox = {
      "browser.sessionhistory.max_total_viewers": hasBackCache ? 8 : 0,
      "browser.download.folderList": 2,
      "browser.download.dir": folder,
      "browser.download.alwaysOpenPanel": false,
      "dom.events.testing.asyncClipboard": true,
    };
    return launch({ browser: "firefox", executablePath: find("FIREFOX"), extraPrefsFirefox });
  }
  return launch({
    executablePath: find("CHROMIUM"),
    downloadBehavior: { policy: "allow", downloadPath: folder },
    args: [
      "--disable-quic",
      "--disable-gpu",
      "--disable-component-update",
      ...(hasBackCache ? [] : ["--disable-back-forward-cache"]),
      // Chromium does not start as root with its sandbox.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  });
}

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
