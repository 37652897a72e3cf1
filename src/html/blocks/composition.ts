// Content that is drawn somewhere other than where it stands in the markup.

import { Element, type Node, isElement, walk } from "../parse/element.ts";
import { tagNamed } from "../parse/tags.ts";
import { FALLBACK_END } from "../parse/tree-builder.ts";

const PLACEHOLDER_ID = /^(\w{0,40})([BP]):(\w{1,9})$/;
const SEGMENT_ID = /^\w{0,40}S:\w{1,9}$/;

const isTemplate = (node: Node): node is Element => isElement(node) && node.tag.name === "template";
const isFallbackEnd = (node: Node): boolean => isElement(node) && node.tag === FALLBACK_END;
const slotNameOf = (node: Node): string => (isElement(node) ? node.attributes.get("slot") : "");

function findSegments(root: Element): Map<string, Element> {
  const segments = new Map<string, Element>();
  walk(root, (element) => {
    const { id } = element.attributes;
    if (SEGMENT_ID.test(id)) segments.set(id, element);
  });
  return segments;
}

export class Composition {
  readonly #root: Element;
  /** What a slot or a moved segment shows in place of its own children. */
  readonly #replaced = new Map<Element, Node[]>();
  #segments: Map<string, Element> | undefined;

  constructor(root: Element) {
    this.#root = root;
  }

  /** The nodes that are drawn inside an element. */
  contentOf(element: Element): Node[] {
    const nodes = this.#replaced.get(element) ?? element.children;
    if (!nodes.some(isTemplate)) return nodes;
    const shadow = nodes
      .filter(isTemplate)
      .find(({ attributes }) => attributes.has("shadowrootmode"));
    if (!shadow) return this.#withSegments(nodes);
    this.#fillSlots(
      shadow,
      nodes.filter((node) => node !== shadow),
    );
    return shadow.children;
  }

  /** A shadow root is drawn in place of its host's children, which show only in its slots. */
  #fillSlots(shadow: Element, hostChildren: Node[]): void {
    const byName = Map.groupBy(hostChildren, slotNameOf);
    walk(shadow, (element) => {
      const name = element.attributes.get("name");
      const assigned = element.tag.name === "slot" && byName.get(name);
      if (assigned) {
        this.#replaced.set(element, assigned);
        byName.delete(name);
      }
      return !isTemplate(element);
    });
  }

  /**
   * React streams slow parts of a page last, in hidden elements, and moves each to its
   * placeholder with a script. This does the same move, and drops the "Loading…" in between.
   */
  #withSegments(nodes: Node[]): Node[] {
    const drawn: Node[] = [];
    let openFallbacks = 0;
    // A minifier may have taken out the comments that end the fallbacks.
    const lastFallbackEnd = nodes.findLastIndex(isFallbackEnd);
    for (const [index, node] of nodes.entries()) {
      const [, prefix, kind, number] =
        (isTemplate(node) && PLACEHOLDER_ID.exec(node.attributes.id)) || [];
      if (openFallbacks > 0) {
        openFallbacks += Number(kind === "B") - Number(isFallbackEnd(node));
        continue;
      }
      const segment = kind && this.#takeSegment(`${prefix}S:${number}`);
      drawn.push(segment || node);
      if (segment && kind === "B" && index < lastFallbackEnd) openFallbacks = 1;
    }
    return drawn;
  }

  /** An element without a style of its own that holds the segment's content. Each is given once. */
  #takeSegment(id: string): Element | undefined {
    this.#segments ??= findSegments(this.#root);
    const segment = this.#segments.get(id);
    if (!segment) return undefined;
    this.#segments.delete(id);
    const moved = new Element(tagNamed("slot"));
    this.#replaced.set(moved, segment.children).set(segment, []);
    return moved;
  }
}
