import { decodeHTML } from "entities/decode";
import { inPieces } from "../../document/clean-text.ts";
import type { Attributes } from "./attributes.ts";
import type { Tag } from "./tags.ts";

export type Namespace = "html" | "svg" | "math";

/** Text still has its entities. */
export type Node = Element | string;

const NO_CHILDREN: Node[] = [];

/** The fields here and in `Attributes` are only declared, so that each is written once. */
export class Element {
  declare readonly tag: Tag;
  declare readonly attributes: Attributes;
  declare readonly namespace: Namespace;
  declare readonly className: string;
  declare parent: Element | undefined;
  declare children: Node[];
  /** Whether the parser is still inside it. */
  declare isOpen: boolean;
  declare hasTemplateChild: boolean;

  constructor(tag: Tag, attributes: Attributes, namespace: Namespace = "html") {
    this.tag = tag;
    this.attributes = attributes;
    this.namespace = namespace;
    this.className = attributes.className;
    this.parent = undefined;
    this.children = NO_CHILDREN;
    this.isOpen = false;
    this.hasTemplateChild = false;
  }

  is(name: string): boolean {
    return this.tag.name === name && this.namespace === "html";
  }

  append(node: Node): void {
    // Most elements have one child, and a push would make room for seventeen.
    if (this.children === NO_CHILDREN) this.children = [node];
    else this.children.push(node);
    if (typeof node === "string") return;
    node.parent = this;
    if (node.tag.name === "template") this.hasTemplateChild = true;
  }

  insertBefore(node: Node, next: Element): void {
    this.children.splice(this.children.lastIndexOf(next), 0, node);
    if (typeof node !== "string") node.parent = this;
  }

  detach(): void {
    this.parent?.children.splice(this.parent.children.lastIndexOf(this), 1);
    this.parent = undefined;
  }

  takeChildrenOf(other: Element): void {
    const { children } = other;
    other.children = NO_CHILDREN;
    for (const child of children) this.append(child);
  }

  get childElements(): Element[] {
    return this.children.filter((child) => typeof child !== "string");
  }

  /** The content of a script, a style or the like, as written. */
  get rawText(): string {
    let text = "";
    for (const child of this.children) if (typeof child === "string") text += child;
    return text;
  }
}

export function decodeEntities(text: string): string {
  return text.includes("&") ? decodeHTML(text) : text;
}

/** For text in which `&` starts no entity. */
export function encodeEntities(text: string): string {
  return inPieces(text, (piece) => piece.replaceAll("&", "&amp;"));
}

/** Visits every element under `root` in page order. Where `visit` gives false, it goes no deeper. */
export function walk(
  root: Pick<Element, "children">,
  visit: (element: Element) => boolean | void,
): void {
  const { children } = root;
  for (let index = 0; index < children.length; index++) {
    const child = children[index]!;
    if (typeof child !== "string" && visit(child) !== false) walk(child, visit);
  }
}

/** An element's text, whether a style hides it or not, up to about `maxChars`. */
export function textOf(element: Element, maxChars: number): string {
  let text = "";
  for (const child of element.children) {
    const room = maxChars - text.length;
    if (room <= 0) break;
    if (typeof child === "string")
      text += decodeEntities(child.trim() ? child.slice(0, room) : " ");
    else if (child.tag.isBlock || child.tag.name === "br") text += ` ${textOf(child, room)} `;
    else if (!child.tag.isUnseen && child.namespace === "html") text += textOf(child, room);
  }
  return text;
}
