import { type Reservation, readReservation } from "../../policy/reservation.ts";

const TDM_NAMESPACE = /xmlns:([\w.-]{1,64})\s*=\s*["']https?:\/\/www\.w3\.org\/ns\/tdmrep/g;
/** XMP writes a property as an element or as an attribute. */
const PROPERTY =
  /[<\s]([\w.-]{1,64}):reservation(?:\s*=\s*["']|(?:\s[^<>]{0,500})?>)([^<"']{0,100})/g;

export function xmpReservation(xmp: string): Reservation {
  const prefixes = new Set([
    "tdm",
    ...Array.from(xmp.matchAll(TDM_NAMESPACE), ([, prefix]) => prefix),
  ]);
  const properties = [...xmp.matchAll(PROPERTY)].filter(([, prefix]) => prefixes.has(prefix));
  return readReservation(properties.map(([, , value = ""]) => value));
}
