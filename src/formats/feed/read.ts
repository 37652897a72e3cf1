// RSS and Atom, as their entries.

import { decodeHTML } from "entities/decode";
import { type Block, CODE, textRun } from "../../document/model.ts";
import { parsePage } from "../../html/page.ts";
import { OptOuts } from "../../html/opt-outs.ts";
import { TreeLimits } from "../../html/parse/tree.ts";
import { toDocumentBlocks } from "../../html/to-document.ts";
import { groupIntoUnits } from "../../html/units.ts";
import { FEED_MAX_ENTRIES, MIB, URL_MAX_BYTES } from "../../policy/limits.ts";
import { isWebUrl } from "../../policy/urls.ts";
import { parseXml } from "../../xml/parse.ts";
import { reservationStatedBy } from "../../xml/reservation.ts";
import {
  type XmlElement,
  attributeOf,
  childOf,
  descendantsOf,
  elementsOf,
  markupIn,
  prefixOf,
  textOf,
} from "../../xml/tree.ts";
import { decode } from "../charset.ts";
import { wholeBody } from "../held-bytes.ts";
import { RESERVED, type Reading, type Source } from "../source.ts";
import { verbatim } from "../text.ts";
import { type Feed, feedIn, otherFieldsOf } from "./vocabulary.ts";

/** The HTML of all entries together, and the blocks and runs in it. They are all held at once. */
const HTML_MAX_CHARS = 2 * MIB;
const MAX_BLOCKS_AND_RUNS = 90_000;
/** Before its tags are taken out and its entities are decoded. */
const LABEL_MAX_CHARS = 10_000;
const ENTRY_LEVEL = 2;

/** The first of these children that has any content. `tags` have their usual prefixes. */
function firstOf(parent: XmlElement, ...tags: string[]): XmlElement | undefined {
  const prefix = prefixOf(parent.tag);
  const children = elementsOf(parent).filter((child) =>
    child.children.some((part) => typeof part !== "string" || part.trim() !== ""),
  );
  return tags
    .map((tag) => children.find((child) => child.tag === tag || child.tag === prefix + tag))
    .find(Boolean);
}

/** Atom says whether a text is HTML. RSS does not, and its texts mostly are. */
function htmlOf(element: XmlElement | undefined, isAtom: boolean, maxChars: number): string {
  if (!element) return "";
  if (elementsOf(element).length > 0) return markupIn(element, maxChars);
  const isHtml = !isAtom || /html/.test(attributeOf(element, "type") ?? "");
  return isHtml ? textOf(element) : markupIn(element, maxChars);
}

function labelOf(element: XmlElement | undefined): string {
  const text = textOf(element).slice(0, LABEL_MAX_CHARS);
  return decodeHTML(
    attributeOf(element, "type") === "html" ? text.replace(/<[^<>]*>/g, "") : text,
  ).trim();
}

function webAddress(href: string | undefined, base: string): string | undefined {
  const url = href?.trim() && href.length <= URL_MAX_BYTES ? URL.parse(href.trim(), base) : null;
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
    ...otherFieldsOf(entry).map(({ name, value }) => textRun(`${name}: ${value}`)),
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

/** Reads the HTML of one entry after another, under the limits of a single page. */
class EntryTexts {
  readonly #optOuts: OptOuts;
  readonly #treeLimits = new TreeLimits();
  #charsLeft = HTML_MAX_CHARS;
  #blocksAndRunsLeft = MAX_BLOCKS_AND_RUNS;

  constructor(optOuts: OptOuts) {
    this.#optOuts = optOuts;
  }

  get isFull(): boolean {
    return this.#charsLeft < 0 || this.#blocksAndRunsLeft < 0 || this.#treeLimits.nodesLeft < 0;
  }

  blocksOf(entry: XmlElement, isAtom: boolean): Block[] {
    const content =
      firstOf(entry, "content:encoded", "content", "description", "summary") ??
      childOf(entry, "group", "description");
    const whole = htmlOf(content, isAtom, this.#charsLeft);
    const html = whole.slice(0, this.#charsLeft);
    this.#charsLeft -= whole.length;
    if (html === "") return [];

    this.#optOuts.addMarkup(html);
    const { blocks } = parsePage(html, { limits: this.#treeLimits });
    for (const { runs } of blocks) this.#blocksAndRunsLeft -= 1 + runs.length;
    return toDocumentBlocks(groupIntoUnits(blocks)).map((block) =>
      block.kind === "heading"
        ? { ...block, level: Math.max(block.level + 1, ENTRY_LEVEL + 1) }
        : block,
    );
  }
}

function readEntries(
  { channel, entries, isAtom }: Feed,
  url: URL,
  optOuts: OptOuts,
  isCut: boolean,
): Reading {
  const base = baseOf(channel, url.href);
  const title = labelOf(firstOf(channel, "title"));
  const texts = new EntryTexts(optOuts);
  const blocks: Block[][] = [[{ kind: "heading", level: 1, runs: [textRun(title)] }]];
  for (const entry of entries.slice(0, FEED_MAX_ENTRIES)) {
    if (texts.isFull) break;
    blocks.push(entryHead(entry, baseOf(entry, base)), texts.blocksOf(entry, isAtom));
  }
  const isPartial = isCut || texts.isFull || entries.length > FEED_MAX_ENTRIES;
  return {
    blocks: blocks.flat(),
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

export async function readFeed({ url, type, body }: Source): Promise<Reading> {
  const text = decode(await wholeBody(body), "xml", type.charset);
  const optOuts = new OptOuts();
  optOuts.addMarkup(text, true);
  const { root, wasCut } = parseXml([text]);
  if (optOuts.reservation || descendantsOf(root).some(reservationStatedBy)) return RESERVED;

  const feed = feedIn(root);
  const reading = feed
    ? readEntries(feed, url, optOuts, body.isCut || wasCut)
    : verbatim(text, false, body.isCut);
  // An entry's own HTML can have added to the opt-outs.
  return optOuts.reservation ? RESERVED : { ...reading, metas: optOuts.metas };
}
