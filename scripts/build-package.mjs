// Builds dist/: the command and the client as JavaScript, since Node.js strips no types inside
// node_modules, and the client's declarations, so that its user needs no TypeScript settings.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const TSC = join(ROOT, "node_modules/typescript/bin/tsc");

rmSync(join(ROOT, "dist"), { recursive: true, force: true });
await build({
  absWorkingDir: ROOT,
  entryPoints: { cli: "cli/main.ts", client: "src/client/index.ts" },
  outdir: "dist",
  bundle: true,
  packages: "external",
  format: "esm",
  platform: "neutral",
});
execFileSync(process.execPath, [TSC, "--project", "scripts/tsconfig.client.json"], {
  cwd: ROOT,
  stdio: ["ignore", 2, 2],
});
