import { spawnSync } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

/**
 * Installs packages from conda-forge into the user's cache, once.
 *
 * @param {string} name
 * @param {string[]} packages
 * @returns {string | undefined} The folder with their programs, unless micromamba is missing or failed.
 */
export function condaEnvironment(name, packages) {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "nodionbot", name);
  const completed = join(prefix, ".completed");
  if (!existsSync(completed)) {
    if (spawnSync("micromamba", ["--version"]).status !== 0) return undefined;
    console.error(`Installing ${packages.join(", ")} from conda-forge into ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    const args = ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge"];
    if (spawnSync("micromamba", [...args, ...packages], { stdio: ["ignore", 2, 2] }).status !== 0)
      return undefined;
    writeFileSync(completed, "");
  }
  return process.platform === "win32" ? prefix : join(prefix, "bin");
}
