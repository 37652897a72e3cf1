// The meta elements by which markup opts out: a reservation from text and data mining, and `noai`.

import { type Reservation, readReservation } from "../policy/reservation.ts";
import type { Attributes } from "./parse/attributes.ts";
import { tokenize } from "./parse/tokens.ts";

export const RESERVATION_NAME = "tdm-reservation";
/** The standard has only `name`, but an owner who uses another means the same. */
export const NAMING_ATTRIBUTES = ["name", "property", "http-equiv"];

/** Far above any real page. */
const MAX_NOAI_METAS = 1000;
/** Each level of frames inside frames is read again. */
const MAX_FRAME_DEPTH = 3;
/** A feed writes `xhtml:meta`. */
const META_TAG = /^(?:\w{1,40}:)?meta$/;

type MetaAttributes = Pick<Attributes, "get">;

const isNamedBy = (meta: MetaAttributes, attribute: string): boolean =>
  meta.get(attribute).trim().toLowerCase() === RESERVATION_NAME;

/** A 1 counts however it is spelled. A 0 counts only as the standard spells it. */
export function metaReservation(meta: MetaAttributes): Reservation {
  if (!NAMING_ATTRIBUTES.some((attribute) => isNamedBy(meta, attribute))) return undefined;
  const content = meta.get("content");
  // Without quotes, the slash of a self-closed tag is part of the value.
  if (readReservation([content.replace(/\/$/, "")])) return true;
  return isNamedBy(meta, "name") ? readReservation([content]) : undefined;
}

/** A meta element's lowercase name, property or itemprop, or `http:` and its http-equiv. */
export function metaName(meta: MetaAttributes): string {
  const header = meta.get("http-equiv");
  const name = meta.get("name") || meta.get("property") || meta.get("itemprop");
  return (header ? `http:${header}` : name).trim().toLowerCase();
}

/** Gathers the opt-outs of a document, wherever in its markup they stand. */
export class OptOuts {
  reservation: Reservation;
  /** The meta elements that say `noai`. The policy decides whether they speak to this bot. */
  readonly metas: Array<[name: string, content: string]> = [];

  /** `canLift` says whether a reservation of 0 counts in this place. */
  addMeta(meta: MetaAttributes, canLift = false): void {
    const stated = metaReservation(meta);
    if (stated) this.reservation = true;
    else if (canLift) this.reservation ??= stated;
    const content = meta.get("content");
    if (/noai/i.test(content) && this.metas.length < MAX_NOAI_METAS)
      this.metas.push([metaName(meta), content]);
  }

  /** Searches markup that is not parsed as a page, its `<noscript>` and `srcdoc` included. */
  addMarkup(markup: string, isXml = false, depth = 0): void {
    if (!/meta|srcdoc/i.test(markup)) return;
    const open = ({ name }: { name: string }, attributes: Attributes): void => {
      if (META_TAG.test(name)) this.addMeta(attributes);
      if (name === "iframe" && depth < MAX_FRAME_DEPTH)
        this.addMarkup(attributes.get("srcdoc"), false, depth + 1);
    };
    tokenize(
      markup,
      {
        open,
        close() {},
        text() {},
        comment() {},
        isInForeignElement: () => isXml,
        hasRawText: ({ isRaw, name }) => isRaw && name !== "noscript",
      },
      isXml,
    );
  }
}

/** The opt-outs of a text that is markup. Prose or code that only quotes a meta element has none. */
export function optOutsIn(text: string, isXml: boolean): Pick<OptOuts, "reservation" | "metas"> {
  const found = new OptOuts();
  if (/^\s*</.test(text)) found.addMarkup(text, isXml);
  return { reservation: found.reservation, metas: found.metas };
}
