import { type Element, decodeEntities } from "../html/parse/element.ts";

/** How much may still be read. Elements lie inside each other, so empty ones have to count too. */
export type Allowance = { chars: number; nodes: number };

/** An element's text, hidden or not, with a line break around each block. It uses up the allowance. */
export function textWithin(element: Element, left: Allowance): string {
  let text = "";
  for (const child of element.children) {
    if (left.chars <= 0 || left.nodes-- <= 0) break;
    if (typeof child === "string") {
      const piece = child.slice(0, left.chars).replace(/\s+/g, " ");
      left.chars -= Math.min(child.length, left.chars);
      text += decodeEntities(piece);
    } else if (child.tag.isBlock || child.tag.name === "br") {
      text += `\n${textWithin(child, left)}\n`;
    } else if (!child.tag.isUnseen && child.namespace === "html") {
      text += textWithin(child, left);
    }
  }
  return text;
}

/** The start of a small element's text, on one line. */
export const shortTextOf = (element: Element): string =>
  textWithin(element, { chars: 1000, nodes: 50 }).replace(/\s+/g, " ").trim();
