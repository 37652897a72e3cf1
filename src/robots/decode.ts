import { TextDecoder, getBOMEncoding } from "@exodus/bytes/encoding-browser.js";

const AFTER_LINE_BREAK = /(?<=[\r\n])/;
const REPLACEMENT = "\ufffd";
/** A replacement character that was in the bytes all along, as Windows-1252 reads it. */
const WRITTEN_REPLACEMENT = "\u00ef\u00bf\u00bd";
const UTF8_BOM_BYTES = 3;

/** Reads each line as UTF-8 if it is valid UTF-8, and else as Windows-1252. */
export function decodeEachLine(bytes: Uint8Array): string {
  const text: string = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
  if (!text.includes(REPLACEMENT)) return text;
  // Both readings keep every line break, so their lines pair up.
  const legacyLines = new TextDecoder("windows-1252").decode(bytes).split(AFTER_LINE_BREAK);
  return text
    .split(AFTER_LINE_BREAK)
    .map((line, index) => {
      const legacy = legacyLines[index]!;
      const isValid = line.split(REPLACEMENT).length === legacy.split(WRITTEN_REPLACEMENT).length;
      return isValid ? line : legacy;
    })
    .join("");
}

/**
 * The text of a robots.txt, or of another file of lines that people edit by hand.
 * UTF-16 is known by its byte order mark. Otherwise each line is judged alone, because one guess
 * for the whole file would let a stray byte in a comment spoil a rule and open a closed page.
 */
export function decodeRobots(bytes: Uint8Array): string {
  const marked = getBOMEncoding(bytes);
  if (marked === "utf-8") return decodeEachLine(bytes.subarray(UTF8_BOM_BYTES));
  return marked ? new TextDecoder(marked).decode(bytes) : decodeEachLine(bytes);
}
