import { type Signer, directoryResponseHeaders, generateNonce } from "web-bot-auth";
import { signerFromJWK } from "web-bot-auth/crypto";
import { z } from "zod";
import { type Env, misconfigured } from "../env.ts";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "../policy/limits.ts";

/** Long enough for a slow connection, and short enough to make a replay worthless. */
export const SIGNATURE_VALID_MS = MINUTE_MS;
const DIRECTORY_VALID_MS = DAY_MS;
export const DIRECTORY_PATH = "/.well-known/http-message-signatures-directory";

const keyPart = z.base64url().length(43);
const privateJwk = z.object({
  kty: z.literal("OKP"),
  crv: z.literal("Ed25519"),
  x: keyPart,
  d: keyPart,
});

type Key = { signer: Signer; publicJwk: JsonWebKey };
export type Signing = { agent: string; key: Key };

/** An isolate has one key, or two while they change, and imports each once. */
const imported = new Map<string, Key>();

async function importKey(secret: string): Promise<Key> {
  const jwk = privateJwk.parse(JSON.parse(secret.trim()));
  const publicJwk = { kty: jwk.kty, crv: jwk.crv, x: jwk.x };
  const signer = await signerFromJWK(jwk);
  // Halves of different keys import without complaint, and then no signature verifies.
  const publicKey = await crypto.subtle.importKey("jwk", publicJwk, "Ed25519", false, ["verify"]);
  const sample = new TextEncoder().encode(jwk.x);
  if (!(await crypto.subtle.verify("Ed25519", publicKey, await signer.sign(jwk.x), sample))) {
    throw new Error("x does not belong to d");
  }
  return { signer, publicJwk };
}

async function keyFrom(name: keyof Env, secret: string): Promise<Key> {
  // The cause stays out of the message and the log, since it may quote the secret.
  const key = imported.get(secret) ?? (await importKey(secret).catch(() => undefined));
  if (!key) {
    throw misconfigured(`${name} is not an Ed25519 private key as a JWK with matching x and d.`);
  }
  imported.set(secret, key);
  return key;
}

/** Undefined when signing is off. Half a set-up is an error, never an unsigned request. */
export async function signingFrom(env: Env): Promise<Signing | undefined> {
  if (!env.SIGNING_KEY && !env.SIGNATURE_AGENT) return undefined;
  if (!env.SIGNING_KEY) throw misconfigured("SIGNATURE_AGENT is set, but SIGNING_KEY is not.");
  const agent = URL.parse(env.SIGNATURE_AGENT ?? "");
  if (agent?.protocol !== "https:" || agent.href !== `${agent.origin}/`) {
    throw misconfigured("With SIGNING_KEY set, SIGNATURE_AGENT must be an https origin.");
  }
  return { agent: agent.origin, key: await keyFrom("SIGNING_KEY", env.SIGNING_KEY) };
}

/**
 * The Web Bot Auth headers for one request (RFC 9421, section 2.5). The library's own function
 * drops the port of `https://host:80` and `http://host:443`, and then the signature does not verify.
 */
export async function signRequest(
  { agent, key: { signer } }: Signing,
  url: URL,
  now: number,
): Promise<Record<string, string>> {
  const created = Math.floor(now / SECOND_MS);
  const parameters = [
    '("@authority" "signature-agent")',
    `created=${created}`,
    `keyid="${signer.keyid}"`,
    `alg="${signer.alg}"`,
    `expires=${created + SIGNATURE_VALID_MS / SECOND_MS}`,
    `nonce="${generateNonce()}"`,
    'tag="web-bot-auth"',
  ].join(";");
  const base = [
    `"@authority": ${url.host}`,
    `"signature-agent": "${agent}"`,
    `"@signature-params": ${parameters}`,
  ].join("\n");
  return {
    "Signature-Agent": `"${agent}"`,
    "Signature-Input": `sig1=${parameters}`,
    Signature: `sig1=:${(await signer.sign(base)).toBase64()}:`,
  };
}

/** The public keys and the headers that sign them. Undefined when signing is off. */
export async function keyDirectory(
  env: Env,
  request: Request,
  now: number,
): Promise<{ keys: JsonWebKey[]; headers: Record<string, string> } | undefined> {
  const signing = await signingFrom(env);
  if (!signing) return undefined;
  const keys = [signing.key];
  if (env.SPARE_SIGNING_KEY) {
    const spare = await keyFrom("SPARE_SIGNING_KEY", env.SPARE_SIGNING_KEY);
    if (spare.signer.keyid !== signing.key.signer.keyid) keys.push(spare);
  }
  const headers = await directoryResponseHeaders(
    { request, response: { status: 200, headers: {} } },
    keys.map(({ signer }) => signer),
    { created: new Date(now), expires: new Date(now + DIRECTORY_VALID_MS) },
  );
  return {
    keys: keys.map(({ signer, publicJwk }) => ({ ...publicJwk, kid: signer.keyid })),
    headers: { ...headers },
  };
}
