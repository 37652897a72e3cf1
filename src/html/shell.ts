// A shell is a page that leaves its content to scripts. It may still draw its own menus and footer.

import { STUB_MAX_CHARS } from "../policy/limits.ts";
import { type Box, isText } from "./blocks/box.ts";
import { isConsentPanel, isContent, isSitePart } from "./landmarks.ts";
import type { ParsedPage } from "./page.ts";
import { textOf } from "./element-text.ts";
import { type Element, walk } from "./parse/element.ts";

/** This much text of the page's own is content. */
const CONTENT_MIN_CHARS = 200;
/** More links than this, outside the menus, are an index, even beside an empty mount point. */
const INDEX_MIN_CHARS = 1500;
/** More running text than this in those parts is content that is marked up wrongly. */
const SITE_TEXT_MAX_CHARS = 2500;

/** The ids of the elements that common frameworks draw an app in. */
const MOUNT_POINT_ID = /^(?:root|app|__next|__nuxt|___gatsby|svelte|main-app|react-root)$/;
const WAITING_NOTICE = /javascript|^(?:loading|please wait)\b/i;

/** Lengths of text. Only `site` counts what stands in menus, headers, footers, consent panels and templates. */
type TextAmounts = { body: number; headings: number; links: number; site: number };
type Area = "content" | "site" | "template" | "unmarked";

/** Vue, Alpine and AngularJS hide a template by these until they have filled it in. */
const isTemplate = ({ element: { attributes } }: Box): boolean =>
  attributes.has("v-cloak") || attributes.has("x-cloak") || attributes.has("ng-cloak");

/** A header inside an article is the article's, so the mark of content wins. */
function areaOf(box: Box | undefined, known: Map<Box, Area>): Area {
  if (!box) return "unmarked";
  let area = known.get(box);
  if (area) return area;
  area = areaOf(box.parent, known);
  if (isTemplate(box)) area = "template";
  if (area !== "template" && isContent(box)) area = "content";
  if (area === "unmarked" && (isSitePart(box) || isConsentPanel(box))) area = "site";
  known.set(box, area);
  return area;
}

/** Undefined as soon as the page proves to have content. */
function measureText({ blocks, chars, ownChars }: ParsedPage): TextAmounts | undefined {
  // A short <noscript> only asks for scripts. A long one holds the page.
  const noticeChars = chars - ownChars < STUB_MAX_CHARS ? chars - ownChars : 0;
  const amounts = { body: -noticeChars, headings: 0, links: 0, site: 0 };
  const areas = new Map<Box, Area>();
  for (const { runs, box, headingLevel } of blocks) {
    const area = areaOf(box, areas);
    const isSite = area === "site" || area === "template";
    for (const { text, link } of runs.filter(isText)) {
      const { length } = text.trim();
      if (isSite) amounts.site += link ? 0 : length;
      else if (link) amounts.links += length;
      else if (headingLevel > 0) amounts.headings += length;
      // The marks between links, such as "|", are no text.
      else if (length > 1) amounts.body += length;
    }
    const hasContent =
      amounts.body + amounts.headings >= CONTENT_MIN_CHARS ||
      amounts.links >= INDEX_MIN_CHARS ||
      amounts.site > SITE_TEXT_MAX_CHARS;
    if (hasContent) return undefined;
  }
  return amounts;
}

const isMountPoint = ({ tag, attributes }: Element): boolean =>
  tag.name === "app-root" || MOUNT_POINT_ID.test(attributes.id);

/** Whether a mount point has next to no text, or `<main>` has none. */
function hasEmptyMountPoint(root: Element): boolean {
  let found = false;
  walk(root, (element) => {
    if (!isMountPoint(element) && !element.is("main")) return !found;
    const { length } = textOf(element, 2 * CONTENT_MIN_CHARS);
    found ||= element.is("main") ? length === 0 : length < CONTENT_MIN_CHARS;
    return false;
  });
  return found;
}

/** Whether there is an empty element that a script can find: a `<div>` with an id, or a custom element. */
function hasPlaceholder(root: Element): boolean {
  let found = false;
  walk(root, (element) => {
    const canBeFound = element.is("div")
      ? element.attributes.id !== ""
      : element.tag.name.includes("-");
    found ||= canBeFound && element.childElements.length === 0 && element.ownText.trim() === "";
    return !found;
  });
  return found;
}

export function isShell(page: ParsedPage): boolean {
  if (!page.head.hasScripts) return page.chars === 0;
  const text = measureText(page);
  if (!text) return false;
  if (hasEmptyMountPoint(page.root)) return true;
  if (text.links >= CONTENT_MIN_CHARS) return false;
  if (text.body <= 0 && (text.headings === 0 || hasPlaceholder(page.root))) return true;
  return page.blocks.some((block) => WAITING_NOTICE.test(block.text));
}
