// The text of an element in the tree, whether a style hides it or not. Blocks hold what is visible.

import { type Element, isElement } from "./parse/element.ts";

/** How much may still be read. Elements lie inside each other, so empty ones have to count too. */
export type TextBudget = { chars: number; nodes: number };

/** An element's text, with a line break around each block. It uses up the budget. */
export function textWithin(element: Element, left: TextBudget): string {
  let text = "";
  for (const child of element.children) {
    if (left.chars <= 0 || left.nodes-- <= 0) break;
    if (!isElement(child)) {
      const piece = child.trim() === "" ? " " : child.slice(0, left.chars);
      left.chars -= piece.length;
      text += piece.replace(/\s+/g, " ");
    } else if (child.tag.isBlock || child.tag.name === "br") {
      text += `\n${textWithin(child, left)}\n`;
    } else if (!child.tag.isUnseen && child.namespace === "html") {
      text += textWithin(child, left);
    }
  }
  return text;
}

/** The start of an element's text, on one trimmed line. */
export function textOf(element: Element, maxChars: number, maxNodes = maxChars): string {
  return textWithin(element, { chars: maxChars, nodes: maxNodes }).replace(/\s+/g, " ").trim();
}
