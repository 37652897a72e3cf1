import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "../..");
export const WRANGLER = join(ROOT, "node_modules/wrangler/bin/wrangler.js");
export const VITEST = join(ROOT, "node_modules/vitest/vitest.mjs");
