import { helpers, jwkToKeyID } from "web-bot-auth";

export type NewKey = { secret: string; id: string; directory: string };

/** The key's thumbprint (RFC 7638), by which a signature names it. */
export function keyId(jwk: JsonWebKey): Promise<string> {
  return jwkToKeyID(jwk, helpers.WEBCRYPTO_SHA256, helpers.BASE64URL_DECODE);
}

/** `secret` is what SIGNING_KEY takes, and `directory` is what the Worker then publishes. */
export async function makeKey(): Promise<NewKey> {
  const pair = (await crypto.subtle.generateKey("Ed25519", true, ["sign"])) as CryptoKeyPair;
  const { kty, crv, x, d } = (await crypto.subtle.exportKey("jwk", pair.privateKey)) as JsonWebKey;
  const id = await keyId({ kty, crv, x });
  return {
    secret: JSON.stringify({ kty, crv, x, d }),
    id,
    directory: JSON.stringify({ keys: [{ kty, crv, x, kid: id }] }, null, 2),
  };
}

/** A JWK is private if it has `d`. The text may be cut short, or be quoted in other JSON. */
export function holdsPrivateKey(text: string): boolean {
  const names = new Set(text.match(/(?<=["'])(?:kty|crv|d)(?=\\{0,3}["']\s{0,9}:)/g));
  return (names.has("d") && names.size > 1) || text.includes("PRIVATE KEY-----");
}
