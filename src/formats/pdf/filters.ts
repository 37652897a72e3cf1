// How large a PDF stream becomes under each filter (ISO 32000, section 7.4).

import { Inflate } from "fflate";

/** Deflate multiplies by a thousand at most, so one step adds 4 MiB at most. */
const INFLATE_STEP_BYTES = 4096;
const ZLIB_HEADER_BYTES = 2;

export function isZlib([method = 0, flags = 0]: Uint8Array): boolean {
  return (method & 0x0f) === 8 && (method * 256 + flags) % 31 === 0;
}

/** Stops just past `limit`. Throws if the data is damaged, after showing what it could read. */
export function inflatedSize(
  data: Uint8Array,
  limit: number,
  onChunk?: (chunk: Uint8Array) => void,
): number {
  let size = 0;
  const inflate = new Inflate((chunk) => {
    size += chunk.length;
    onChunk?.(chunk);
  });
  for (let at = ZLIB_HEADER_BYTES; at < data.length; at += INFLATE_STEP_BYTES) {
    if (size > limit) break;
    inflate.push(data.subarray(at, at + INFLATE_STEP_BYTES));
  }
  if (size <= limit) inflate.push(new Uint8Array(), true);
  return size;
}

const [LZW_CLEAR, LZW_END, LZW_FIRST_CODE, LZW_CODES] = [256, 257, 258, 4096];

/** Follows only the lengths of the table's entries, which is all that the size needs. */
export function lzwSize(data: Uint8Array): number {
  const lengths = new Uint16Array(LZW_CODES).fill(1);
  let [size, bits, bitCount, nextCode, lastLength] = [0, 0, 0, LZW_FIRST_CODE, 0];
  for (const byte of data) {
    bits = ((bits << 8) | byte) & 0xffffff;
    bitCount += 8;
    const width = Math.min(12, 32 - Math.clz32(nextCode + 1));
    if (bitCount < width) continue;
    bitCount -= width;
    const code = (bits >> bitCount) & ((1 << width) - 1);
    if (code === LZW_END) break;
    if (code === LZW_CLEAR) {
      [nextCode, lastLength] = [LZW_FIRST_CODE, 0];
      continue;
    }
    if (lastLength > 0 && nextCode < LZW_CODES) lengths[nextCode++] = lastLength + 1;
    lastLength = lengths[code]!;
    size += lastLength;
  }
  return size;
}

export function fromAscii85(text: string): Uint8Array {
  const digits = text.split("~", 1)[0]!.replace(/\s+/g, "").replaceAll("z", "!!!!!");
  const bytes = new DataView(new ArrayBuffer(4 * Math.ceil(digits.length / 5)));
  for (let group = 0; group < bytes.byteLength / 4; group++) {
    let value = 0;
    for (const digit of digits.slice(5 * group, 5 * group + 5).padEnd(5, "u"))
      value = value * 85 + digit.charCodeAt(0) - 33;
    bytes.setUint32(4 * group, value);
  }
  return new Uint8Array(bytes.buffer);
}

export function fromAsciiHex(text: string): Uint8Array {
  const digits = text.split(">", 1)[0]!.replace(/[^\da-f]+/gi, "");
  return Uint8Array.fromHex(digits.length % 2 ? `${digits}0` : digits);
}
