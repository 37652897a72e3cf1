// Words are handled as hashes, so that reading a page makes no string for each of them.

export const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
/** Small enough for V8 to keep without allocating. */
export const HASH_MASK = 0x3fffffff;
const LOWERCASE_BIT = 0x20;

const isUppercase = (code: number): boolean => code >= 0x41 && code <= 0x5a;
const isLowercase = (code: number): boolean => code >= 0x61 && code <= 0x7a;
export const mix = (hash: number, code: number): number => Math.imul(hash ^ code, FNV_PRIME);

export function combine(one: number, other: number): number {
  return mix(mix(FNV_OFFSET, one), other) & HASH_MASK;
}

/** Adds the words of a class list or an id: `postBody-2 x` gives `post` and `body`. */
export function addNameWords(name: string, hashes: number[]): void {
  let hash = FNV_OFFSET;
  let length = 0;
  let wasLowercase = false;
  for (let at = 0; at <= name.length; at++) {
    const code = at < name.length ? name.charCodeAt(at) : 0;
    const isUpper = isUppercase(code);
    const isLower = isLowercase(code);
    if (!isLower && (!isUpper || wasLowercase)) {
      if (length > 1) hashes.push(hash & HASH_MASK);
      hash = FNV_OFFSET;
      length = 0;
    }
    if (isUpper || isLower) {
      hash = mix(hash, code | LOWERCASE_BIT);
      length++;
    }
    wasLowercase = isLower;
  }
}

export function hashOf(text: string): number {
  let hash = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash & HASH_MASK;
}
