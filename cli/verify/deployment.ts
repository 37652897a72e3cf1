import { setTimeout as pause } from "node:timers/promises";
import { REQUEST_ID_HEADER } from "../../src/api/headers.ts";
import { SECOND_MS, TIMEOUT_DEFAULT_MS } from "../../src/policy/limits.ts";
import { readTypedUrl } from "../../src/policy/urls.ts";
import { UsageError, quoted } from "../command.ts";
import { isLoopback } from "../saved-keys.ts";

const ANSWER_TIMEOUT_MS = TIMEOUT_DEFAULT_MS + 10 * SECOND_MS;
/** A new address, version or secret takes a moment to reach every data centre. */
const LIVE_ATTEMPTS = 15;
const LIVE_PAUSE_MS = 2 * SECOND_MS;

export function readAddress(typed: string): URL {
  const url = readTypedUrl(typed);
  if (url && (url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url)))) {
    return new URL(url.origin);
  }
  throw new UsageError(
    `${quoted(typed)} is not an https address. The API key travels over http only on this machine.`,
  );
}

/** A running fetcher, as seen from outside. */
export class Deployment {
  readonly address: URL;
  readonly key: string | undefined;

  constructor(address: URL, key: string | undefined) {
    this.address = address;
    this.key = key?.trim() || undefined;
  }

  /** Sends no key unless `init` has one. */
  send(path: string, init?: RequestInit): Promise<Response> {
    const signal = AbortSignal.timeout(ANSWER_TIMEOUT_MS);
    return fetch(new URL(path, this.address), { ...init, redirect: "manual", signal });
  }

  /** Calls the API with the key, and returns its JSON at any status. */
  async call<Answer>(path: string, body?: object): Promise<Answer> {
    const response = await this.send(path, {
      headers: { authorization: `Bearer ${this.key}`, "x-customer-id": "nodionbot-verify" },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    if (!response.headers.has(REQUEST_ID_HEADER)) {
      throw new Error(
        `${path} gives HTTP ${response.status}, but not from a fetcher of this version`,
      );
    }
    return response.json();
  }

  /** Gives up quietly, since the checks then say what is wrong. */
  async waitUntilLive(): Promise<void> {
    const headers = { authorization: `Bearer ${this.key}` };
    for (let attempt = 0; attempt < LIVE_ATTEMPTS; attempt++) {
      const response = await this.send("/health", { headers }).catch(() => undefined);
      if (response?.status === (this.key ? 200 : 401)) return;
      await pause(LIVE_PAUSE_MS);
    }
  }
}
