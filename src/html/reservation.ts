// The meta element by which a page reserves itself from text and data mining.

import { decodeHTMLAttribute } from "entities/decode";
import { type Reservation, readReservation } from "../policy/reservation.ts";
import { tokenize } from "./parse/tokens.ts";

export const RESERVATION_NAME = "tdm-reservation";
/** The standard has only `name`, but an owner who uses another means the same. */
export const NAMING_ATTRIBUTES = ["name", "property", "http-equiv"];

/** Gives an attribute's value with its entities still encoded. */
type Meta = (attribute: string) => string;

const isNamedBy = (meta: Meta, attribute: string): boolean =>
  decodeHTMLAttribute(meta(attribute)).trim().toLowerCase() === RESERVATION_NAME;

/** A 1 counts however it is spelled. A 0 counts only as the standard spells it. */
export function metaReservation(meta: Meta): Reservation {
  if (!NAMING_ATTRIBUTES.some((attribute) => isNamedBy(meta, attribute))) return undefined;
  const content = decodeHTMLAttribute(meta("content"));
  // Without quotes, the slash of a self-closed tag is part of the value.
  if (readReservation([content.replace(/\/$/, "")])) return true;
  return isNamedBy(meta, "name") ? readReservation([content]) : undefined;
}

/** Whether markup that is not read as a page has a reservation in it. */
export function hasReservation(markup: string, isXml = false): boolean {
  if (!/tdm-reservation/i.test(markup)) return false;
  let isReserved = false;
  tokenize(
    markup,
    {
      open({ name }, attributes) {
        isReserved ||= name === "meta" && metaReservation((key) => attributes.raw(key)) === true;
      },
      close() {},
      text() {},
      comment() {},
      isInForeignElement: () => true,
      // The content of <noscript> counts like any other.
      hasRawText: ({ isRaw, name }) => isRaw && name !== "noscript",
    },
    isXml,
  );
  return isReserved;
}

/** Prose or code that only quotes the element is not markup. */
export function isReservedMarkup(text: string, isXml: boolean): boolean {
  return /^\s*</.test(text) && hasReservation(text, isXml);
}
