// Content that is drawn somewhere other than where it stands in the markup.

import { NO_ATTRIBUTES } from "../parse/attributes.ts";
import { Element, type Node, walk } from "../parse/element.ts";
import { tagNamed } from "../parse/tags.ts";
import { FALLBACK_END } from "../parse/tree-builder.ts";

const PLACEHOLDER_ID = /^(\w{0,40})([BP]):(\w{1,9})$/;
const SEGMENT_ID = /^\w{0,40}S:\w{1,9}$/;

const isTemplate = (node: Node): node is Element =>
  typeof node !== "string" && node.tag.name === "template";
const isFallbackEnd = (node: Node): boolean =>
  typeof node !== "string" && node.tag === FALLBACK_END;
const slotNameOf = (node: Node): string =>
  typeof node === "string" ? "" : node.attributes.get("slot");

export type Composition = {
  root: Element;
  /** What a slot or a moved segment shows in place of its own children. */
  replaced: Map<Element, Node[]>;
  segments: Map<string, Element> | undefined;
};

export function newComposition(root: Element): Composition {
  return { root, replaced: new Map(), segments: undefined };
}

export function drawnContentOf(composition: Composition, element: Element): Node[] {
  const isComposed = element.children.some(isTemplate) || composition.replaced.has(element);
  return isComposed ? composed(composition, element) : element.children;
}

function composed(composition: Composition, element: Element): Node[] {
  const nodes = composition.replaced.get(element) ?? element.children;
  const shadow = nodes
    .filter(isTemplate)
    .find(({ attributes }) => attributes.has("shadowrootmode"));
  if (!shadow) return withSegments(composition, nodes);
  fillSlots(
    composition,
    shadow,
    nodes.filter((node) => node !== shadow),
  );
  return shadow.children;
}

/** A shadow root is drawn in place of its host's children, which show only in its slots. */
function fillSlots(composition: Composition, shadow: Element, light: Node[]): void {
  const byName = Map.groupBy(light, slotNameOf);
  walk(shadow, (element) => {
    const name = element.attributes.get("name");
    const assigned = element.tag.name === "slot" && byName.get(name);
    if (assigned) composition.replaced.set(element, assigned);
    if (assigned) byName.delete(name);
    return !isTemplate(element);
  });
}

/**
 * React streams slow parts of a page last, in hidden elements, and moves each to its
 * placeholder with a script. This does the same move, and drops the "Loading…" in between.
 */
function withSegments(composition: Composition, nodes: Node[]): Node[] {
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
    const segment = kind && takeSegment(composition, `${prefix}S:${number}`);
    drawn.push(segment || node);
    if (segment && kind === "B" && index < lastFallbackEnd) openFallbacks = 1;
  }
  return drawn;
}

/** An element without looks of its own that holds the segment's content. Each is given once. */
function takeSegment(composition: Composition, id: string): Element | undefined {
  composition.segments ??= findSegments(composition);
  const segment = composition.segments.get(id);
  if (!segment) return undefined;
  composition.segments.delete(id);
  const moved = new Element(tagNamed("slot"), NO_ATTRIBUTES);
  composition.replaced.set(moved, segment.children).set(segment, []);
  return moved;
}

function findSegments(composition: Composition): Map<string, Element> {
  const segments = new Map<string, Element>();
  walk(composition.root, (element) => {
    const id = element.attributes.id;
    if (id !== "" && SEGMENT_ID.test(id)) segments.set(id, element);
  });
  return segments;
}
