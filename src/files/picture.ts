// A picture is handed over as it is, unless its XMP reserves it. Part 3 of the XMP specification
// says where each format keeps that.

import { latin1toString } from "@exodus/bytes/single-byte.js";
import { UNPACKED_MAX_BYTES } from "../policy/limits.ts";
import { type Refusal, refuseForGood } from "../policy/refusal.ts";
import { type FileDocument, type OpenFile, RESERVED, handedOver } from "./file.ts";
import { inflate } from "./inflate.ts";
import { type PictureType, pictureTypeOf } from "./signatures.ts";
import { UnreadableXmp, type Xmp, readXmp } from "./xmp.ts";

/** A picture has one packet, or two. Each further one would cost an inflation. */
const MAX_PACKETS = 4;
const ZLIB_HEADER_BYTES = 2;
const JPEG = { app1: 0xe1, startOfScan: 0xda, fill: 0xff };
const JPEG_XMP = "http://ns.adobe.com/xap/1.0/\0";
const JPEG_MORE_XMP = "http://ns.adobe.com/xmp/extension/\0";
/** A digest, the whole length and this part's offset. */
const JPEG_MORE_XMP_HEADER_BYTES = 40;
/** The keyword, whether it is packed, the method, a language and a translated keyword. */
const PNG_XMP = /^XML:com\.adobe\.xmp\0([^])[^][^\0]*\0[^\0]*\0/;
/** ImageMagick's own form, in hex after a name and a length. */
const PNG_RAW_XMP = "Raw profile type xmp\0";
const GIF_XMP = "XMP DataXMP";

const startOf = (data: Uint8Array): string => latin1toString(data.subarray(0, 200));
const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function unpacked(data: Uint8Array): Uint8Array {
  const { bytes, wasCut } = inflate(data.subarray(ZLIB_HEADER_BYTES), UNPACKED_MAX_BYTES);
  if (wasCut) throw new UnreadableXmp();
  return bytes;
}

function xmpInPngChunk(type: string, data: Uint8Array): Uint8Array | undefined {
  const [header, isPacked] = (type === "iTXt" && PNG_XMP.exec(startOf(data))) || [];
  if (header) {
    const text = data.subarray(header.length);
    return isPacked === "\0" ? text : unpacked(text);
  }
  if (!/^[tz]\w{2}t$/.test(type) || !startOf(data).startsWith(PNG_RAW_XMP)) return undefined;
  const text = data.subarray(PNG_RAW_XMP.length);
  const profile = latin1toString(type === "zTXt" ? unpacked(text.subarray(1)) : text);
  return Uint8Array.fromHex(profile.replace(/^\s*\w+\s+\d+|\s/g, ""));
}

function* xmpInPng(bytes: Uint8Array): Generator<Uint8Array> {
  const view = viewOf(bytes);
  for (let at = 8; at + 8 <= bytes.length; at += 12 + view.getUint32(at)) {
    const type = latin1toString(bytes.subarray(at + 4, at + 8));
    if (type === "IEND") return;
    const xmp = xmpInPngChunk(type, bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
    if (xmp) yield xmp;
  }
}

/** What does not fit in one segment is a second packet, in parts. */
function* xmpInJpeg(bytes: Uint8Array): Generator<Uint8Array> {
  const view = viewOf(bytes);
  const parts: Uint8Array[] = [];
  for (let at = 2; at + 4 <= bytes.length && bytes[at + 1] !== JPEG.startOfScan;) {
    // Like decoders, this passes over stray bytes between segments.
    if (bytes[at] !== JPEG.fill || bytes[at + 1] === JPEG.fill) {
      at++;
      continue;
    }
    const end = at + 2 + view.getUint16(at + 2);
    const data = bytes.subarray(at + 4, end);
    const start = bytes[at + 1] === JPEG.app1 ? startOf(data) : "";
    if (start.startsWith(JPEG_XMP)) yield data.subarray(JPEG_XMP.length);
    if (start.startsWith(JPEG_MORE_XMP))
      parts.push(data.subarray(JPEG_MORE_XMP.length + JPEG_MORE_XMP_HEADER_BYTES));
    at = end;
  }
  if (parts.length > 0) yield Buffer.concat(parts);
}

/** The packet stands in the file as plain text, up to a trailer that starts with a 1. */
function* xmpInGif(bytes: Uint8Array): Generator<Uint8Array> {
  const text = latin1toString(bytes);
  for (let at = 0; (at = text.indexOf(GIF_XMP, at)) !== -1;) {
    at += GIF_XMP.length;
    const end = bytes.indexOf(1, at);
    yield bytes.subarray(at, end === -1 ? undefined : end);
  }
}

function* xmpInWebp(bytes: Uint8Array): Generator<Uint8Array> {
  const view = viewOf(bytes);
  for (let at = 12; at + 8 <= bytes.length;) {
    const length = view.getUint32(at + 4, true);
    if (latin1toString(bytes.subarray(at, at + 4)) === "XMP ")
      yield bytes.subarray(at + 8, at + 8 + length);
    at += 8 + length + (length % 2);
  }
}

const XMP_FINDERS: Record<PictureType, (bytes: Uint8Array) => Generator<Uint8Array>> = {
  "image/png": xmpInPng,
  "image/jpeg": xmpInJpeg,
  "image/gif": xmpInGif,
  "image/webp": xmpInWebp,
};

export async function readPicture({ bytes }: OpenFile): Promise<FileDocument | Refusal> {
  const type = pictureTypeOf(bytes)!;
  let packets: Xmp[];
  try {
    packets = XMP_FINDERS[type](bytes)
      .take(MAX_PACKETS + 1)
      .map(readXmp)
      .toArray();
    if (packets.length > MAX_PACKETS) throw new UnreadableXmp();
  } catch {
    return refuseForGood(
      "unreadable",
      "The picture's XMP metadata cannot be read, so a reservation cannot be ruled out.",
    );
  }
  if (packets.some(({ reservation }) => reservation)) return RESERVED;
  const { reservation, title = "", author } = packets[0] ?? {};
  return handedOver(bytes, type, { reservation, title, metadata: { author } });
}
