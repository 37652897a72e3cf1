import { decodeEachLine } from "./decode.ts";

const ESCAPED_SLASH = /%2F/gi;
const REPEATED_SLASHES = /\/{2,}/g;
const ESCAPES_PAST_ASCII = /(?:%[89A-F][\dA-F])+/gi;

function asUtf8(escapes: string): string {
  const bytes = Uint8Array.from(escapes.slice(1).split("%"), (hex) => Number.parseInt(hex, 16));
  return encodeURIComponent(decodeEachLine(bytes));
}

/**
 * The URL as given and, if that differs, as most servers read its path: `%2F` decoded, slashes
 * merged, dot segments resolved, and escapes that are not UTF-8 read as Latin-1.
 */
export function spellingsOf(url: URL): URL[] {
  const path = url.pathname
    .replace(ESCAPED_SLASH, "/")
    .replace(REPEATED_SLASHES, "/")
    .replace(ESCAPES_PAST_ASCII, (escapes) => {
      const respelled = asUtf8(escapes);
      return respelled === escapes.toUpperCase() ? escapes : respelled;
    });
  if (path === url.pathname) return [url];
  const asServersRead = new URL(url.href);
  // Setting a path resolves its dot segments.
  asServersRead.pathname = path;
  return [url, asServersRead];
}
