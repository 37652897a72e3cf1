// A project that installs the package needs these types too, and only a reference brings them along.
// oxlint-disable-next-line typescript/triple-slash-reference
/// <reference path="./html-encoding-sniffer.d.ts" />
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import sniffEncoding from "html-encoding-sniffer";
import type { Source } from "../document/model.ts";

/** The standard stops at 1 KiB, but browsers also obey a meta element that comes later. */
const META_CHARSET_SEARCH_BYTES = 32 * 1024;

type Encoded = Pick<Source, "bytes" | "charset" | "kind">;

/** From the BOM, the header, then the document's own declaration. */
export function encodingOf({ bytes, charset, kind }: Encoded): string {
  const where =
    kind === "xml" || kind === "xhtml"
      ? { xml: true }
      : { maxPrescanBytes: kind === "html" ? META_CHARSET_SEARCH_BYTES : 0 };
  return sniffEncoding(bytes, {
    ...where,
    transportLayerEncodingLabel: charset,
    defaultEncoding: "UTF-8",
  });
}

export function decode(source: Encoded, encoding = encodingOf(source)): string {
  return legacyHookDecode(source.bytes, encoding);
}
