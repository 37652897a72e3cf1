import { Inflate } from "fflate";
import { KIB } from "../policy/limits.ts";

/** Deflate packs a thousand to one at most, so a slice gives 2 MiB at most. */
const SLICE_BYTES = 2 * KIB;

export type Inflated = { bytes: Uint8Array; wasCut: boolean };

/** Inflates raw deflate data as far as it is read. Throws if the data is broken. */
export function* inflatedPieces(packed: Uint8Array): Generator<Uint8Array> {
  const pieces: Uint8Array[] = [];
  const inflater = new Inflate((piece) => pieces.push(piece));
  for (let at = 0; at < packed.length; at += SLICE_BYTES) {
    inflater.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
    yield* pieces.splice(0);
  }
}

/** The pieces as one, up to `maxBytes`. */
export function joined(pieces: Iterable<Uint8Array>, maxBytes: number): Inflated {
  const taken: Uint8Array[] = [];
  let length = 0;
  for (const piece of pieces) {
    taken.push(piece);
    length += piece.length;
    if (length > maxBytes) break;
  }
  return { bytes: Buffer.concat(taken, Math.min(length, maxBytes)), wasCut: length > maxBytes };
}

export function inflate(packed: Uint8Array, maxBytes: number): Inflated {
  return joined(inflatedPieces(packed), maxBytes);
}
