// Reads an element's attributes into its box: its names, and how it is drawn.

import type { Attributes } from "./attributes.ts";
import type { Box } from "./blocks.ts";
import { isGutter } from "./code.ts";
import { type Declarations, readDeclarations } from "./styles.ts";
import type { Visibility } from "./visibility.ts";

/** The longest class list that still says something. It bounds every search in one. */
export const NAME_MAX_CHARS = 400;

const BLOCK_ROLES = new Set(["row", "listitem", "paragraph", "heading"]);
const CELL_ROLES = new Set(["cell", "gridcell", "columnheader", "rowheader", "tab"]);
/** An icon font's text is the name of a glyph, and MathJax's preview is a copy of its formula. */
const NOT_TEXT = /(?:^|\s)(?:material-(?:icons|symbols)|MathJax_Preview)/;

function applyLayout(box: Box, css: Declarations): void {
  const display = css.get("display") ?? "";
  if (/^(?:block|flex|grid|list-item|table-row)$/.test(display)) box.isBlock = true;
  box.partsChildren = /flex|grid|table-row/.test(display);
  const whiteSpace = css.get("white-space");
  if (whiteSpace) box.keepsLineBreaks = /^pre|break-spaces/.test(whiteSpace);
}

export function describeLooks(box: Box, attributes: Attributes, visibility: Visibility): void {
  box.className = attributes.raw("class").slice(0, NAME_MAX_CHARS);
  box.role = (attributes.raw("role") || attributes.raw("itemprop")).slice(0, NAME_MAX_CHARS);
  box.isAriaHidden = attributes.raw("aria-hidden") === "true";
  if (box.role !== "") {
    box.isBlock ||= BLOCK_ROLES.has(box.role);
    box.standsApart ||= CELL_ROLES.has(box.role);
  }

  const style = attributes.get("style");
  const css = style === "" ? undefined : readDeclarations(style);
  if (css) applyLayout(box, css);
  visibility.apply(box, attributes, css);
  box.isInGutter ||= isGutter(box, attributes);
  if (!box.isBlock && NOT_TEXT.test(box.className)) box.isHidden = true;
}
