// A small tree of XML, with a bound on its size.

import { decodeHTMLStrict } from "entities/decode";
import { escapeText } from "entities/escape";
import { Parser } from "htmlparser2";

/** Texts and attributes are as the source spells them, with their entities. */
export type XmlElement = {
  /** With its prefix, and without. */
  tag: string;
  name: string;
  attributes: Record<string, string>;
  children: (XmlElement | string)[];
  parent: XmlElement | undefined;
};

export type XmlOptions = {
  maxNodes: number;
  /** Asked where an element ends, or is cut. What is not kept does not count. */
  keeps?: (element: XmlElement, isCut: boolean) => boolean;
  keepsAttribute?: (tag: string, value: string) => boolean;
};

/** `root` stands above the document's own root. */
export type Xml = { root: XmlElement; nodes: number; wasCut: boolean };

const MAX_DEPTH = 200;

const localName = (tag: string): string => tag.slice(tag.indexOf(":") + 1);

/** Past a bound, the tree holds what came before. */
export function parseXml(text: string, { maxNodes, keeps, keepsAttribute }: XmlOptions): Xml {
  const root: XmlElement = { tag: "", name: "", attributes: {}, children: [], parent: undefined };
  const xml = { root, nodes: 0, wasCut: false };
  const nodesBefore: number[] = [];
  let open = root;
  let isInCdata = false;

  const hasRoom = (): boolean => {
    xml.wasCut ||= ++xml.nodes > maxNodes || nodesBefore.length > MAX_DEPTH;
    if (xml.wasCut) parser.pause();
    return !xml.wasCut;
  };
  const close = (): void => {
    const [element, nodes] = [open, nodesBefore.pop()!];
    open = element.parent!;
    if (keeps?.(element, xml.wasCut) ?? true) open.children.push(element);
    else xml.nodes = nodes;
  };
  const parser: Parser = new Parser(
    {
      onopentagname(tag) {
        if (!hasRoom()) return;
        nodesBefore.push(xml.nodes - 1);
        open = { tag, name: localName(tag), attributes: {}, children: [], parent: open };
      },
      onattribute(tag, value) {
        if ((keepsAttribute?.(tag, value) ?? true) && hasRoom()) open.attributes[tag] = value;
      },
      ontext(piece) {
        if (hasRoom()) open.children.push(isInCdata ? escapeText(piece) : piece);
      },
      onclosetag() {
        if (!xml.wasCut) close();
      },
      oncdatastart: () => (isInCdata = true),
      oncdataend: () => (isInCdata = false),
    },
    { xmlMode: true, decodeEntities: false },
  );
  parser.write(text);
  while (nodesBefore.length > 0) close();
  return xml;
}

export const elementsOf = (element: XmlElement | undefined): XmlElement[] =>
  element?.children.filter((child) => typeof child !== "string") ?? [];

/** Follows names, without their prefixes, down to the first element that has them. */
export function childOf(
  element: XmlElement | undefined,
  ...names: string[]
): XmlElement | undefined {
  let found = element;
  for (const name of names)
    found = found?.children.find(
      (child): child is XmlElement => typeof child !== "string" && child.name === name,
    );
  return found;
}

/** By its name without a prefix. */
export function attributeOf(element: XmlElement | undefined, name: string): string | undefined {
  for (const tag in element?.attributes)
    if (localName(tag) === name) return decodeHTMLStrict(element.attributes[tag]!);
  return undefined;
}

/** Feeds use HTML's entities without declaring them. */
export function textOf(element: XmlElement | undefined): string {
  return (element?.children ?? [])
    .map((child) => (typeof child === "string" ? decodeHTMLStrict(child) : textOf(child)))
    .join("");
}

/** What is inside an element, as markup. */
export function markupIn({ children }: XmlElement): string {
  const written = children.map((child) => {
    if (typeof child === "string") return child;
    const attributes = Object.entries(child.attributes).map(
      ([tag, value]) => ` ${tag}="${value.replaceAll('"', "&quot;")}"`,
    );
    const start = `<${child.tag}${attributes.join("")}`;
    return child.children.length === 0
      ? `${start}/>`
      : `${start}>${markupIn(child)}</${child.tag}>`;
  });
  return written.join("");
}
