import { execFile } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../../scripts/lib/paths.ts";

/** Runs a program to its end, without blocking the servers of this process. */
export function runNode(args, { input = "", ...options } = {}) {
  return new Promise((resolve) => {
    const child = execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ failed: error !== null, said: stdout + stderr }),
    );
    child.stdin.end(input);
  });
}

export const nodionbot = (args, options) => runNode([join(ROOT, "cli/main.ts"), ...args], options);
