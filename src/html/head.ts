import type { Reservation } from "../policy/reservation.ts";
import { type Element, decodeEntities } from "./parse/element.ts";
import type { Tag } from "./parse/tags.ts";
import type { Observer } from "./parse/tree.ts";
import { hasReservation, metaReservation } from "./reservation.ts";
import { isDataScript } from "./scripts.ts";

/** Far above any real page. A meta that speaks to robots is kept beyond it. */
const MAX_METAS = 500;
const MAX_ROBOTS_METAS = 2 * MAX_METAS;
const MAX_GATHERED = 1000;

/** What a page says about itself, wherever in its markup that stands. */
export class Head implements Observer {
  base: string | undefined;
  language: string | undefined;
  /** The classes and ids that style rules can ask of `<html>` and `<body>`, which the tree does not have. */
  readonly outerElements: Element[] = [];
  /** Each meta element's lowercase name, property or itemprop, or `http:` and its http-equiv. */
  readonly allMetas: Array<[name: string, content: string]> = [];
  /** The first value of each. */
  readonly metas = new Map<string, string>();
  /** The first address for each `rel` of the link elements. */
  readonly links = new Map<string, string>();
  /** JSON-LD, and the JSON that an app starts from. */
  readonly dataScripts: Element[] = [];
  /** The elements that start an item of microdata. */
  readonly itemScopes: Element[] = [];
  hasScripts = false;
  hasBodyTag = false;
  reservation: Reservation;

  #title: Element | undefined;
  /** Until `</head>`, or the first thing that makes a browser start the body. */
  #isInTrueHead = true;
  #isHeadTagOpen = false;
  #openTemplates = 0;

  get title(): string | undefined {
    return this.#title && decodeEntities(this.#title.rawText);
  }

  /** Whether the markup so far stops in the head, where a reservation is most likely still to come. */
  get isInHead(): boolean {
    return !this.hasBodyTag && (this.#isInTrueHead || this.#isHeadTagOpen);
  }

  open(element: Element): void {
    const { tag, attributes } = element;
    if (tag.name === "meta") this.#readReservation(element);
    if (tag.name === "template") this.#openTemplates++;
    if (this.#openTemplates > 0) return;
    if (attributes.has("itemtype")) gather(this.itemScopes, element);
    if (!tag.isHeadContent) this.#isInTrueHead = false;
    if (!tag.isHeadContent && tag.name !== "body") return;

    switch (tag.name) {
      case "meta":
        return this.#readMeta(element);
      case "head":
        this.#isHeadTagOpen = true;
        break;
      case "body":
        this.hasBodyTag = true;
        gather(this.outerElements, element);
        break;
      case "html":
        this.language ||= attributes.get("lang") || attributes.get("xml:lang");
        gather(this.outerElements, element);
        break;
      case "title":
        this.#title ??= element;
        break;
      case "base":
        this.base ||= attributes.get("href");
        break;
      case "link":
        return this.#readLink(element);
      case "script":
        if (isDataScript(attributes.raw("type"))) gather(this.dataScripts, element);
        else this.hasScripts = true;
        break;
    }
  }

  close({ name }: Tag): void {
    if (name === "head") this.#isInTrueHead = this.#isHeadTagOpen = false;
    if (name === "template" && this.#openTemplates > 0) this.#openTemplates--;
  }

  text(text: string, { tag }: Element): void {
    if (tag.name === "noscript" && hasReservation(text)) this.reservation = true;
    if (this.#isInTrueHead && !tag.isRaw && this.#openTemplates === 0 && text.trim() !== "")
      this.#isInTrueHead = false;
  }

  /** A 0 counts only in the true head, so that a visitor's comment cannot lift a reservation. */
  #readReservation({ attributes }: Element): void {
    const stated = metaReservation((name) => attributes.raw(name));
    const canLift = this.#isInTrueHead && this.#openTemplates === 0;
    if (stated) this.reservation = true;
    else if (canLift) this.reservation ??= stated;
  }

  #readMeta({ attributes }: Element): void {
    const header = attributes.raw("http-equiv");
    const written = header
      ? `http:${header}`
      : attributes.get("name") || attributes.get("property") || attributes.get("itemprop");
    const name = written.trim().toLowerCase();
    const limit = name.includes("bot") ? MAX_ROBOTS_METAS : MAX_METAS;
    if (name === "" || this.allMetas.length >= limit) return;
    const content = attributes.get("content");
    this.allMetas.push([name, content]);
    if (!this.metas.get(name)) this.metas.set(name, content);
  }

  #readLink({ attributes }: Element): void {
    const rel = attributes.raw("rel").trim().toLowerCase();
    if (this.links.size < MAX_GATHERED && !this.links.has(rel))
      this.links.set(rel, attributes.get("href"));
  }
}

function gather(elements: Element[], element: Element): void {
  if (elements.length < MAX_GATHERED) elements.push(element);
}
