import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** For each setting, the names that the program goes by. */
const PROGRAMS = {
  CHROMIUM: ["chromium", "chromium-browser", "google-chrome"],
  FIREFOX: ["firefox-esr", "firefox"],
};

/** The path in the setting, or else the first program of such a name on PATH. */
export function findProgram(setting: keyof typeof PROGRAMS): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = folders.flatMap((folder) => PROGRAMS[setting].map((name) => join(folder, name)));
  return process.env[setting] ?? onPath.find((path) => existsSync(path));
}

export function requireProgram(setting: keyof typeof PROGRAMS): string {
  const path = findProgram(setting);
  if (!path) throw new Error(`Install ${PROGRAMS[setting][0]}, or set ${setting} to its path.`);
  return path;
}
