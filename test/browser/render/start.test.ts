import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { LOOPBACK, freePort } from "../../../scripts/lib/ports.ts";
import { CloudflareApi } from "../../support/cloudflare-api.ts";
import { nodionbot } from "../../support/commands.ts";

test(
  "npm start renders its sample app, and verify finds the browser sealed",
  { timeout: 300_000 },
  async () => {
    const home = mkdtempSync(join(tmpdir(), "start-"));
    const api = await new CloudflareApi().start();
    const port = String(await freePort());
    const args = ["scripts/start.ts", "--port", port, "--persist-to", join(home, "state")];
    const { CHROMIUM, PATH } = process.env;
    const start = spawn(process.execPath, args, {
      env: { ...api.environment(home), CHROMIUM, PATH },
    });
    const exited = once(start, "exit");
    onTestFinished(async () => {
      start.kill();
      await Promise.all([exited, api.stop()]);
      rmSync(home, { recursive: true, maxRetries: 3 });
    });
    let printed = "";
    for (const output of [start.stdout, start.stderr])
      output.on("data", (text) => (printed += text));

    await expect.poll(() => printed, { timeout: 200_000 }).toContain("Ctrl-C");
    expect(printed).toContain("Rendering is on");
    expect(printed).toContain("- High water at 06:12");
    const { said } = await nodionbot(["verify", `http://${LOOPBACK}:${port}`], { env: {} });
    expect(said).toContain("ok   rendering: the browser is sealed");
  },
);
