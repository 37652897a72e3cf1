// Cloudflare never shows a secret again, so `deploy` keeps the API key that it makes.

import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseEnv } from "node:util";

const FOLDER = ".nodionbot";
const DEVELOPMENT_FILE = ".dev.vars";
const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

type Saved = { API_KEY?: string; FETCHER_URL?: string };

function read(file: string): Saved {
  // TextDecoder drops the byte order mark that some editors write.
  return existsSync(file) ? parseEnv(new TextDecoder().decode(readFileSync(file))) : {};
}

export const isLoopback = ({ hostname }: URL): boolean => LOOPBACK_HOSTS.includes(hostname);

export const keyFileOf = (worker: string): string => join(FOLDER, `${worker}.env`);

export const savedKeyOf = (worker: string): string | undefined => read(keyFileOf(worker)).API_KEY;

export function saveKey(worker: string, key: string, address: URL | undefined): void {
  mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  writeFileSync(join(FOLDER, ".gitignore"), "*\n");
  const lines = `FETCHER_URL=${address?.origin ?? ""}\nAPI_KEY=${key}\n`;
  writeFileSync(keyFileOf(worker), lines, { mode: 0o600 });
}

/** Only the key that was saved for this very address, so that a mistyped address gets none. */
export function savedKeyFor(address: URL): string | undefined {
  const names = existsSync(FOLDER) ? readdirSync(FOLDER) : [];
  const saved = names
    .map((name) => read(join(FOLDER, name)))
    .find(({ FETCHER_URL }) => FETCHER_URL === address.origin);
  return saved?.API_KEY ?? (isLoopback(address) ? read(DEVELOPMENT_FILE).API_KEY : undefined);
}
