import { type ChildProcess, spawn } from "node:child_process";
import { setTimeout as pause } from "node:timers/promises";
import { WRANGLER } from "./paths.ts";
import { LOOPBACK, freePort } from "./ports.ts";

const START_TIMEOUT_MS = 90_000;

export type DevServer = { address: string; child: ChildProcess };

/** Runs `wrangler dev` in a folder, and resolves once it answers. */
export async function startDevServer(
  folder: string,
  port: number,
  args: string[],
): Promise<DevServer> {
  const ports = [
    "--ip",
    LOOPBACK,
    "--port",
    String(port),
    "--inspector-port",
    String(await freePort()),
  ];
  const child = spawn(
    process.execPath,
    [WRANGLER, "dev", "--log-level", "log", ...ports, ...args],
    {
      cwd: folder,
      stdio: ["ignore", "pipe", "pipe"],
    },
  );
  process.on("exit", () => child.kill());
  // What wrangler says while starting matters only if it fails.
  child.stdout.resume();
  let complaints = "";
  const collect = (chunk: Buffer): string => (complaints += chunk.toString());
  child.stderr.on("data", collect);

  const address = `http://${LOOPBACK}:${port}`;
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (child.exitCode === null && Date.now() < deadline) {
    const answer = await fetch(`${address}/openapi.json`, {
      signal: AbortSignal.timeout(5000),
    }).catch(() => undefined);
    if (answer) {
      child.stderr.off("data", collect).pipe(process.stderr);
      return { address, child };
    }
    await pause(200);
  }
  throw new Error(`wrangler dev did not start.\n${complaints}`);
}
