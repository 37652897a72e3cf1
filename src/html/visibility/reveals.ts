// Hidden text that a visitor still gets to see: by opening it, or because a script shows it.

import { textOf } from "../element-text.ts";
import { type Element, walk } from "../parse/element.ts";
import type { Style } from "../styles/declarations.ts";
import type { Hiding } from "../styles/hiding.ts";
import type { SubtreeSizes } from "../subtree-sizes.ts";
import { hasOpenerBeside } from "./openers.ts";

const PANEL_NAME =
  /accordion|collaps|tab-?(?:pane|content|item)|tabs?__|faq|toggle|expand|spoiler|(?:read|show)-?more|disclosure/i;
const DIALOG_NAME = /(?:^|[\s_-])(?:modal|popup|dialog|lightbox)(?:\s|$)/i;
const FADE_NAME = /anim|fade|reveal|scroll|appear|lazy|slide|\bwow\b|elementor-invisible/i;
const OPENER_ATTRIBUTES = ["aria-controls", "data-target", "data-bs-target"];
const TOGGLE_ATTRIBUTES = ["data-toggle", "data-bs-toggle", "aria-expanded"];
/** Scripts fade these in as the visitor scrolls, or once a picture has loaded. */
const ANIMATION_ATTRIBUTES = [
  "data-w-id",
  "data-aos",
  "data-framer-appear-id",
  "data-sal",
  "data-src",
  "data-lazy-src",
];
const MAX_OPENED_IDS = 10_000;

/** A wrapper holds paragraphs, where a planted instruction is a sentence or two. */
const WRAPPER_MIN_CHARS = 300;
const WRAPPER_MIN_BLOCKS = 3;
/** Its share of the page's text. Without a script, only a page that would be all but empty has one. */
const WRAPPER_SHARE = { withScripts: 0.5, without: 0.9 };
/** A transparent wrapper would leave a visible gap if it stayed hidden, so a smaller share counts for it. */
const FADED_WRAPPER_SHARE = 0.2;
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
  if (attributes.has("popover")) return true;
  return tag.isBlock && attributes.get("aria-hidden") === "true" && isDialog(element);
}

function isAnimated(style: Style): boolean {
  const isSet = (name: string): boolean => (style.get(name) ?? "none") !== "none";
  const transition = style.get("transition-property") ?? "";
  return (
    /^[\d.]|all|opacity|visibility|transform|var\(/.test(transition) ||
    ["transform", "animation-name", "will-change"].some(isSet)
  );
}

function fadesIn(element: Element, style: Style): boolean {
  const { attributes, tag } = element;
  // A custom element is kept from view until its script has defined it.
  if (tag.name.includes("-") || isAnimated(style)) return true;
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

function isToggleLink({ tag, attributes }: Element): boolean {
  if (tag.name !== "a") return false;
  return attributes.role === "tab" || TOGGLE_ATTRIBUTES.some((name) => attributes.has(name));
}

/** The ids of the elements that some control opens. */
function findOpenedIds(root: Element): Set<string> {
  const ids = new Set<string>();
  walk(root, (element) => {
    const { attributes } = element;
    if (ids.size >= MAX_OPENED_IDS) return;
    if (isToggleLink(element)) ids.add(attributes.get("href").slice(1));
    for (const name of OPENER_ATTRIBUTES) {
      const opened = attributes.get(name);
      if (opened) for (const id of opened.split(" ", 20)) ids.add(id.replace("#", ""));
    }
  });
  return ids;
}

export class Reveals {
  readonly #root: Element;
  readonly #sizes: SubtreeSizes;
  readonly #hasScripts: boolean;
  #openedIds: Set<string> | undefined;

  constructor(root: Element, sizes: SubtreeSizes, hasScripts: boolean) {
    this.#root = root;
    this.#sizes = sizes;
    this.#hasScripts = hasScripts;
  }

  /** Whether the element's markup says that a visitor or a script undoes its hiding. */
  shows(element: Element, hiding: Hiding, style: Style): boolean {
    if (hiding === "out of sight")
      return standsInForPicture(element) || this.#isClippedPanel(element);
    const isMoving =
      hiding === "transparent"
        ? fadesIn(element, style)
        : style.get("transition-property")?.includes("height");
    return isMoving || this.#isPanel(element) || this.#isWrapper(element, hiding);
  }

  /** A closed panel may be clipped away like a label for screen readers, but it holds far more. */
  #isClippedPanel(element: Element): boolean {
    if (!element.is("div") || !PANEL_NAME.test(element.className)) return false;
    return this.#sizes.of(element).plainChars >= WRAPPER_MIN_CHARS;
  }

  #isPanel(element: Element): boolean {
    const { attributes, tag } = element;
    const { id, role } = attributes;
    if (role === "tabpanel" || attributes.get("hidden") === "until-found") return true;
    if (role === "region" && attributes.has("aria-labelledby")) return true;
    if (attributes.has("x-show") || PANEL_NAME.test(element.className)) return true;
    // A panel often has no name of its own, inside an item that has one.
    const isContainer = tag.name === "div" || tag.name === "dd";
    if (isContainer && PANEL_NAME.test(element.parent?.className ?? "")) return true;
    if (hasOpenerBeside(element)) return true;
    return id !== "" && (this.#openedIds ??= findOpenedIds(this.#root)).has(id);
  }

  /** Whether it holds most of the page, which no site hides for good. Menus can outweigh an article, so links do not count. */
  #isWrapper(element: Element, hiding: Hiding): boolean {
    const { plainChars, blocks } = this.#sizes.of(element);
    if (plainChars < WRAPPER_MIN_CHARS || blocks < WRAPPER_MIN_BLOCKS) return false;
    const share = plainChars / this.#sizes.of(this.#root).plainChars;
    if (!this.#hasScripts) return share > WRAPPER_SHARE.without;
    const keepsItsPlace = hiding === "transparent" || element.is("main");
    return share > (keepsItsPlace ? FADED_WRAPPER_SHARE : WRAPPER_SHARE.withScripts);
  }
}
