// The property by which XMP, or any other XML, reserves its document from text and data mining.

import { type Reservation, readReservation } from "../policy/reservation.ts";
import {
  type XmlElement,
  attributeOf,
  childOf,
  descendantsOf,
  localName,
  namespaceOf,
  textOf,
} from "./tree.ts";

const TDM_NAMESPACE = /^https?:\/\/www\.w3\.org\/ns\/tdmrep/;

/** `tag` is the element's own, or that of one of its attributes. */
export function isReservation(element: XmlElement, tag = element.tag): boolean {
  if (localName(tag) !== "reservation") return false;
  return tag === "tdm:reservation" || TDM_NAMESPACE.test(namespaceOf(element, tag) ?? "");
}

/** In RDF, a property's text, each item in its list, or its `rdf:value` beside qualifiers. */
export function valuesOf(property: XmlElement): string[] {
  const inner = descendantsOf(property).filter(({ name }) => name === "li" || name === "value");
  const attributes = [property, childOf(property, "Description")].flatMap(
    (holder) => attributeOf(holder, "value") ?? [],
  );
  return [...attributes, ...(inner.length > 0 ? inner : [property]).map(textOf)];
}

/** What an element states, by being the property or by having it as an attribute. */
export function reservationStatedBy(element: XmlElement): Reservation {
  const attributes = Object.entries(element.attributes).flatMap(([tag, value]) =>
    isReservation(element, tag) ? value : [],
  );
  return readReservation([...attributes, ...(isReservation(element) ? valuesOf(element) : [])]);
}
