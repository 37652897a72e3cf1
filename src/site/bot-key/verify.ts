// RFC 9421, for a request from a log. The libraries' verifiers refuse what has expired, which
// every logged signature has.

import { type InnerList, type Item, parseList, serializeItem } from "structured-headers";
import { holdsPrivateKey, keyId } from "./key.ts";
import { type LoggedRequest, readLoggedRequest } from "./logged-request.ts";

export type Fault =
  | "bad-directory"
  | "bad-host"
  | "bad-key"
  | "host-not-covered"
  | "lacks-part"
  | "mismatch"
  | "no-input"
  | "no-signature"
  | "other-host"
  | "other-tag"
  | "private-key"
  | "unknown-key";

/** `agent` is set if the signature covers it. The times are in milliseconds. */
export type Proof = { keyId: string; host: string; agent?: string; from?: number; until?: number };
export type Finding = ({ kind: "true" } & Proof) | { kind: Fault; subject?: string };
export type Question = { host: string; request: string; directory: string };

type Key = JsonWebKey & { kid?: string };
type Signed = { components: Item[]; parameters: InnerList[1]; input: string; signature: string };
type Guess = { url: URL; host: string; agent: string | undefined };

const TAG = "web-bot-auth";

function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** Takes a directory, its list of keys or one key, with or without the response's headers. */
function keysIn(directory: string): Key[] {
  const json = directory.slice(Math.max(0, directory.search(/^[ \t]{0,99}[[{]/m)));
  const read = attempt(() => JSON.parse(json) as Key[] | (Key & { keys?: Key[] }) | null);
  const keys = Array.isArray(read) ? read : [read?.keys ?? read].flat();
  return keys.filter((key): key is Key => typeof key?.kty === "string");
}

async function keyNamed(keys: Key[], id: string): Promise<Key | undefined> {
  for (const key of keys) {
    if (key.kid === id || (await keyId(key).catch(() => undefined)) === id) return key;
  }
  return undefined;
}

/** Web Bot Auth has two algorithms: Ed25519, and RSA-PSS with SHA-512. */
async function verifierFor(
  { kty, crv, x, n, e }: Key,
  signature: string,
): Promise<(base: string) => Promise<boolean>> {
  const algorithm =
    kty === "RSA" ? { name: "RSA-PSS", hash: "SHA-512", saltLength: 64 } : { name: "Ed25519" };
  const key = await crypto.subtle.importKey("jwk", { kty, crv, x, n, e }, algorithm, false, [
    "verify",
  ]);
  const bytes = Uint8Array.from(attempt(() => atob(signature)) ?? "", (sign) => sign.charCodeAt(0));
  return (base) =>
    crypto.subtle.verify(algorithm, key, bytes, new TextEncoder().encode(base)).catch(() => false);
}

function signedParts({ inputs, signatures }: LoggedRequest): Signed | Finding {
  const [label, input = ""] =
    [...inputs].find(([, text]) => text.includes(TAG)) ?? [...inputs][0] ?? [];
  const [components, parameters] = attempt(() => parseList(input)[0]) ?? [];
  if (!label || !Array.isArray(components) || !parameters) return { kind: "no-input" };
  const signature = signatures.get(label);
  if (!signature) return { kind: "no-signature", subject: label };
  if (parameters.get("tag") !== TAG) return { kind: "other-tag" };
  if (!components.some(([name]) => name === "@authority" || name === "@target-uri"))
    return { kind: "host-not-covered" };
  return { components, parameters, input, signature };
}

function valueOf(
  [name]: Item,
  { url, host, agent }: Guess,
  logged: LoggedRequest,
): string | undefined {
  const derived = new Map([
    ["@authority", host],
    ["@method", logged.headers.get("method") ?? "GET"],
    ["@scheme", url.protocol.slice(0, -1)],
    ["@path", url.pathname],
    ["@query", url.search || "?"],
    ["@target-uri", url.href],
    ["signature-agent", agent],
  ]);
  return derived.get(name as string) ?? logged.headers.get(name as string);
}

/** The host as it was given comes first. The others only explain a signature that does not fit. */
function guessesFor(url: URL, typed: string, { agents }: LoggedRequest): Guess[] {
  // Without a scheme, a logged port 80 or 443 may or may not have been the default one.
  const port = /^[^/]*:(80|443)(?:\/|$)/.exec(typed)?.[1];
  const hosts = port ? [url.hostname, `${url.hostname}:${port}`] : [url.host];
  const sibling = url.host.startsWith("www.") ? url.host.slice("www.".length) : `www.${url.host}`;
  return [...hosts, sibling].flatMap((host) =>
    (agents.length > 0 ? agents : [undefined]).map((agent) => ({ url, host, agent })),
  );
}

function proofOf({ components, parameters }: Signed, { host, agent }: Guess): Proof {
  const timeOf = (name: string): number | undefined => {
    const seconds = parameters.get(name);
    return typeof seconds === "number" ? seconds * 1000 : undefined;
  };
  const coversAgent = components.some(([name]) => name === "signature-agent");
  return {
    keyId: parameters.get("keyid") as string,
    host,
    agent: coversAgent ? /https:[^"]*/.exec(agent ?? "")?.[0] : undefined,
    from: timeOf("created"),
    until: timeOf("expires"),
  };
}

export async function verifyLogged({ host, request, directory }: Question): Promise<Finding> {
  if (holdsPrivateKey(request) || holdsPrivateKey(directory)) return { kind: "private-key" };
  const logged = readLoggedRequest(request);
  const signed = signedParts(logged);
  if ("kind" in signed) return signed;
  const typed = host.trim().replace(/^host:\s/i, "") || (logged.headers.get("host") ?? "");
  const url = URL.parse(/^https?:\/\//i.test(typed) ? typed : `https://${typed}`);
  if (!url) return { kind: "bad-host" };

  const keys = keysIn(directory);
  if (keys.length === 0) return { kind: "bad-directory" };
  const id = signed.parameters.get("keyid");
  const key = typeof id === "string" ? await keyNamed(keys, id) : undefined;
  if (!key) return { kind: "unknown-key", subject: typeof id === "string" ? id : "" };
  const isSigned = await verifierFor(key, signed.signature).catch(() => undefined);
  if (!isSigned) return { kind: "bad-key" };

  for (const guess of guessesFor(url, typed, logged)) {
    const base: string[] = [];
    for (const component of signed.components) {
      const value = valueOf(component, guess, logged);
      if (value === undefined) return { kind: "lacks-part", subject: serializeItem(component) };
      base.push(`${serializeItem(component)}: ${value}`);
    }
    base.push(`"@signature-params": ${signed.input}`);
    if (!(await isSigned(base.join("\n")))) continue;
    return guess.host.split(":", 1)[0] === url.hostname
      ? { kind: "true", ...proofOf(signed, guess) }
      : { kind: "other-host", subject: guess.host };
  }
  return { kind: "mismatch" };
}
