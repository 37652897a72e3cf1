import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Wrangler } from "../wrangler.ts";

/** wrangler lists a URL, `host (custom domain)` or a route such as `host/*`, beside schedules. */
const WHOLE_HOST = /^(?:https:\/\/)?([\w-]+(?:\.[\w-]+)+)(?:\/\*)?(?: |$)/;

/** Where the Worker answers at every path, if it does anywhere. */
export function addressAmong(targets: string[]): URL | undefined {
  const host = targets.map((target) => WHOLE_HOST.exec(target)?.[1]).find(Boolean);
  return host ? new URL(`https://${host}`) : undefined;
}

/** Deploys the Worker, and returns its address. */
export function upload(wrangler: Wrangler): URL | undefined {
  const folder = mkdtempSync(join(tmpdir(), "nodionbot-"));
  try {
    const file = join(folder, "output.ndjson");
    wrangler.run(["deploy"], { env: { WRANGLER_OUTPUT_FILE_PATH: file }, showsWarnings: true });
    const records = readFileSync(file, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line) as { targets?: string[] });
    return addressAmong(records.flatMap(({ targets }) => targets ?? []));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
