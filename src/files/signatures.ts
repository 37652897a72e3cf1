// How files start. The fetcher goes by the same signatures as the isolate.

import { latin1toString } from "@exodus/bytes/single-byte.js";
import { KIB } from "../policy/limits.ts";

/** What a server may write before a PDF: room for PHP's warnings, with their stack traces. */
export const PDF_LEAD_MAX_BYTES = 16 * KIB;

// oxlint-disable no-control-regex -- signatures
/** The pictures that models can see. */
const SIGNATURES = {
  "image/png": /^\x89PNG\r\n\x1a\n/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF[^]{4}WEBP/,
};
// oxlint-enable no-control-regex
const SIGNATURE_MAX_BYTES = 12;

export type PictureType = keyof typeof SIGNATURES;

export const isPictureType = (type: string): boolean => Object.hasOwn(SIGNATURES, type);

export function pictureTypeOf(bytes: Uint8Array): PictureType | undefined {
  const start = latin1toString(bytes.subarray(0, SIGNATURE_MAX_BYTES));
  return (Object.keys(SIGNATURES) as PictureType[]).find((type) => SIGNATURES[type].test(start));
}
