import { existsSync, readFileSync, writeFileSync } from "node:fs";

/**
 * A needless write would restart a running `wrangler dev`.
 *
 * @param {string | URL} path
 * @param {string} content
 */
export function writeIfChanged(path, content) {
  if (!existsSync(path) || readFileSync(path, "utf8") !== content) writeFileSync(path, content);
}
