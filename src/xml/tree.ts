// A small tree of XML, and the ways to read and change it.

import { escapeUTF8 } from "entities/escape";
import { piecesOf } from "../document/clean-text.ts";

/** Texts and attributes have their entities decoded. */
export type XmlElement = {
  /** With its prefix, and without. */
  tag: string;
  name: string;
  attributes: Record<string, string>;
  children: (XmlElement | string)[];
  parent: XmlElement | undefined;
};

export const localName = (tag: string): string => tag.slice(tag.indexOf(":") + 1);

/** With its colon. */
export const prefixOf = (tag: string): string => tag.slice(0, tag.indexOf(":") + 1);

/** The namespace of an element, or of one of its attributes that has a prefix. */
export function namespaceOf(element: XmlElement, tag = element.tag): string | undefined {
  const declaration = tag.includes(":") ? `xmlns:${prefixOf(tag).slice(0, -1)}` : "xmlns";
  let holder: XmlElement | undefined = element;
  while (holder && !(declaration in holder.attributes)) holder = holder.parent;
  return holder?.attributes[declaration];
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

/** The nearest element around this one that has the name, without its prefix. */
export function ancestorOf(element: XmlElement, name: string): XmlElement | undefined {
  let ancestor = element.parent;
  while (ancestor && ancestor.name !== name) ancestor = ancestor.parent;
  return ancestor;
}

/** Every element inside this one, in the document's order. */
export function descendantsOf(element: XmlElement | undefined): XmlElement[] {
  const found: XmlElement[] = [];
  const visit = (child: XmlElement): void => {
    found.push(child);
    elementsOf(child).forEach(visit);
  };
  elementsOf(element).forEach(visit);
  return found;
}

/** By its name without a prefix. */
export function attributeOf(element: XmlElement | undefined, name: string): string | undefined {
  for (const tag in element?.attributes)
    if (localName(tag) === name) return element.attributes[tag];
  return undefined;
}

export function textOf(element: XmlElement | undefined): string {
  return (element?.children ?? [])
    .map((child) => (typeof child === "string" ? child : textOf(child)))
    .join("");
}

/** What is inside an element, as markup. It breaks off soon after `maxChars`. */
export function markupIn(element: XmlElement, maxChars: number): string {
  const parts: string[] = [];
  let length = 0;
  const add = (part: string): void => {
    parts.push(part);
    length += part.length;
  };
  const write = (node: XmlElement | string): void => {
    if (length > maxChars) return;
    if (typeof node === "string") {
      for (const piece of piecesOf(node)) if (length <= maxChars) add(escaped(piece));
      return;
    }
    add(`<${node.tag}`);
    for (const [name, value] of Object.entries(node.attributes))
      if (length <= maxChars) add(` ${name}="${escaped(value)}"`);
    if (node.children.length === 0) return add("/>");
    add(">");
    node.children.forEach(write);
    add(`</${node.tag}>`);
  };
  element.children.forEach(write);
  return parts.join("");
}

/** An escaped text is a chain of its parts, many times their size, until it is copied. */
function escaped(text: string): string {
  const written = escapeUTF8(text);
  return written === text ? text : structuredClone(written);
}
