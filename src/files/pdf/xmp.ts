import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { decodeXML } from "entities/decode";
import { type Reservation, readReservation } from "../../policy/reservation.ts";

export type Xmp = { reservation: Reservation; title: string; author: string };

const TDM_NAMESPACE = /xmlns:([\w.-]{1,64})\s*=\s*["']https?:\/\/www\.w3\.org\/ns\/tdmrep/g;
/** XMP writes a property as an element or as an attribute. */
const PROPERTY_FORMS = [
  /<([\w.-]{1,64}):reservation(?:\s[^<>]*)?>([^<"']{0,100})/g,
  /[<\s]([\w.-]{1,64}):reservation\s*=\s*["']([^<"']{0,100})/g,
];

const PROPERTY_MAX_CHARS = 4000;

function xmpReservation(xmp: string): Reservation {
  const prefixes = new Set([
    "tdm",
    ...Array.from(xmp.matchAll(TDM_NAMESPACE), ([, prefix]) => prefix),
  ]);
  const properties = PROPERTY_FORMS.flatMap((form) => [...xmp.matchAll(form)]).filter(
    ([, prefix]) => prefixes.has(prefix),
  );
  return readReservation(properties.map(([, , value = ""]) => value));
}

/** The first value of a property that holds a list. */
function firstValue(xmp: string, property: string): string {
  const start = xmp.indexOf(`<${property}`);
  const [element = ""] =
    start === -1 ? [] : xmp.slice(start, start + PROPERTY_MAX_CHARS).split(`</${property}>`, 1);
  const isEmpty = /^<[^<>]*\/>/.test(element);
  return isEmpty ? "" : decodeXML(/<rdf:li[^<>]*>([^<]*)/.exec(element)?.[1] ?? "").trim();
}

/** Throws if the bytes are no XML at all, as those of a wrong decryption are not. */
export function readXmp(bytes: Uint8Array): Xmp {
  let encoding = "utf-8";
  if (bytes[0] === 0) encoding = "utf-16be";
  if (bytes[1] === 0) encoding = "utf-16le";
  const xmp = legacyHookDecode(bytes, encoding);
  if (!/^[\s\0]*$/.test(xmp) && !/<\?xpacket|:xmpmeta|:RDF|:Description/.test(xmp))
    throw new SyntaxError("No XMP.");
  return {
    reservation: xmpReservation(xmp),
    title: firstValue(xmp, "dc:title"),
    author: firstValue(xmp, "dc:creator"),
  };
}
