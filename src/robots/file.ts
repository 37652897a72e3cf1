import { readDirective, splitLines } from "./directives.ts";

/** RFC 9309, section 2.5, requires a crawler to parse at least 500 KiB. */
export const ROBOTS_MAX_BYTES = 512 * 1024;

const MAX_UTF8_BYTES_PER_UNIT = 3;

/** Half a rule may mean something else than the whole, so a cut line is not read. */
export function dropCutLine(text: string): string {
  return text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);
}

/** What is left of a byte order mark that was cut, or saved again as Latin-1. */
const DAMAGED_BOM = /^(?:\u00ef\u00bb?\u00bf?|\ufffd+)/;

/** The whole lines that fit in the size limit. */
export function readablePart(file: string): string {
  if (file.length * MAX_UTF8_BYTES_PER_UNIT <= ROBOTS_MAX_BYTES) return file;
  const { read } = new TextEncoder().encodeInto(file, new Uint8Array(ROBOTS_MAX_BYTES));
  return read === file.length ? file : dropCutLine(file.slice(0, read));
}

export function readableLines(file: string): string[] {
  return splitLines(readablePart(file).replace(DAMAGED_BOM, ""));
}

/**
 * Blanks every line that decides nothing and keeps the line numbers.
 * Many sites answer /robots.txt with a web page, which must not be stored.
 */
export function condenseRobots(file: string): string {
  return readableLines(file)
    .map((source, index) => readDirective(source, index + 1)?.text ?? "")
    .join("\n")
    .trimEnd();
}
