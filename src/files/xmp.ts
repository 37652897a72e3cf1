// The XMP metadata of a PDF or a picture: ISO 16684-1.

import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import type { Reservation } from "../policy/reservation.ts";
import { parseXml } from "../xml/parse.ts";
import { isReservation, reservationStatedBy, valuesOf } from "../xml/reservation.ts";
import type { XmlElement } from "../xml/tree.ts";

export type Xmp = { reservation: Reservation; title: string; author: string };

/** The file may hold a reservation, and there is no telling. */
export class UnreadableXmp extends Error {}

const LABELS = new Set(["dc:title", "dc:creator"]);

function isWithin(element: XmlElement, test: (outer: XmlElement) => boolean): boolean {
  return element.parent !== undefined && (test(element.parent) || isWithin(element.parent, test));
}

function decodeXmp(bytes: Uint8Array): string {
  if (bytes[0] === 0) return legacyHookDecode(bytes, "utf-16be");
  return legacyHookDecode(bytes, bytes[1] === 0 ? "utf-16le" : "utf-8");
}

/** Throws `UnreadableXmp` if the bytes are no XML at all, as those of a wrong decryption are not. */
export function readXmp(bytes: Uint8Array): Xmp {
  const text = decodeXmp(bytes);
  if (!/^[\s\0]*$/.test(text) && !/<\?xpacket|[<:](?:xmpmeta|RDF|Description)/.test(text))
    throw new UnreadableXmp();

  let reservation: Reservation;
  const labels = new Map<string, string | undefined>();
  // An editor's history can have a hundred thousand items, so only what is being read is kept.
  const keeps = (element: XmlElement): boolean => {
    const stated = reservationStatedBy(element);
    // A list's items can describe the pictures that were placed in the file.
    const isOwn = (): boolean => !isWithin(element, ({ name }) => name === "li");
    if (stated || (stated === false && isOwn())) reservation ||= stated;
    if (LABELS.has(element.tag) && isOwn()) labels.set(element.tag, valuesOf(element)[0]?.trim());
    return isWithin(element, (outer) => LABELS.has(outer.tag) || isReservation(outer));
  };
  if (parseXml([text], { keeps }).wasCut && !reservation) throw new UnreadableXmp();
  return {
    reservation,
    title: labels.get("dc:title") ?? "",
    author: labels.get("dc:creator") ?? "",
  };
}
