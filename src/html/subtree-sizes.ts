import { type Element, isElement } from "./parse/element.ts";

/** What an element holds, whether a style hides it or not. Scripts, templates and pictures do not count. */
export type SubtreeSize = {
  /** Characters of text outside links and controls. */
  plainChars: number;
  /** Characters of text in links, buttons and drop-downs. */
  linkChars: number;
  links: number;
  /** Block elements and line breaks. */
  blocks: number;
  nodes: number;
};

const LINKS = new Set(["a", "button", "select"]);
/** A smaller subtree is measured again when asked for, which is cheaper than remembering it. */
const REMEMBERED_MIN_NODES = 32;

/** Measures the subtrees of one page, in time that is linear in its size however they nest. */
export class SubtreeSizes {
  readonly #known = new Map<Element, SubtreeSize>();

  of(element: Element): SubtreeSize {
    const known = this.#known.get(element);
    if (known) return known;
    const size = this.#measure(element);
    if (size.nodes >= REMEMBERED_MIN_NODES) this.#known.set(element, size);
    return size;
  }

  #measure({ tag, children }: Element): SubtreeSize {
    const size = { plainChars: 0, linkChars: 0, links: 0, blocks: 0, nodes: children.length };
    for (const child of children) {
      if (!isElement(child)) {
        size.plainChars += child.trim().length;
      } else if (!child.tag.isUnseen && !child.is("iframe") && child.namespace !== "svg") {
        const inner = this.of(child);
        size.plainChars += inner.plainChars;
        size.linkChars += inner.linkChars;
        size.links += inner.links;
        size.blocks += inner.blocks + Number(child.tag.isBlock || child.tag.name === "br");
        size.nodes += inner.nodes;
      }
    }
    if (LINKS.has(tag.name)) {
      size.linkChars += size.plainChars;
      size.plainChars = 0;
      size.links++;
    }
    return size;
  }
}
