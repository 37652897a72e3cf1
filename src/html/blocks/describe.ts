// Reads an element's attributes and styles into its box: its names, and how it is drawn.

import { STRUCK } from "../../document/model.ts";
import type { Attributes } from "../parse/attributes.ts";
import type { Declarations } from "../visibility/declarations.ts";
import { isStruck } from "../visibility/effects.ts";
import type { Box } from "./box.ts";

/** The longest name that still says something about what an element is for. */
const NAME_MAX_CHARS = 400;

const BLOCK_ROLES = new Set(["row", "listitem", "paragraph", "heading"]);
const CELL_ROLES = new Set(["cell", "gridcell", "columnheader", "rowheader", "tab"]);

function applyStyle(box: Box, css: Declarations): void {
  const display = css.get("display") ?? "";
  if (/^(?:block|flex|grid|list-item|table-row)$/.test(display)) box.isBlock = true;
  box.partsChildren = /flex|grid|table-row/.test(display);
  const whiteSpace = css.get("white-space");
  if (whiteSpace) box.keepsLineBreaks = /^pre|break-spaces/.test(whiteSpace);
  box.listStyle = css.get("list-style-type") ?? css.get("list-style") ?? "";
  box.style |= isStruck(css) ? STRUCK : 0;
}

function applyRole(box: Box, attributes: Attributes): void {
  box.role = (attributes.role || attributes.get("itemprop")).slice(0, NAME_MAX_CHARS);
  if (box.role === "") return;
  box.isBlock ||= BLOCK_ROLES.has(box.role);
  box.standsApart ||= CELL_ROLES.has(box.role);
}

export function describeLooks(box: Box, css: Declarations | undefined): void {
  const { attributes } = box.element;
  if (attributes.id !== "") box.id = attributes.id.slice(0, NAME_MAX_CHARS);
  box.className = box.element.className.slice(0, NAME_MAX_CHARS);
  if (attributes.count > 0) applyRole(box, attributes);
  if (css) applyStyle(box, css);
}
