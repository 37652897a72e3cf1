// The standard security handler, for the empty password: ISO 32000-2, section 7.6.

import { cbc } from "@noble/ciphers/aes.js";
import { concatBytes, equalBytes } from "@noble/ciphers/utils.js";
import { md5 } from "@noble/hashes/legacy.js";
import { sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import type { Dictionary, Value } from "./syntax.ts";

export class NeedsPassword extends Error {}

export type Decrypt = (data: Uint8Array, object: number, generation: number) => Uint8Array;
export type Decryption = { strings: Decrypt; streams: Decrypt; coversMetadata: boolean };

const UNCHANGED: Decrypt = (data) => data;
export const NO_DECRYPTION: Decryption = {
  strings: UNCHANGED,
  streams: UNCHANGED,
  coversMetadata: false,
};

const NOTHING = new Uint8Array();
const PADDED_PASSWORD = Uint8Array.fromHex(
  "28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a",
);
const AES_SALT = new TextEncoder().encode("sAlT");
const BLOCK_BYTES = 16;
const UNPADDED = { disablePadding: true };

const bytesOf = (value: Value): Uint8Array => (value instanceof Uint8Array ? value : NOTHING);
const littleEndian = (number: number, length: number): Uint8Array =>
  Uint8Array.from({ length }, (_, at) => number >> (8 * at));

function rc4(key: Uint8Array, data: Uint8Array): Uint8Array {
  const state = Uint8Array.from({ length: 256 }, (_, at) => at);
  let j = 0;
  const swap = (i: number, added: number): void => {
    j = (j + state[i]! + added) & 0xff;
    [state[i], state[j]] = [state[j]!, state[i]!];
  };
  for (let i = 0; i < 256; i++) swap(i, key[i % key.length]!);
  j = 0;
  return data.map((byte, at) => {
    const i = (at + 1) & 0xff;
    swap(i, 0);
    return byte ^ state[(state[i]! + state[j]!) & 0xff]!;
  });
}

function aes(key: Uint8Array, data: Uint8Array): Uint8Array {
  const end = data.length - (data.length % BLOCK_BYTES);
  if (end <= BLOCK_BYTES) return NOTHING;
  const plain = cbc(key, data.subarray(0, BLOCK_BYTES), UNPADDED).decrypt(
    data.subarray(BLOCK_BYTES, end),
  );
  const padding = plain.at(-1)!;
  return plain.subarray(0, plain.length - (padding <= BLOCK_BYTES ? padding : 0));
}

/** Algorithms 2, 4 and 5, for revisions 2 to 4. */
function md5Key(settings: Dictionary, fileId: Uint8Array): Uint8Array {
  const [version, revision] = [Number(settings.get("V")), Number(settings.get("R"))];
  const stated = Number(settings.get("Length") ?? 40);
  // Some writers give the length in bytes.
  let length = stated < 40 ? stated : stated / 8;
  if (version === 1) length = 5;
  if (version === 4) length = 16;
  const sparesMetadata = revision >= 4 && settings.get("EncryptMetadata") === "false";
  let key = md5(
    concatBytes(
      PADDED_PASSWORD,
      bytesOf(settings.get("O")).subarray(0, 32),
      littleEndian(Number(settings.get("P")), 4),
      fileId,
      sparesMetadata ? littleEndian(-1, 4) : NOTHING,
    ),
  ).subarray(0, length);
  for (let round = 0; round < (revision >= 3 ? 50 : 0); round++) key = md5(key).subarray(0, length);

  let proof: Uint8Array =
    revision >= 3 ? md5(concatBytes(PADDED_PASSWORD, fileId)) : PADDED_PASSWORD;
  for (let round = 0; round < (revision >= 3 ? 20 : 1); round++) {
    const roundKey = key.map((byte) => byte ^ round);
    proof = rc4(roundKey, proof);
  }
  if (!equalBytes(proof.subarray(0, 16), bytesOf(settings.get("U")).subarray(0, 16)))
    throw new NeedsPassword();
  return key;
}

/** Algorithm 2.B. */
function saltedHash(salt: Uint8Array, revision: number): Uint8Array {
  let hash: Uint8Array = sha256(salt);
  if (revision < 6) return hash;
  let lastByte = 0;
  for (let round = 0; round < 64 || lastByte > round - 32; round++) {
    const repeated = concatBytes(...Array<Uint8Array>(64).fill(hash));
    const mixed = cbc(hash.subarray(0, 16), hash.subarray(16, 32), UNPADDED).encrypt(repeated);
    const choice = mixed.subarray(0, 16).reduce((sum, byte) => sum + byte, 0) % 3;
    hash = [sha256, sha384, sha512][choice]!(mixed);
    lastByte = mixed.at(-1)!;
  }
  return hash.subarray(0, 32);
}

/** Algorithm 2.A, for revisions 5 and 6. */
function sha2Key(settings: Dictionary): Uint8Array {
  const revision = Number(settings.get("R"));
  const user = bytesOf(settings.get("U"));
  if (!equalBytes(saltedHash(user.subarray(32, 40), revision), user.subarray(0, 32)))
    throw new NeedsPassword();
  const wrapping = cbc(
    saltedHash(user.subarray(40, 48), revision),
    new Uint8Array(BLOCK_BYTES),
    UNPADDED,
  );
  return wrapping.decrypt(bytesOf(settings.get("UE")).subarray(0, 32));
}

function decryptWith(method: Value, key: Uint8Array): Decrypt {
  if (method === "/AESV3") return (data) => aes(key, data);
  if (method !== "/AESV2" && method !== "/V2") return UNCHANGED;
  const [cipher, salt] = method === "/V2" ? [rc4, NOTHING] : [aes, AES_SALT];
  return (data, object, generation) => {
    const hash = md5(concatBytes(key, littleEndian(object, 3), littleEndian(generation, 2), salt));
    return cipher(hash.subarray(0, key.length + 5), data);
  };
}

/** `settings` is the file's encryption dictionary, with no references left in it. */
export function openWithoutPassword(settings: Dictionary, fileId: Value): Decryption {
  if (settings.get("Filter") !== "/Standard") throw new NeedsPassword();
  const key =
    Number(settings.get("R")) >= 5 ? sha2Key(settings) : md5Key(settings, bytesOf(fileId));
  const methodOf = (field: string): Value => {
    if (Number(settings.get("V")) < 4) return "/V2";
    const [filters, name] = [settings.get("CF"), settings.get(field)];
    const filter = filters instanceof Map && typeof name === "string" && filters.get(name.slice(1));
    return filter instanceof Map ? filter.get("CFM") : undefined;
  };
  return {
    strings: decryptWith(methodOf("StrF"), key),
    streams: decryptWith(methodOf("StmF"), key),
    coversMetadata: settings.get("EncryptMetadata") !== "false",
  };
}
