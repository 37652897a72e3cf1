// Hidden text that a visitor still gets to see: by opening it, or because a script shows it.

import { textOf } from "../element-text.ts";
import { type Element, walk } from "../parse/element.ts";
import type { Declarations } from "./declarations.ts";
import { type Hiding, isAnimated } from "./effects.ts";
import { hasOpenerBeside } from "./openers.ts";

const PANEL_NAME =
  /accordion|collaps|tab-?(?:pane|content|item)|tabs?__|faq|toggle|expand|spoiler|(?:read|show)-?more|disclosure/i;
const DIALOG_NAME = /(?:^|[\s_-])(?:modal|popup|dialog|lightbox)(?:\s|$)/i;
const FADE_NAME = /anim|fade|reveal|scroll|appear|lazy|slide|\bwow\b|elementor-invisible/i;
const OPENER_ATTRIBUTES = ["aria-controls", "data-target", "data-bs-target"];
const TOGGLE_ATTRIBUTES = ["data-toggle", "data-bs-toggle", "aria-expanded"];
/** Scripts fade these in as the visitor scrolls. */
const ANIMATION_ATTRIBUTES = ["data-w-id", "data-aos", "data-framer-appear-id", "data-sal"];
const MAX_OPENED_IDS = 10_000;

/** A wrapper holds paragraphs, where a planted instruction is a sentence or two. */
const WRAPPER_MIN_CHARS = 300;
const WRAPPER_MIN_BLOCKS = 3;
/** Its share of the page's text. Without a script, only a page that would be all but empty has one. */
const WRAPPER_SHARE = { withScripts: 0.5, without: 0.9 };
/** One that keeps its room would leave a hole in the page, so less will do. */
const FADED_WRAPPER_SHARE = 0.2;
const NOT_PROSE = new Set(["a", "select", "svg"]);
const WEIGHED_MAX_NODES = 3000;
const STAND_IN_MAX_CHARS = 80;

/** A dialog lies over the page and is no part of it, even where a link opens it. */
export function isDialog(element: Element): boolean {
  const { attributes } = element;
  if (element.is("dialog") || attributes.has("popover") || attributes.has("aria-modal"))
    return true;
  return attributes.role.endsWith("dialog") || DIALOG_NAME.test(element.className);
}

export function isClosedDialog(element: Element): boolean {
  const { tag, attributes } = element;
  if (tag.name === "dialog") return !attributes.has("open");
  if (attributes.count === 0) return false;
  if (attributes.has("popover")) return true;
  return tag.isBlock && attributes.get("aria-hidden") === "true" && isDialog(element);
}

function fadesIn(element: Element): boolean {
  const { attributes, tag } = element;
  // A custom element is kept from view until its script has defined it.
  if (tag.name.includes("-")) return true;
  return (
    ANIMATION_ATTRIBUTES.some((name) => attributes.has(name)) || FADE_NAME.test(element.className)
  );
}

/** Text for screen readers that says what an icon or a styled price beside it shows. */
function standsInForPicture(element: Element): boolean {
  const { parent } = element;
  if (!parent || parent.children.length > 8) return false;
  const isDrawn = (other: Element): boolean =>
    other !== element && other.attributes.get("aria-hidden") === "true";
  const text = textOf(element, STAND_IN_MAX_CHARS + 1);
  if (text.length > STAND_IN_MAX_CHARS) return false;
  const cell = [parent, parent.parent].find((around) => around?.is("td"));
  const isAllOfCell = cell && textOf(cell, 2 * STAND_IN_MAX_CHARS) === text;
  return isAllOfCell || (/\d/.test(text) && parent.childElements.some(isDrawn));
}

/** Spares weighing the whole page for a menu or a badge. It stops early, at a yes. */
function mayBeLarge(element: Element): boolean {
  let chars = 0;
  let nodes = 0;
  const isLarge = (): boolean => chars >= WRAPPER_MIN_CHARS || nodes > WEIGHED_MAX_NODES;
  walk({ children: [element] }, ({ tag, children }) => {
    if (isLarge() || tag.isUnseen || NOT_PROSE.has(tag.name)) return false;
    nodes += children.length;
    for (const child of children) if (typeof child === "string") chars += child.trim().length;
    return true;
  });
  return isLarge();
}

/** A closed panel may be clipped away like a label for screen readers, but it holds far more. */
const isClippedPanel = (element: Element): boolean =>
  element.is("div") && PANEL_NAME.test(element.className) && mayBeLarge(element);

/** The text so far, and how much of it stands in each large container. */
type Weighing = { chars: number; blocks: number; sizes: Map<Element, number> };

/** Menus can outweigh an article, so links do not count. */
function weigh(weighing: Weighing, element: Element): Weighing {
  const { chars, blocks } = weighing;
  const { children } = element;
  for (let at = 0; at < children.length; at++) {
    const child = children[at]!;
    if (typeof child === "string") {
      weighing.chars += child.trim().length;
    } else if (!child.tag.isUnseen && !NOT_PROSE.has(child.tag.name)) {
      if (child.tag.isBlock || child.tag.name === "br") weighing.blocks++;
      weigh(weighing, child);
    }
  }
  const size = weighing.chars - chars;
  if (size >= WRAPPER_MIN_CHARS && weighing.blocks - blocks >= WRAPPER_MIN_BLOCKS)
    weighing.sizes.set(element, size);
  return weighing;
}

export type Reveals = {
  root: Element;
  hasScripts: boolean;
  openedIds: Set<string> | undefined;
  weighing: Weighing | undefined;
};

export function newReveals(root: Element, hasScripts: boolean): Reveals {
  return { root, hasScripts, openedIds: undefined, weighing: undefined };
}

export function getsShown(
  reveals: Reveals,
  element: Element,
  hiding: Hiding,
  css: Declarations,
): boolean {
  if (hiding === "away") return standsInForPicture(element) || isClippedPanel(element);
  const transition = css.get("transition") ?? css.get("transition-property") ?? "";
  const isMoving =
    hiding === "faded" ? isAnimated(css) || fadesIn(element) : transition.includes("height");
  return isMoving || isPanel(reveals, element) || isWrapper(reveals, element, hiding);
}

function isPanel(reveals: Reveals, element: Element): boolean {
  const { attributes, tag } = element;
  const { id, role } = attributes;
  if (role === "tabpanel" || attributes.get("hidden") === "until-found") return true;
  if (role === "region" && attributes.has("aria-labelledby")) return true;
  if (attributes.has("x-show") || PANEL_NAME.test(element.className)) return true;
  // A panel often has no name of its own, inside an item that has one.
  const isContainer = tag.name === "div" || tag.name === "dd";
  if (isContainer && PANEL_NAME.test(element.parent?.className ?? "")) return true;
  if (hasOpenerBeside(element)) return true;
  return id !== "" && (reveals.openedIds ??= findOpenedIds(reveals)).has(id);
}

/** Whether it holds most of the page, which no site hides for good. */
function isWrapper(reveals: Reveals, element: Element, hiding: Hiding): boolean {
  if (!reveals.weighing && !mayBeLarge(element)) return false;
  reveals.weighing ??= weigh({ chars: 0, blocks: 0, sizes: new Map() }, reveals.root);
  const { sizes, chars } = reveals.weighing;
  const share = (sizes.get(element) ?? 0) / (chars || 1);
  if (!reveals.hasScripts) return share > WRAPPER_SHARE.without;
  const keepsItsPlace = hiding === "faded" || element.is("main");
  return share > (keepsItsPlace ? FADED_WRAPPER_SHARE : WRAPPER_SHARE.withScripts);
}

function isToggleLink({ tag, attributes }: Element): boolean {
  if (tag.name !== "a") return false;
  return attributes.role === "tab" || TOGGLE_ATTRIBUTES.some((name) => attributes.has(name));
}

function findOpenedIds({ root }: Reveals): Set<string> {
  const ids = new Set<string>();
  walk(root, (element) => {
    const { attributes } = element;
    if (attributes.count === 0 || ids.size >= MAX_OPENED_IDS) return;
    if (isToggleLink(element)) ids.add(attributes.get("href").slice(1));
    for (const name of OPENER_ATTRIBUTES) {
      const opened = attributes.get(name);
      if (opened) for (const id of opened.split(" ", 20)) ids.add(id.replace("#", ""));
    }
  });
  return ids;
}
