import { latin1toString } from "@exodus/bytes/single-byte.js";
import { MIB } from "../../policy/limits.ts";
import { fromAscii85, fromAsciiHex, inflatedSize, isZlib, lzwSize } from "./filters.ts";

/** The library holds a whole inflated stream, and copies it at least once. */
export const STREAM_MAX_BYTES = 16 * MIB;
/** All streams together, pictures aside. This bounds the time. */
export const STREAMS_MAX_BYTES = 64 * MIB;

const DICTIONARY_REACH = 4096;
const STREAM_START = /(?<!end)stream[^\r\n]{0,64}(?:\r\n|\r|\n)/g;
const FILTER = /\/(\w+)Decode\b|\/(Fl|LZW|A85|AHx|RL|DCT|CCF)\b/g;
const FROM_ASCII = new Map([
  ["ASCII85", fromAscii85],
  ["A85", fromAscii85],
  ["ASCIIHex", fromAsciiHex],
  ["AHx", fromAsciiHex],
]);

function withPlainNames(source: string): string {
  return source.replace(/#([4-7][\da-f])/gi, (_escape, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

/** Undefined for a stream that holds no text or cannot be measured. */
function decodedSize(dictionary: string, raw: Uint8Array): number | undefined {
  if (/\/Subtype\s*\/Image\b|\/Type\s*\/EmbeddedFile\b/.test(dictionary)) return undefined;
  const filters = Array.from(dictionary.matchAll(FILTER), ([, long, short]) => long ?? short!);
  const fromAscii = FROM_ASCII.get(filters[0] ?? "");
  const data = fromAscii ? fromAscii(latin1toString(raw)) : raw;
  const [filter, ...further] = filters.slice(fromAscii ? 1 : 0);
  if (further.length > 0) return undefined;
  if (filter === "LZW") return lzwSize(data);
  if (filter !== undefined && filter !== "Flate" && filter !== "Fl") return undefined;
  // The dictionary can name its filter indirectly, so the data has the last word.
  if (!isZlib(data)) return data.length;
  try {
    return inflatedSize(data, STREAM_MAX_BYTES);
  } catch {
    return filter === undefined ? data.length : undefined;
  }
}

/**
 * The PDF library inflates without a bound, so every stream is measured before it gets the file.
 * Streams that are not measured are wiped in place, which leaves it nothing else to inflate.
 */
export function vetStreams(bytes: Uint8Array): "fine" | "encrypted" | "too large" {
  const source = latin1toString(bytes);
  if (/\/Encrypt\s*(?:\d+\s+\d+\s+R|<<)/.test(withPlainNames(source))) return "encrypted";

  let total = 0;
  let previousStart = 0;
  let end = -1;
  for (const { 0: keyword, index } of source.matchAll(STREAM_START)) {
    const before = source.slice(Math.max(previousStart, index - DICTIONARY_REACH), index);
    if (!before.trimEnd().endsWith(">>") && index < end) continue;
    const start = index + keyword.length;
    if (end < start) end = (source.indexOf("endstream", start) + 1 || source.length + 1) - 1;
    previousStart = start;

    const data = bytes.subarray(start, end);
    const size = decodedSize(withPlainNames(before.slice(before.lastIndexOf("endobj") + 1)), data);
    if (size === undefined) data.fill(0);
    total += Math.max(size ?? 0, data.length);
    if ((size ?? 0) > STREAM_MAX_BYTES || total > STREAMS_MAX_BYTES) return "too large";
  }
  return "fine";
}
