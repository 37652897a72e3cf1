import { Inflate } from "fflate";
import { KIB } from "../policy/limits.ts";

/** Deflate packs a thousand to one at most, so a slice overshoots a bound by 2 MiB at most. */
const SLICE_BYTES = 2 * KIB;

export type Inflated = { bytes: Uint8Array; wasCut: boolean };

/** Inflates raw deflate data, up to `maxBytes`. Throws if the data is broken. */
export function inflate(packed: Uint8Array, maxBytes: number): Inflated {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const inflater = new Inflate((chunk) => {
    chunks.push(chunk);
    length += chunk.length;
  });
  for (let at = 0; at < packed.length; at += SLICE_BYTES) {
    if (length > maxBytes) break;
    inflater.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
  }

  const bytes = new Uint8Array(Math.min(length, maxBytes));
  let end = 0;
  for (const chunk of chunks) {
    const fitting = chunk.subarray(0, bytes.length - end);
    bytes.set(fitting, end);
    end += fitting.length;
  }
  return { bytes, wasCut: length > maxBytes };
}
