import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { launch } from "puppeteer-core";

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
