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

export function withPlainNames(source: string): string {
  return source.replace(/#([4-7][\da-f])/gi, (_escape, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
}

const HOLDS_NO_TEXT = /\/Subtype\s*\/Image\b|\/Type\s*\/EmbeddedFile\b/;
const RUN_LENGTH_MAX_GROWTH = 64;

/** Undefined for a stream that cannot be measured. `onContent` sees what a plain or Flate stream holds. */
export function decodedSize(
  dictionary: string,
  raw: Uint8Array,
  onContent?: (chunk: Uint8Array) => void,
): number | undefined {
  const filters = Array.from(dictionary.matchAll(FILTER), ([, long, short]) => long ?? short!);
  const fromAscii = FROM_ASCII.get(filters[0] ?? "");
  const data = fromAscii ? fromAscii(latin1toString(raw)) : raw;
  const [filter, ...further] = filters.slice(fromAscii ? 1 : 0);
  if (further.length > 0) return undefined;
  if (filter === "LZW") return lzwSize(data);
  if (filter === "RunLength" || filter === "RL") return data.length * RUN_LENGTH_MAX_GROWTH;
  if (filter !== undefined && filter !== "Flate" && filter !== "Fl") return undefined;
  // The dictionary can name its filter indirectly, so the data has the last word.
  if (!isZlib(data)) {
    onContent?.(data);
    return data.length;
  }
  try {
    return inflatedSize(data, STREAM_MAX_BYTES, onContent);
  } catch {
    return undefined;
  }
}

function* streamsOf(source: string): Generator<{ dictionary: string; start: number; end: number }> {
  let [start, end] = [0, -1];
  for (const { 0: keyword, index } of source.matchAll(STREAM_START)) {
    const before = source.slice(Math.max(start, index - DICTIONARY_REACH), index);
    const isWordInContent =
      index < end &&
      !source
        .slice(Math.max(0, index - 64), index)
        .trimEnd()
        .endsWith(">>");
    if (isWordInContent) continue;
    start = index + keyword.length;
    if (end < start) end = source.indexOf("endstream", start);
    if (end === -1) end = source.length;
    yield {
      dictionary: withPlainNames(before.slice(before.lastIndexOf("endobj") + 1)),
      start,
      end,
    };
  }
}

export type Vetted = {
  /** The text of the metadata streams, which the library drops at the least flaw. */
  xmp: string;
  /** Whether a stream that might hold text was wiped. */
  hasLostStreams: boolean;
};

/**
 * The PDF library inflates without a bound, so every stream is measured before it gets the file.
 * Streams that are not measured are wiped in place, which leaves it nothing else to inflate.
 */
export function vetStreams(bytes: Uint8Array): Vetted | "encrypted" | "too large" {
  const source = latin1toString(bytes);
  if (/\/Encrypt\s*(?:\d+\s+\d+\s+R\s*[/>]|<<)/.test(withPlainNames(source))) return "encrypted";

  const vetted = { xmp: "", hasLostStreams: false };
  const collectXmp = (chunk: Uint8Array): void => {
    // Without its zero bytes, UTF-16 markup reads as ASCII.
    if (vetted.xmp.length < STREAM_MAX_BYTES) vetted.xmp += latin1toString(chunk.filter(Boolean));
  };
  let total = 0;
  for (const { dictionary, start, end } of streamsOf(source)) {
    const data = bytes.subarray(start, end);
    const isMetadata = /\/Type\s*\/Metadata\b|\/Subtype\s*\/XML\b/.test(dictionary);
    const mayHoldText = !HOLDS_NO_TEXT.test(dictionary);
    const size = mayHoldText
      ? decodedSize(dictionary, data, isMetadata ? collectXmp : undefined)
      : undefined;
    if (size === undefined) data.fill(0);
    vetted.hasLostStreams ||= size === undefined && mayHoldText;
    total += Math.max(size ?? 0, data.length);
    if ((size ?? 0) > STREAM_MAX_BYTES || total > STREAMS_MAX_BYTES) return "too large";
  }
  return vetted;
}
