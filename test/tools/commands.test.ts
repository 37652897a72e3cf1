import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { LOOPBACK, freePort, listen } from "../../scripts/lib/ports.ts";
import { CloudflareApi } from "../support/cloudflare-api.ts";
import { nodionbot } from "../support/commands.ts";

const home = mkdtempSync(join(tmpdir(), "commands-"));
const inEmptyFolder = (args, env = {}) => nodionbot(args, { cwd: home, env });

afterAll(() => rmSync(home, { recursive: true }));

test.each(["init", "deploy", "verify", "blocklist", "keygen"])(
  "%s has its own help",
  async (name) => {
    expect(await inEmptyFolder([name, "--help"])).toEqual({
      failed: false,
      said: expect.stringMatching(new RegExp(`Usage: .*${name}`)),
    });
  },
);

test.each([
  [["publish"], {}, /no command "publish"[^]*deploy/],
  [["init", "--force"], {}, /Unknown option '--force'/],
  [["deploy"], { npm_config_dry_run: "true" }, /npm took --dry-run/],
  [["verify"], {}, /Usage/],
  [["verify", "http://fetcher.example"], { API_KEY: "key" }, /not an https address/],
])("%j is refused without a stack trace", async (args, env, message) => {
  const { failed, said } = await inEmptyFolder(args, env);
  expect([failed, said]).toEqual([true, expect.stringMatching(message)]);
  expect(said).not.toMatch(/^\s+at /m);
});

test("verify fails every check of a server that is not the fetcher", async () => {
  const server = createServer((_request, response) => response.end("{}"));
  onTestFinished(() => void server.close());
  const address = `http://${LOOPBACK}:${await listen(server)}`;
  const { failed, said } = await inEmptyFolder(["verify", address], { API_KEY: "key" });
  expect([failed, said.match(/^ok/gm)]).toEqual([true, null]);
  expect(said).not.toContain("undefined");
});

test(
  "verify passes against npm start, and in part without its key",
  { timeout: 300_000 },
  async () => {
    const api = await new CloudflareApi().start();
    const port = String(await freePort());
    const args = ["scripts/start.ts", "--port", port, "--persist-to", join(home, "state")];
    const start = spawn(process.execPath, args, {
      env: { ...api.environment(home), CHROMIUM: "" },
    });
    const exited = once(start, "exit");
    onTestFinished(async () => {
      start.kill();
      await Promise.all([exited, api.stop()]);
    });
    let printed = "";
    await new Promise((resolve, reject) => {
      for (const output of [start.stdout, start.stderr]) {
        output.on("data", (chunk) => (printed += chunk).includes("Ctrl-C") && resolve());
      }
      void exited.then(() => reject(new Error(printed)));
    });

    expect(printed).toContain("Rendering is off: there is no Chromium");

    const verify = ["verify", `http://${LOOPBACK}:${port}`];
    const { failed, said } = await nodionbot(verify, { env: {} });
    expect([failed, said]).toEqual([false, expect.not.stringContaining("skip health")]);
    for (const point of [
      "health",
      "fetch",
      "refusal",
      "file",
      "rendering",
      "owners' pages",
      "signature directory",
    ]) {
      expect(said).toContain(`ok   ${point}: `);
    }
    expect(await inEmptyFolder(verify)).toEqual({
      failed: true,
      said: expect.stringMatching(/^skip health[^]*ok {3}owners' pages[^]*Set API_KEY/),
    });
  },
);
