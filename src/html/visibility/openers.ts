// Panels that nothing names as such, known by what stands beside them.

import { textOf } from "../element-text.ts";
import { type Element, walk } from "../parse/element.ts";

/** With more neighbours than this, no one of them is the opener. */
const MAX_SIBLINGS = 8;
const HEADER_MAX_CHARS = 300;
const MORE =
  /\b(?:more|mehr|weiterlesen|meer|plus|más|mais|altro|więcej|mer)(?!\p{L})|далее|ещё|更多|展开|もっと/iu;
const MORE_MAX_CHARS = 30;
const CONTROLS = new Set(["button", "svg", "i", "label"]);

function drawnChildren(element: Element | undefined): Element[] {
  if (!element || element.children.length > 4 * MAX_SIBLINGS) return [];
  return element.childElements.filter(({ tag }) => !tag.isUnseen);
}

/** A "Read more" that leads to no other page. */
function isMoreButton(element: Element): boolean {
  const { tag, attributes } = element;
  const isControl =
    tag.name === "button" ||
    tag.name === "label" ||
    attributes.role === "button" ||
    (tag.name === "a" && /^(?:$|#|javascript:)/.test(attributes.get("href")));
  const text = isControl ? textOf(element, 10 * MORE_MAX_CHARS) : "";
  return text.length <= MORE_MAX_CHARS && MORE.test(text);
}

/** A short line with a button or an arrow in it. */
function isHeader(element: Element): boolean {
  const { length } = textOf(element, 10 * HEADER_MAX_CHARS);
  let hasControl = CONTROLS.has(element.tag.name);
  if (length === 0 || length > HEADER_MAX_CHARS) return false;
  walk(element, ({ tag, attributes }) => {
    hasControl ||= CONTROLS.has(tag.name) || attributes.has("aria-expanded");
    return !hasControl;
  });
  return hasControl || element.attributes.has("aria-expanded");
}

/** Whether the item is one of a row that are alike, as the questions of a FAQ are. */
function isRepeated(item: Element): boolean {
  const isAlike = (other: Element): boolean =>
    other !== item && other.tag.name === item.tag.name && other.className === item.className;
  const first = item.parent?.children.slice(0, MAX_SIBLINGS) ?? [];
  return first.some((node) => typeof node !== "string" && isAlike(node));
}

export function hasOpenerBeside(element: Element): boolean {
  const { parent } = element;
  const siblings = drawnChildren(parent);
  if (!parent || siblings.length === 0) return false;
  const [header, panel] = siblings;
  if (siblings.length === 2 && panel === element && isRepeated(parent) && isHeader(header!))
    return true;
  const next = siblings[siblings.indexOf(element) + 1];
  const uncles = next ? [] : drawnChildren(parent.parent);
  const after = next ?? uncles[uncles.indexOf(parent) + 1];
  return after !== undefined && isMoreButton(after);
}
