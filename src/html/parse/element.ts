import { type Attributes, NO_ATTRIBUTES } from "./attributes.ts";
import type { Tag } from "./tags.ts";

export type Namespace = "html" | "svg" | "math";

/** A string is text, with its entities decoded. */
export type Node = Element | string;

/** The longest class list that still says what an element is for. It bounds every search in one. */
const CLASS_MAX_CHARS = 1000;

export class Element {
  readonly tag: Tag;
  readonly attributes: Attributes;
  readonly namespace: Namespace;
  readonly className: string;
  parent: Element | undefined;
  children: Node[] = [];
  /** Whether the parser is still inside it. */
  isOpen = false;

  constructor(tag: Tag, attributes = NO_ATTRIBUTES, namespace: Namespace = "html") {
    this.tag = tag;
    this.attributes = attributes;
    this.namespace = namespace;
    this.className = attributes.get("class").slice(0, CLASS_MAX_CHARS);
  }

  is(name: string): boolean {
    return this.tag.name === name && this.namespace === "html";
  }

  append(node: Node): void {
    this.children.push(node);
    if (isElement(node)) node.parent = this;
  }

  insertBefore(node: Node, next: Element): void {
    this.children.splice(this.children.lastIndexOf(next), 0, node);
    if (isElement(node)) node.parent = this;
  }

  detach(): void {
    this.parent?.children.splice(this.parent.children.lastIndexOf(this), 1);
    this.parent = undefined;
  }

  takeChildrenOf(other: Element): void {
    for (const child of other.children.splice(0)) this.append(child);
  }

  get childElements(): Element[] {
    return this.children.filter(isElement);
  }

  /** The text that stands right in it, such as the content of a script, a style or a title. */
  get ownText(): string {
    let text = "";
    for (const child of this.children) if (!isElement(child)) text += child;
    return text;
  }
}

export function isElement(node: Node): node is Element {
  return typeof node !== "string";
}

/** Visits every element under `root` in page order. Where `visit` gives false, it goes no deeper. */
export function walk(
  root: Pick<Element, "children">,
  visit: (element: Element) => boolean | void,
): void {
  for (const child of root.children) {
    if (isElement(child) && visit(child) !== false) walk(child, visit);
  }
}
