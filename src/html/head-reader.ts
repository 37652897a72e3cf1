import { type Reservation, readReservation } from "../policy/reservation.ts";
import type { Attributes } from "./attributes.ts";
import type { Tag } from "./tags.ts";

const MAX_METAS = 500;
const LINKED_DATA_MAX_CHARS = 200_000;

/** Collects what a page says about itself, and keeps track of where its head ends. */
export class HeadReader {
  title: string | undefined;
  base: string | undefined;
  canonical: string | undefined;
  language: string | undefined;
  /** The first value of each meta element, by its lowercase name, property or http-equiv. */
  readonly metas = new Map<string, string>();
  readonly linkedData: string[] = [];
  hasScripts = false;
  hasBodyTag = false;

  /** Until `</head>`, or the first thing that makes a browser start the body. */
  #isInTrueHead = true;
  #isHeadTagOpen = false;
  #openTemplates = 0;
  #linkedDataChars = 0;
  #reservation: Reservation;

  get reservation(): Reservation {
    return this.#reservation;
  }

  /** Whether the markup so far leaves room for a reservation still to come. */
  get isInHead(): boolean {
    return !this.hasBodyTag && (this.#isInTrueHead || this.#isHeadTagOpen);
  }

  open(tag: Tag, attributes: Attributes): void {
    if (tag.name === "template") this.#openTemplates++;
    else if (!tag.isHeadContent && this.#openTemplates === 0) this.#isInTrueHead = false;

    switch (tag.name) {
      case "meta":
        return this.#readMeta(attributes);
      case "head":
        this.#isHeadTagOpen = true;
        break;
      case "body":
        this.hasBodyTag ||= this.#openTemplates === 0;
        break;
      case "html":
        this.language ||= attributes.get("lang") || attributes.get("xml:lang");
        break;
      case "base":
        this.base ||= attributes.get("href");
        break;
      case "link":
        if (attributes.raw("rel").toLowerCase() === "canonical")
          this.canonical ||= attributes.get("href");
        break;
    }
  }

  close(tag: Tag): void {
    if (tag.name === "head") this.#isInTrueHead = this.#isHeadTagOpen = false;
    if (tag.name === "template" && this.#openTemplates > 0) this.#openTemplates--;
  }

  text(text: string): void {
    if (this.#isInTrueHead && this.#openTemplates === 0 && text.trim() !== "")
      this.#isInTrueHead = false;
  }

  script(attributes: Attributes, content: string): void {
    if (attributes.raw("type").toLowerCase() !== "application/ld+json") {
      this.hasScripts = true;
    } else if (content !== "" && this.#linkedDataChars + content.length <= LINKED_DATA_MAX_CHARS) {
      this.#linkedDataChars += content.length;
      this.linkedData.push(content);
    }
  }

  /**
   * A 1 counts anywhere before the body, since a stray element often breaks a real head.
   * A 0 counts only in the true head, so that a visitor's comment cannot lift a reservation.
   */
  readReservation(attributes: Attributes, canLift: boolean): void {
    if (this.hasBodyTag || attributes.get("name").trim().toLowerCase() !== "tdm-reservation")
      return;
    const stated = readReservation([attributes.get("content")]);
    if (stated) this.#reservation = true;
    else if (canLift) this.#reservation ??= stated;
  }

  #readMeta(attributes: Attributes): void {
    this.readReservation(attributes, this.#isInTrueHead && this.#openTemplates === 0);
    if (this.metas.size >= MAX_METAS || this.#openTemplates > 0) return;
    const header = attributes.raw("http-equiv");
    const name = header
      ? `http:${header}`
      : attributes.raw("name") || attributes.raw("property") || attributes.raw("itemprop");
    const key = name.toLowerCase();
    if (!this.metas.get(key)) this.metas.set(key, attributes.get("content"));
  }
}
