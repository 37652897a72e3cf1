// A project that installs the package needs these types too, and only a reference brings them along.
// oxlint-disable-next-line typescript/triple-slash-reference
/// <reference path="./html-encoding-sniffer.d.ts" />
import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { analyse } from "chardet";
import sniffEncoding from "html-encoding-sniffer";
import { KIB } from "../policy/limits.ts";

/** The standard stops at 1 KiB, but browsers also obey a meta element that comes later. */
const META_CHARSET_SEARCH_BYTES = 32 * KIB;
const GUESSED_BYTES = 32 * KIB;
const UNDECLARED = "undeclared";

/** Where each syntax can declare its own charset. */
const DECLARATIONS = {
  html: { maxPrescanBytes: META_CHARSET_SEARCH_BYTES },
  xml: { xml: true },
  text: { maxPrescanBytes: 0 },
};
export type TextSyntax = keyof typeof DECLARATIONS;

function decodeUndeclared(bytes: Uint8Array): string {
  try {
    // As a stream, so that a character that the size limit cuts is no fault.
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes, {
      stream: true,
    });
  } catch {
    // Markup can fill the start of a page, and says nothing about its charset.
    const start = bytes.findIndex((byte) => byte >= 0x80);
    const guesses = analyse(bytes.subarray(Math.max(0, start - 100), start + GUESSED_BYTES));
    const encoding = guesses.map(({ name }) => normalizeEncoding(name)).find(Boolean);
    return legacyHookDecode(bytes, encoding ?? "windows-1252");
  }
}

export function declaredEncoding(bytes: Uint8Array, syntax: TextSyntax, charset?: string): string {
  return sniffEncoding(bytes, {
    ...DECLARATIONS[syntax],
    transportLayerEncodingLabel: charset,
    defaultEncoding: UNDECLARED,
  });
}

export function decodeAs(bytes: Uint8Array, encoding: string): string {
  if (encoding === UNDECLARED) return decodeUndeclared(bytes);
  if (encoding !== "UTF-8") return legacyHookDecode(bytes, encoding);
  // In workerd this is several times as fast as a TextDecoder.
  const text: string = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  return text.startsWith("\ufeff") ? text.slice(1) : text;
}

/** A page for a browser, which guesses an undeclared charset worse than we do. */
export function withCharset(
  bytes: Uint8Array,
  encoding: string,
): { body: Uint8Array; charset: string } {
  if (encoding !== UNDECLARED) return { body: bytes, charset: encoding };
  return { body: new TextEncoder().encode(decodeUndeclared(bytes)), charset: "utf-8" };
}

/** By the BOM, the header, then the document's own declaration. Without any: UTF-8 if it is, or a guess. */
export function decode(bytes: Uint8Array, syntax: TextSyntax, charset?: string): string {
  return decodeAs(bytes, declaredEncoding(bytes, syntax, charset));
}
