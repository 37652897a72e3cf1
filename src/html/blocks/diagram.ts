// An SVG picture draws text only in its labels, and in the HTML that it makes room for.

import type { Node } from "../parse/element.ts";
import type { Box } from "./box.ts";

/** White space and comments can stand before it. */
const FIRST_CHILD_REACH = 4;
const LABELS = new Set(["text", "tspan", "textpath", "foreignobject"]);
const GROUPS = new Set(["svg", "g", "a", "switch"]);

export function isDrawnInPicture(node: Node, { element: parent, parent: outer }: Box): boolean {
  if (typeof node === "string") {
    const { name } = parent.tag.name === "a" && outer ? outer.tag : parent.tag;
    return LABELS.has(name);
  }
  const { tag, attributes } = node;
  if (!LABELS.has(tag.name) && !GROUPS.has(tag.name)) return false;
  // The others in a switch are fallbacks.
  if (
    parent.tag.name === "switch" &&
    parent.children.slice(0, FIRST_CHILD_REACH).find((child) => typeof child !== "string") !== node
  )
    return false;
  return (
    attributes.get("display") !== "none" &&
    attributes.get("visibility") !== "hidden" &&
    !["opacity", "font-size", "fill-opacity"].some((name) => attributes.get(name) === "0")
  );
}
