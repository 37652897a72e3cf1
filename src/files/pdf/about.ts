// What a PDF says about itself: its reservation, title, author and dates.

import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { latin1toString } from "@exodus/bytes/single-byte.js";
import type { FileFacts } from "../protocol.ts";
import { UnreadableXmp, type Xmp, readXmp } from "../xmp.ts";
import { NeedsPassword } from "./file/decryption.ts";
import { PdfFile } from "./file/pdf-file.ts";

export type About = Pick<FileFacts, "title" | "metadata" | "reservation">;

const LABEL_MAX_BYTES = 4096;
/** Where PDFDocEncoding differs from Latin-1, from byte 0x80 on. */
const DOC_ENCODING = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž €";
const BYTE_ORDER_MARK = /^(?:\xfe\xff|\xff\xfe|\xef\xbb\xbf)/;

/** A label that cannot be read is only missing. */
function labelAt(file: PdfFile, path: string): string {
  let value;
  try {
    value = file.get(path);
  } catch {
    return "";
  }
  if (!(value instanceof Uint8Array)) return "";
  const bytes = value.subarray(0, LABEL_MAX_BYTES);
  const latin1 = latin1toString(bytes);
  if (BYTE_ORDER_MARK.test(latin1)) return legacyHookDecode(bytes, "utf-8");
  return latin1.replace(
    /[\x80-\xa0]/g,
    (character) => DOC_ENCODING[character.charCodeAt(0) - 0x80]!,
  );
}

/** `D:20260131…` gives `2026-01-31`. */
function dateAt(file: PdfFile, path: string): string | undefined {
  return /^(?:D:)?(\d{4})(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])/
    .exec(labelAt(file, path))
    ?.slice(1)
    .join("-");
}

function xmpOf(file: PdfFile): Xmp {
  const catalog = file.get("Root");
  if (!(catalog instanceof Map) || !catalog.has("Pages")) throw new SyntaxError("No catalog.");
  try {
    return readXmp(file.streamData(catalog.get("Metadata")) ?? new Uint8Array());
  } catch {
    throw new UnreadableXmp();
  }
}

function aboutFile(file: PdfFile): About {
  const { reservation, title, author } = xmpOf(file);
  return {
    reservation,
    title: title || labelAt(file, "Info/Title"),
    metadata: {
      description: labelAt(file, "Info/Subject"),
      language: labelAt(file, "Root/Lang"),
      author: labelAt(file, "Info/Author") || author,
      published_at: dateAt(file, "Info/CreationDate"),
      modified_at: dateAt(file, "Info/ModDate"),
    },
  };
}

/** Throws `NeedsPassword`, `UnreadableXmp`, or another error if the file is broken. */
export function readAbout(bytes: Uint8Array): About {
  try {
    return aboutFile(new PdfFile(bytes, "stated"));
  } catch (error) {
    if (error instanceof NeedsPassword) throw error;
    return aboutFile(new PdfFile(bytes, "scan"));
  }
}
