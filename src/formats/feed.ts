// RSS and Atom, as their entries.

import { decodeHTML } from "entities/decode";
import { type Block, CODE, textRun } from "../document/model.ts";
import { parsePage } from "../html/page.ts";
import { optOutsIn } from "../html/opt-outs.ts";
import { toDocumentBlocks } from "../html/to-document.ts";
import { groupIntoUnits } from "../html/units.ts";
import { FEED_MAX_ENTRIES, MIB, XML_MAX_NODES } from "../policy/limits.ts";
import { isWebUrl } from "../policy/urls.ts";
import { decode } from "./charset.ts";
import { wholeBody } from "./held-bytes.ts";
import { RESERVED, type Reading, type Source } from "./source.ts";
import {
  type XmlElement,
  attributeOf,
  childOf,
  elementsOf,
  markupIn,
  parseXml,
  textOf,
} from "../xml/tree.ts";

/** The HTML of all entries together. Its blocks are held at once. */
const HTML_MAX_CHARS = 2 * MIB;
const ENTRY_LEVEL = 2;

/** The first of these children that has any content. `tags` have their usual prefixes. */
function firstOf(parent: XmlElement, ...tags: string[]): XmlElement | undefined {
  const prefix = parent.tag.slice(0, -parent.name.length);
  const children = elementsOf(parent).filter((child) =>
    child.children.some((part) => typeof part !== "string" || part.trim() !== ""),
  );
  return tags
    .map((tag) => children.find((child) => child.tag === tag || child.tag === prefix + tag))
    .find(Boolean);
}

/** Atom says whether a text is HTML. RSS does not, and its texts mostly are. */
function htmlOf(element: XmlElement | undefined, isAtom: boolean): string {
  if (!element) return "";
  if (elementsOf(element).length > 0) return markupIn(element);
  const isHtml = !isAtom || /html/.test(attributeOf(element, "type") ?? "");
  return isHtml ? textOf(element) : markupIn(element);
}

function labelOf(element: XmlElement | undefined): string {
  const text = textOf(element);
  return decodeHTML(
    attributeOf(element, "type") === "html" ? text.replace(/<[^<>]*>/g, "") : text,
  ).trim();
}

function webAddress(href: string | undefined, base: string): string | undefined {
  const url = href?.trim() ? URL.parse(href.trim(), base) : null;
  return url && isWebUrl(url) ? url.href : undefined;
}

const baseOf = (element: XmlElement, outer: string): string =>
  webAddress(attributeOf(element, "base"), outer) ?? outer;

function linkOf(parent: XmlElement, relation: string, base: string): string | undefined {
  const link = elementsOf(parent).find(
    (child) => child.name === "link" && (attributeOf(child, "rel") ?? "alternate") === relation,
  );
  return webAddress(attributeOf(link, "href") ?? textOf(link), base);
}

/** RSS has the dates of mail. One that cannot be read stays as it is. */
function dateOf(element: XmlElement | undefined): string {
  const stated = textOf(element).trim().slice(0, 100);
  const time = /^\d{4}-|^\D*$/.test(stated) || !/ \d{4} \d/.test(stated) ? NaN : Date.parse(stated);
  return Number.isNaN(time) ? stated : new Date(time).toISOString().replace(".000", "");
}

function entryHead(entry: XmlElement, base: string): Block[] {
  const guid = childOf(entry, "guid");
  const permalink =
    attributeOf(guid, "isPermaLink") !== "false" && /^\s*https?:/.test(textOf(guid))
      ? textOf(guid)
      : "";
  const link = linkOf(entry, "alternate", base) ?? webAddress(permalink, base);
  const enclosure =
    linkOf(entry, "enclosure", base) ??
    webAddress(attributeOf(childOf(entry, "enclosure"), "url"), base);
  const date = dateOf(firstOf(entry, "pubDate", "published", "dc:date", "updated"));
  const author = firstOf(entry, "dc:creator", "author");
  const facts = [
    ...[date, labelOf(childOf(author, "name") ?? author)]
      .filter(Boolean)
      .map((text) => textRun(text)),
    // As code, an address comes out once and unescaped, in plain text too.
    ...[link, enclosure].filter((href) => href !== undefined).map((href) => textRun(href, CODE)),
  ];
  const title = labelOf(firstOf(entry, "title", "dc:title"));
  return [
    title ? { kind: "heading", level: ENTRY_LEVEL, runs: [textRun(title)] } : { kind: "rule" },
    {
      kind: "paragraph",
      runs: facts.flatMap((fact, at) => (at > 0 ? [textRun(" · "), fact] : fact)),
    },
  ];
}

function blocksOfHtml(html: string): Block[] {
  const blocks = html === "" ? [] : toDocumentBlocks(groupIntoUnits(parsePage(html).blocks));
  return blocks.map((block) =>
    block.kind === "heading"
      ? { ...block, level: Math.max(block.level + 1, ENTRY_LEVEL + 1) }
      : block,
  );
}

export async function readFeed({ url, type, body }: Source): Promise<Reading> {
  const text = decode(await wholeBody(body), "xml", type.charset);
  if (optOutsIn(text, true).reservation) return RESERVED;
  const { root, wasCut } = parseXml(text, { maxNodes: XML_MAX_NODES });
  const top = elementsOf(root)[0] ?? root;
  const channel = childOf(top, "channel") ?? top;
  const isAtom = top.name === "feed";
  const base = baseOf(channel, url.href);
  const entries = [...new Set([channel, top])]
    .flatMap(elementsOf)
    .filter(({ name }) => name === "item" || name === "entry");
  const title = labelOf(firstOf(channel, "title"));

  const blocks: Block[] = [{ kind: "heading", level: 1, runs: [textRun(title)] }];
  let charsLeft = HTML_MAX_CHARS;
  for (const entry of entries.slice(0, FEED_MAX_ENTRIES)) {
    if (charsLeft < 0) break;
    const content =
      firstOf(entry, "content:encoded", "content", "description", "summary") ??
      childOf(entry, "group", "description");
    const html = htmlOf(content, isAtom);
    for (const block of [
      ...entryHead(entry, baseOf(entry, base)),
      ...blocksOfHtml(html.slice(0, charsLeft)),
    ])
      blocks.push(block);
    charsLeft -= html.length;
  }
  const isPartial = body.isCut || wasCut || charsLeft < 0 || entries.length > FEED_MAX_ENTRIES;
  return {
    blocks,
    title,
    base: linkOf(channel, "alternate", base) ?? base,
    metadata: {
      description: labelOf(firstOf(channel, "description", "subtitle")),
      language:
        labelOf(firstOf(channel, "language", "dc:language")) || attributeOf(channel, "lang"),
      next_url: linkOf(channel, "next", base),
    },
    warnings: isPartial ? ["source_truncated"] : [],
  };
}
