// Tells a feed of entries from XML that only borrows its outer elements, such as a shop's products.

import {
  type XmlElement,
  attributeOf,
  childOf,
  descendantsOf,
  elementsOf,
  namespaceOf,
  prefixOf,
  textOf,
} from "../../xml/tree.ts";

const ATOM = /^https?:\/\/(?:www\.w3\.org\/2005\/Atom|purl\.org\/atom\/ns#)/i;
/** The elements of RSS and Atom, for an entry and for the feed. */
const OWN_NAMES = new Set(
  `title link description author category comments enclosure guid pubDate source id updated published
  content summary rights contributor modified issued created subtitle tagline generator icon logo
  language copyright managingEditor webMaster lastBuildDate docs cloud ttl image rating textInput
  skipHours skipDays items meta`.split(/\s+/),
);
/** The extensions of news, blogs and podcasts. They repeat an entry's facts, or are for programs. */
const USUAL_NAMESPACES = [
  "purl.org/dc/",
  "purl.org/atom",
  "purl.org/syndication/",
  "purl.org/rss/1.0/modules/content",
  "purl.org/rss/1.0/modules/slash",
  "purl.org/rss/1.0/modules/syndication",
  "w3.org/1999/",
  "w3.org/2005/atom",
  "w3.org/2007/app",
  "prismstandard.org/",
  "search.yahoo.com/mrss",
  "itunes.com/",
  "wellformedweb.org/",
  "wordpress",
  "rssnamespace.org/feedburner",
  "schemas.google.com/g/",
  "schemas.google.com/blogger",
  "youtube.com/",
  "discourse.org/",
  "opensearch",
];
const USUAL_PREFIX = /^(?:atom|content|dc|itunes|media|slash|wfw):/;
const PICTURE_ADDRESS = /^https?:[^\s?]{1,200}\.(?:jpe?g|png|gif|webp)(?:$|\?)/i;
/** Entries hold their data in other elements if they have this many each, or this share of the text. */
const [DATA_FIELDS_PER_ENTRY, DATA_SHARE] = [4, 0.1];

export type Feed = { channel: XmlElement; entries: XmlElement[]; isAtom: boolean };
export type Field = { name: string; value: string };

function isUsual(element: XmlElement, parent: XmlElement): boolean {
  if (prefixOf(element.tag) === prefixOf(parent.tag) && OWN_NAMES.has(element.name)) return true;
  const namespace = namespaceOf(element);
  if (namespace === namespaceOf(parent)) return USUAL_PREFIX.test(element.tag);
  return USUAL_NAMESPACES.some((usual) => namespace?.toLowerCase().includes(usual));
}

function fieldOf(element: XmlElement): Field {
  const attributes = Object.entries(element.attributes).filter(
    ([name]) => !name.startsWith("xmlns"),
  );
  const text = elementsOf(element).length === 0 ? textOf(element).trim() : "";
  return { name: element.name, value: text || attributes.map(([, value]) => value).join(" ") };
}

/** The values that an entry has in elements of its site's own. */
export function otherFieldsOf(entry: XmlElement): Field[] {
  const children = elementsOf(entry);
  // Each host of podcasts adds ids and settings for its own player.
  if (children.some(({ tag }) => tag.startsWith("itunes:"))) return [];
  return children
    .filter((child) => !isUsual(child, entry))
    .flatMap((child) => [child, ...descendantsOf(child)].map(fieldOf))
    .filter(({ value }) => value !== "" && !PICTURE_ADDRESS.test(value));
}

/** Atom lets an entry's content be any XML, which OData makes use of. */
function hasXmlContent(entry: XmlElement): boolean {
  const content = childOf(entry, "content");
  return (
    elementsOf(content).length > 0 && /^(?!.*xhtml).*xml/.test(attributeOf(content, "type") ?? "")
  );
}

function holdData(entries: XmlElement[]): boolean {
  const fields = entries.flatMap(otherFieldsOf);
  const fieldChars = fields.reduce((sum, { value }) => sum + value.length, 0);
  const chars = entries.reduce((sum, entry) => sum + textOf(entry).trim().length, 0);
  return (
    entries.some(hasXmlContent) ||
    fields.length >= DATA_FIELDS_PER_ENTRY * entries.length ||
    fieldChars > DATA_SHARE * chars
  );
}

/** Undefined if the document is not RSS or Atom, or if reading it as entries would lose its data. */
export function feedIn(root: XmlElement): Feed | undefined {
  const [top] = elementsOf(root);
  const isAtom = top?.name === "feed" && ATOM.test(namespaceOf(top) ?? "");
  const channel = isAtom ? top : childOf(top, "channel");
  if (!channel) return undefined;
  // RSS 1.0 has its items beside the channel.
  const entries = [...new Set([channel, top])]
    .flatMap(elementsOf)
    .filter(({ name }) => name === (isAtom ? "entry" : "item"));
  return holdData(entries.length > 0 ? entries : [channel])
    ? undefined
    : { channel, entries, isAtom };
}
