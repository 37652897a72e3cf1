import { randomBytes } from "node:crypto";
import { Resolver } from "node:dns/promises";
import { UsageError } from "../command.ts";

const DNS_TIMEOUT_MS = 3000;
const NO_RECORD = new Set(["ENOTFOUND", "ENODATA"]);

export const recordName = (domain: string): string => `_bot-block.${domain}`;

export function newToken(): string {
  return `bot-block=${randomBytes(16).toString("hex")}`;
}

export async function isPublished(
  domain: string,
  token: string,
  server?: string,
): Promise<boolean> {
  const resolver = new Resolver({ timeout: DNS_TIMEOUT_MS, tries: 2 });
  try {
    if (server) resolver.setServers([server]);
    const records = await resolver.resolveTxt(recordName(domain));
    // A record can come in parts, and some DNS panels keep the quotes that were pasted.
    return records.some((parts) => parts.join("").replaceAll('"', "").trim() === token);
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (NO_RECORD.has(code)) return false;
    throw new UsageError(`The DNS look-up failed (${code}), so it proves nothing either way.`);
  }
}
