// A site's menus are a quarter of a page's elements, and never its main content. Where only that is
// asked for, they are measured and not drawn.

import type { Element } from "../parse/element.ts";
import { type Box, closest, isMain } from "./box.ts";
import { isTab, mayBeTab } from "./tabs.ts";

const MENU_MIN_LINKS = 6;
const MENU_MIN_LINK_SHARE = 0.7;
/** On a page with less text beside its links, they may be what it is for. */
const PAGE_MIN_PLAIN_CHARS = 1500;
/** Headers and menus stand in each other, so the work on all of them is bounded. */
const MAX_NODES_MEASURED = 200_000;

export type Menus = {
  /** The length of the text that was not drawn. */
  chars: number;
  nodesLeft: number;
};

type Measure = { plainChars: number; linkChars: number; links: number; hasOwnPart: boolean };

const isContent = (box: Box): boolean => isMain(box) || box.tag.name === "article";

const mayBeMenu = ({ tag: { name }, role }: Box): boolean =>
  name === "nav" || name === "header" || name === "footer" || role === "navigation";

const OWN_PARTS = new Set(["main", "h1", "time"]);

/** What belongs to this very page: its content, its headline, its date, or the label of a tab. */
const isOwnPart = (element: Element): boolean =>
  OWN_PARTS.has(element.tag.name) || (mayBeTab(element) && isTab(element));

/** A row of these leads to the next page. */
const isPageNumber = (text: string): boolean => text.length <= 3 && Number(text) > 1;

function addUp(menus: Menus, measure: Measure, { children }: Element, isInLink: boolean): void {
  menus.nodesLeft -= children.length;
  for (let at = 0; at < children.length && measure.plainChars < PAGE_MIN_PLAIN_CHARS; at++) {
    const child = children[at]!;
    if (typeof child === "string") {
      const text = child.trim();
      if (isInLink) measure.linkChars += text.length;
      else measure.plainChars += text.length;
      measure.hasOwnPart ||= isInLink && isPageNumber(text);
    } else if (!child.tag.isUnseen && child.namespace === "html") {
      const isLink = child.tag.name === "a" || child.tag.name === "button";
      measure.links += Number(isLink);
      measure.hasOwnPart ||= isOwnPart(child);
      addUp(menus, measure, child, isInLink || isLink);
    }
  }
}

/** It stops as soon as there is a page's worth of text beside the links. */
function measureOf(menus: Menus, element: Element): Measure {
  const measure: Measure = { plainChars: 0, linkChars: 0, links: 0, hasOwnPart: false };
  addUp(menus, measure, element, false);
  return measure;
}

/** Undefined for a page whose menus have to be drawn. */
export function menusOf(root: Element): Menus | undefined {
  const menus: Menus = { chars: 0, nodesLeft: MAX_NODES_MEASURED };
  return measureOf(menus, root).plainChars >= PAGE_MIN_PLAIN_CHARS ? menus : undefined;
}

/** Counts the element's text if it is a menu, and says whether it was. */
export function passesOver(menus: Menus, box: Box): boolean {
  if (!mayBeMenu(box) || (menus.nodesLeft -= box.depth) < 0) return false;
  if (closest(box, box.depth, isContent)) return false;
  const { plainChars, linkChars, links, hasOwnPart } = measureOf(menus, box.element);
  const chars = plainChars + linkChars;
  const isLinks = plainChars < PAGE_MIN_PLAIN_CHARS && linkChars >= MENU_MIN_LINK_SHARE * chars;
  if (hasOwnPart || !isLinks || links < MENU_MIN_LINKS) return false;
  menus.chars += chars;
  return true;
}
