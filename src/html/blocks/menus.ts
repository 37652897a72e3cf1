// A site's menus are a quarter of a page's elements, and never its main content. Where only that is
// asked for, they are measured and not drawn.

import { isContent } from "../landmarks.ts";
import { type Element, isElement } from "../parse/element.ts";
import type { SubtreeSizes } from "../subtree-sizes.ts";
import { type Box, closest } from "./box.ts";
import { isTab } from "./tabs.ts";

const MENU_MIN_LINKS = 6;
const MENU_MIN_LINK_SHARE = 0.7;
/** On a page with less text beside its links, they may be what it is for. */
const PAGE_MIN_PLAIN_CHARS = 1500;
/** Headers and menus stand in each other, so the work on all of them is bounded. */
const MAX_NODES_SEARCHED = 200_000;

const OWN_PARTS = new Set(["main", "h1", "time"]);

const mayBeMenu = ({ tag: { name }, role }: Box): boolean =>
  name === "nav" || name === "header" || name === "footer" || role === "navigation";

/** A row of these leads to the next page. */
const isPageNumber = (text: string): boolean => text.length <= 3 && Number(text) > 1;

/** Whether it holds what belongs to this very page: its content, headline, date, tabs or page numbers. */
function hasOwnPart(element: Element, isInLink = false): boolean {
  return element.children.some((child) => {
    if (!isElement(child)) return isInLink && isPageNumber(child.trim());
    if (child.tag.isUnseen || child.namespace !== "html") return false;
    if (OWN_PARTS.has(child.tag.name) || isTab(child)) return true;
    return hasOwnPart(child, isInLink || child.is("a") || child.is("button"));
  });
}

export class Menus {
  /** The length of the text that was not drawn. */
  chars = 0;
  readonly #root: Element;
  readonly #sizes: SubtreeSizes;
  #nodesLeft = MAX_NODES_SEARCHED;

  constructor(root: Element, sizes: SubtreeSizes) {
    this.#root = root;
    this.#sizes = sizes;
  }

  /** Counts the element's text if it is a menu that can be skipped, and says whether it was. */
  skips(box: Box): boolean {
    if (!mayBeMenu(box) || this.#nodesLeft < 0) return false;
    const { plainChars, linkChars, links, nodes } = this.#sizes.of(box.element);
    const chars = plainChars + linkChars;
    const isLinks = plainChars < PAGE_MIN_PLAIN_CHARS && linkChars >= MENU_MIN_LINK_SHARE * chars;
    if (!isLinks || links < MENU_MIN_LINKS) return false;
    if (this.#sizes.of(this.#root).plainChars < PAGE_MIN_PLAIN_CHARS) return false;
    this.#nodesLeft -= nodes + box.depth;
    if (closest(box, box.depth, isContent) || hasOwnPart(box.element)) return false;
    this.chars += chars;
    return true;
  }
}
