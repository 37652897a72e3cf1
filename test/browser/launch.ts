import { launch } from "puppeteer-core";
import { requireProgram } from "../../scripts/lib/programs.ts";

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
    return launch({
      browser: "firefox",
      executablePath: requireProgram("FIREFOX"),
      extraPrefsFirefox,
    });
  }
  return launch({
    executablePath: requireProgram("CHROMIUM"),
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
