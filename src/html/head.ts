import type { Reservation } from "../policy/reservation.ts";
import type { Element } from "./parse/element.ts";
import type { Tag } from "./parse/tags.ts";
import type { Observer } from "./parse/tree.ts";
import { hasReservation, metaReservation } from "./reservation.ts";
import { isDataScript } from "./scripts.ts";

/** Far above any real page. A meta that speaks to robots is kept beyond it. */
const MAX_METAS = 500;
const MAX_ROBOTS_METAS = 2 * MAX_METAS;
const MAX_GATHERED = 1000;

/** What a page says about itself, wherever in its markup that stands. */
export type Head = {
  base: string | undefined;
  language: string | undefined;
  /** Set once the page is parsed. */
  title: string | undefined;
  titleElement: Element | undefined;
  /** The classes and ids that style rules can ask of `<html>` and `<body>`, which the tree does not have. */
  outerElements: Element[];
  /** Each meta element's lowercase name, property or itemprop, or `http:` and its http-equiv. */
  allMetas: Array<[name: string, content: string]>;
  /** The first value of each. */
  metas: Map<string, string>;
  /** The first address for each `rel` of the link elements. */
  links: Map<string, string>;
  /** JSON-LD, and the JSON that an app starts from. */
  dataScripts: Element[];
  /** The elements that start an item of microdata. */
  itemScopes: Element[];
  hasScripts: boolean;
  hasBodyTag: boolean;
  reservation: Reservation;
  /** Until `</head>`, or the first thing that makes a browser start the body. */
  isInTrueHead: boolean;
  isHeadTagOpen: boolean;
  openTemplates: number;
};

export function newHead(): Head {
  return {
    base: undefined,
    language: undefined,
    title: undefined,
    titleElement: undefined,
    outerElements: [],
    allMetas: [],
    metas: new Map(),
    links: new Map(),
    dataScripts: [],
    itemScopes: [],
    hasScripts: false,
    hasBodyTag: false,
    reservation: undefined,
    isInTrueHead: true,
    isHeadTagOpen: false,
    openTemplates: 0,
  };
}

/** Fills the head in while the page is parsed. */
export function observerFor(head: Head): Observer {
  return {
    open: (element) => noteElement(head, element),
    close: (tag) => noteEnd(head, tag),
    text: (text, parent) => noteText(head, text, parent),
  };
}

/** Whether the markup stops in the head, where a reservation is most likely still to come. */
export function endsInHead(head: Head): boolean {
  return !head.hasBodyTag && (head.isInTrueHead || head.isHeadTagOpen);
}

function noteElement(head: Head, element: Element): void {
  const { tag, attributes } = element;
  if (tag.name === "meta") readReservation(head, element);
  if (tag.name === "template") head.openTemplates++;
  if (head.openTemplates > 0) return;
  if (!attributes.isOrdinary && attributes.has("itemtype")) gather(head.itemScopes, element);
  if (!tag.isHeadContent) head.isInTrueHead = false;
  if (!tag.isHeadContent && tag.name !== "body") return;

  switch (tag.name) {
    case "meta":
      return readMeta(head, element);
    case "head":
      head.isHeadTagOpen = true;
      break;
    case "body":
      head.hasBodyTag = true;
      gather(head.outerElements, element);
      break;
    case "html":
      head.language ||= attributes.get("lang") || attributes.get("xml:lang");
      gather(head.outerElements, element);
      break;
    case "title":
      head.titleElement ??= element;
      break;
    case "base":
      head.base ||= attributes.get("href");
      break;
    case "link":
      return readLink(head, element);
    case "script":
      if (isDataScript(attributes.raw("type"))) gather(head.dataScripts, element);
      else head.hasScripts = true;
      break;
  }
}

function noteEnd(head: Head, { name }: Tag): void {
  if (name === "head") head.isInTrueHead = head.isHeadTagOpen = false;
  if (name === "template" && head.openTemplates > 0) head.openTemplates--;
}

function noteText(head: Head, text: string, { tag }: Element): void {
  if (tag.name === "noscript" && hasReservation(text)) head.reservation = true;
  head.isInTrueHead &&= tag.isRaw || head.openTemplates > 0 || text.trim() === "";
}

/** A 0 counts only in the true head, so that a visitor's comment cannot lift a reservation. */
function readReservation(head: Head, { attributes }: Element): void {
  const stated = metaReservation((name) => attributes.raw(name));
  const canLift = head.isInTrueHead && head.openTemplates === 0;
  if (stated) head.reservation = true;
  else if (canLift) head.reservation ??= stated;
}

function readMeta(head: Head, { attributes }: Element): void {
  const header = attributes.raw("http-equiv");
  const written = header
    ? `http:${header}`
    : attributes.get("name") || attributes.get("property") || attributes.get("itemprop");
  const name = written.trim().toLowerCase();
  const limit = name.includes("bot") ? MAX_ROBOTS_METAS : MAX_METAS;
  if (name === "" || head.allMetas.length >= limit) return;
  const content = attributes.get("content");
  head.allMetas.push([name, content]);
  if (!head.metas.get(name)) head.metas.set(name, content);
}

function readLink(head: Head, { attributes }: Element): void {
  const rel = attributes.raw("rel").trim().toLowerCase();
  if (head.links.size < MAX_GATHERED && !head.links.has(rel))
    head.links.set(rel, attributes.get("href"));
}

function gather(elements: Element[], element: Element): void {
  if (elements.length < MAX_GATHERED) elements.push(element);
}
