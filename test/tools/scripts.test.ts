import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { unstable_readConfig as readConfig } from "wrangler";
import { alignUnits } from "../../scripts/train/alignment.ts";
import { signingFrom } from "../../src/outbound/signing.ts";
import { CUSTOMER_CALLS_PER_MINUTE, SITE_CALLS_PER_MINUTE } from "../../src/policy/limits.ts";

const folder = mkdtempSync(join(tmpdir(), "scripts-"));
const node = (args, env) => spawnSync(process.execPath, args, { encoding: "utf8", env });

afterAll(() => rmSync(folder, { recursive: true }));

test("wrangler.toml enforces the rate limits that /bot states, and opens no local origin", () => {
  const { ratelimits, vars } = readConfig({ config: "wrangler.toml" });
  expect(ratelimits.map(({ simple }) => simple)).toEqual(
    [CUSTOMER_CALLS_PER_MINUTE, SITE_CALLS_PER_MINUTE].map((limit) => ({ limit, period: 60 })),
  );
  expect(vars.LOCAL_ORIGINS).toBe("");
});

test("wrangler.toml turns traces off, since they would record query values", () => {
  expect(readConfig({ config: "wrangler.toml" }).observability.traces.enabled).toBe(false);
});

test("keygen prints a key that the Worker accepts, and says how to store it", async () => {
  const { stdout, stderr } = node(["cli/main.ts", "keygen"]);
  const { key } = await signingFrom({
    SIGNING_KEY: stdout,
    SIGNATURE_AGENT: "https://bot.example",
  });
  expect(stderr).toContain(key.signer.keyid);
  expect(stderr).toContain("secret put SIGNING_KEY");
});

test("the launcher passes arguments and the exit code on", () => {
  const script = "console.log(process.argv[1]); process.exit(3)";
  expect(node(["scripts/launch.mjs", "node", "-e", script, "a $b 'c'"])).toMatchObject({
    status: 3,
    stdout: "a $b 'c'\n",
  });
});

test("on an old Node.js without micromamba, the launcher says in one line what to install", () => {
  const old =
    'data:text/javascript,Object.defineProperty(process.versions, "node", { value: "20.0.0" })';
  const { status, stderr } = node(["--import", old, "scripts/launch.mjs", "node"], {
    PATH: folder,
    XDG_CACHE_HOME: folder,
  });
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Install Node.js 22.19 .*\n$/)]);
});

test("explain shows each block's verdict and score", () => {
  const file = join(folder, "page.html");
  const prose = Array.from(
    { length: 15 },
    (_, n) =>
      `<p>Gauge ${n} was cleaned, checked against the staff, and written into the log by the crew.`,
  );
  writeFileSync(file, `<nav><a href="/">Home</a></nav><article>${prose.join("")}</article>`);
  expect(node(["scripts/explain.ts", file]).stdout).toMatch(
    /^drop 0\.\d\d score +text .*nav.* Home\nkeep \d\.\d\d score +text .*Gauge 0/m,
  );
});

test.each([
  ["hidden", /A style or an attribute hides .*div\.note/],
  ["scripted", /only in a script/],
  ["absent", /not in this file/],
])("explain says where a %s paragraph went", (kind, reason) => {
  const file = join(folder, `${kind}.html`);
  writeFileSync(
    file,
    '<p>Tides<div class="note" hidden><p>hidden words</div><script>show("scripted words")</script>',
  );
  expect(node(["scripts/explain.ts", file, `${kind} words`]).stdout).toMatch(reason);
});

test("training labels follow the main text, and give a repeated passage to one unit only", () => {
  const units = [
    "tides",
    "a b",
    "c d",
    "e f",
    "g h",
    "tides",
    "high water is at six today",
    "low water follows",
    "high water is at six",
  ];
  expect(
    alignUnits(
      units.map((unit) => unit.split(" ")),
      "Tides\n\nHigh water is at six today.",
    ),
  ).toEqual([0, 0, 0, 0, 0, 1, 1, 0, 0]);
});
