import { readFileSync } from "node:fs";
import { cloudflareTest } from "@cloudflare/vitest-plugin";
import { defineConfig } from "vitest/config";
import { unstable_splitSqlQuery as splitSql } from "wrangler";
// The tests of files run the bundle, which must follow its source.
await import(new URL("scripts/prepare.mjs", import.meta.url).href);

// These override an operator's own settings in wrangler.toml and .dev.vars.
const bindings = {
  BOT_NAME: "",
  BOT_INFO_URL: "",
  BOT_CONTACT: "",
  SIGNING_KEY: "",
  SPARE_SIGNING_KEY: "",
  SIGNATURE_AGENT: "",
  LOCAL_ORIGINS: "",
  API_KEY: "test-key",
  SCHEMA: splitSql(readFileSync("schema.sql", "utf8")),
  SEEDS: process.env.SEEDS ?? "1-30",
};

/** For a long run of the simulation. */
const quickDb = process.env.SEEDS && {
  main: "test/simulation/quick-db.ts",
  miniflare: { bindings, durableObjects: { QUICK_DB: { className: "QuickDb", useSQLite: true } } },
};

export default defineConfig({
  test: {
    projects: [
      {
        plugins: [
          cloudflareTest({
            wrangler: { configPath: "wrangler.toml" },
            miniflare: { bindings },
            ...quickDb,
          }),
        ],
        test: {
          name: "worker",
          include: ["test/**/*.test.ts"],
          exclude: ["test/tools/**", "test/browser/**"],
          setupFiles: ["test/support/setup.ts"],
          testTimeout: 60_000,
          // It requires an ES module from CommonJS, which works only once it is bundled.
          deps: { optimizer: { ssr: { enabled: true, include: ["html-encoding-sniffer"] } } },
        },
      },
      {
        test: {
          name: "tools",
          include: ["test/tools/*.test.ts"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});
