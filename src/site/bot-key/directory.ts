import { FaultError } from "./finding.ts";
import { keyId } from "./key.ts";

type Key = JsonWebKey & { kid?: string };

export type Verifier = {
  signatureBytes: number;
  verify: (signature: BufferSource, base: string) => Promise<boolean>;
};

const THUMBPRINT = /^[\w-]{43}$/;
const ED25519_SIGNATURE_BYTES = 64;

/** Takes a directory, its list of keys or one key, with or without the response's headers. */
function keysIn(directory: string): Key[] {
  const text = directory.trim();
  if (text === "") throw new FaultError("no-directory");
  try {
    const json = text.slice(Math.max(0, text.search(/^[ \t]{0,99}[[{]/m)));
    const read = JSON.parse(json) as Key[] | (Key & { keys?: Key[] });
    const keys = Array.isArray(read) ? read : [read.keys ?? read].flat();
    if (keys.every(({ kty }) => typeof kty === "string")) return keys;
  } catch {
    // What is no JSON gets the same answer as JSON of another shape.
  }
  throw new FaultError("bad-directory");
}

/** Web Bot Auth has two algorithms: Ed25519, and RSA-PSS with SHA-512. */
async function verifierOf({ kty, crv, x, n, e }: Key): Promise<Verifier> {
  const algorithm =
    kty === "RSA" ? { name: "RSA-PSS", hash: "SHA-512", saltLength: 64 } : { name: "Ed25519" };
  const key = await crypto.subtle.importKey("jwk", { kty, crv, x, n, e }, algorithm, false, [
    "verify",
  ]);
  const { modulusLength } = key.algorithm as { modulusLength?: number };
  return {
    signatureBytes: modulusLength ? Math.ceil(modulusLength / 8) : ED25519_SIGNATURE_BYTES,
    verify: (signature, base) =>
      crypto.subtle.verify(algorithm, key, signature, new TextEncoder().encode(base)),
  };
}

/** The verifier for the key that `id` names: by its thumbprint, or else by its `kid`. */
export async function verifierFor(directory: string, id: string): Promise<Verifier> {
  let hasDamagedKey = false;
  for (const key of keysIn(directory)) {
    const verifier = await verifierOf(key).catch(() => undefined);
    const isNamed = key.kid === id;
    if (verifier && (await keyId(key)) === id) return verifier;
    if (verifier && isNamed && !THUMBPRINT.test(id)) return verifier;
    // A key that does not fit its own thumbprint was changed. One that is unreadable may be the one.
    hasDamagedKey ||= isNamed || (!verifier && key.kid === undefined);
  }
  throw hasDamagedKey ? new FaultError("bad-key") : new FaultError("unknown-key", id);
}
