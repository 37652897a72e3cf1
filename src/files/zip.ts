// The entries of a ZIP file. The libraries at hand inflate an entry to its end, whatever size it states.

import { KIB } from "../policy/limits.ts";
import { inflatedPieces } from "./inflate.ts";

export type ZipEntry = { name: string; isEncrypted: boolean; pieces(): Iterable<Uint8Array> };

const END_MARK = 0x06054b50;
const ENTRY_MARK = 0x02014b50;
const END_BYTES = 22;
const STORED = 0;
const SLICE_BYTES = 64 * KIB;
/** A field with this value stands in a ZIP64 record instead. */
const IN_ZIP64 = 0xffffffff;
const ZIP64_EXTRA = 1;

/** The sizes and the offset of the entry at `at`, which are in this order in a ZIP64 record too. */
function placeOf(
  view: DataView,
  at: number,
  extra: number,
  extraEnd: number,
): { length: number; offset: number } {
  let record = extra;
  while (record + 4 <= extraEnd && view.getUint16(record, true) !== ZIP64_EXTRA)
    record += 4 + view.getUint16(record + 2, true);
  let wide = record - 4;
  const [, length = 0, offset = 0] = [24, 20, 42].map((field) => {
    const value = view.getUint32(at + field, true);
    return value === IN_ZIP64 ? view.getUint32((wide += 8), true) : value;
  });
  return { length, offset };
}

function directoryStart(view: DataView): number {
  let end = view.byteLength - END_BYTES;
  while (view.getUint32(end, true) !== END_MARK) end--;
  const start = view.getUint32(end + 16, true);
  return start === IN_ZIP64 ? view.getUint32(view.getUint32(end - 12, true) + 48, true) : start;
}

function* slicesOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) yield bytes.subarray(at, at + SLICE_BYTES);
}

/** Throws if the file is broken. */
export function* zipEntries(bytes: Uint8Array): Generator<ZipEntry> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const short = (at: number): number => view.getUint16(at, true);
  for (let at = directoryStart(view); view.getUint32(at, true) === ENTRY_MARK;) {
    const extra = at + 46 + short(at + 28);
    const { length, offset } = placeOf(view, at, extra, extra + short(at + 30));
    const method = short(at + 10);
    yield {
      name: new TextDecoder().decode(bytes.subarray(at + 46, extra)),
      isEncrypted: (short(at + 8) & 1) === 1,
      pieces() {
        const start = offset + 30 + short(offset + 26) + short(offset + 28);
        const packed = bytes.subarray(start, start + length);
        return method === STORED ? slicesOf(packed) : inflatedPieces(packed);
      },
    };
    at = extra + short(at + 30) + short(at + 32);
  }
}
