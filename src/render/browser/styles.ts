// What the browser computed for an element, as an inline style. The Worker judges that as it does
// any page's, so the rules for panels, tabs and fading text are written once, in html/visibility.

import { type Looks, TINY_PX } from "./looks.ts";

/** The properties that the Worker reads, with the values that need not be told. */
const USUAL_VALUES = {
  opacity: /^1$/,
  filter: /^none$/,
  clip: /^auto$/,
  "clip-path": /^none$/,
  "content-visibility": /^(?:visible|auto)$/,
  "text-indent": /^[\d.]/,
  "text-decoration-line": /^(?:none|underline)$/,
  "animation-name": /^none$/,
};
const USUAL_DISPLAY = /^(?:inline|table-cell|list-item)$/;
const INHERITED = ["visibility", "white-space"];
const OFF_SCREEN = "left:-9999px";
/** No page that scrolls sideways is this wide. */
const FAR_RIGHT_PX = 9000;
const FOLDED = "overflow:hidden;max-height:0";
const CLOSED = new Set(["display:none", "visibility:hidden", "opacity:0", FOLDED]);

/** What only the layout shows: that it is out of sight, scaled away or folded shut. */
function placeOf(element: Element, css: CSSStyleDeclaration): string | undefined {
  if (!(element instanceof HTMLElement) || element.matches("html, body")) return undefined;
  if (!element.checkVisibility()) return undefined;
  const { left, right, bottom, width, height } = element.getBoundingClientRect();
  const isLeftOrAbove = right + scrollX < 0 || bottom + scrollY < 0;
  const isFarRight = left > FAR_RIGHT_PX && css.position !== "static";
  if (isLeftOrAbove || isFarRight) return OFF_SCREEN;
  if (width * height === 0 && element.offsetWidth * element.offsetHeight > 0) return "scale:0";
  const isClipped =
    (height <= TINY_PX && css.overflowY !== "visible") ||
    (width <= TINY_PX && css.overflowX !== "visible");
  return isClipped ? FOLDED : undefined;
}

/** The browser makes a block of each item in a row, and of what is positioned, also within a line. */
function displayOf({ display, position }: CSSStyleDeclaration, parent: Looks | undefined): string {
  const isInLine = parent?.isOneLine || (position === "absolute" && display === "block");
  return isInLine && /^(?:block|flex|grid)$/.test(display) ? `inline-${display}` : display;
}

/** `isClosed` says that it is hidden in one of the ways that a panel is. */
export function styleOf(
  element: Element,
  { css }: Looks,
  parent: Looks | undefined,
): { style: string; isClosed: boolean } {
  const display = displayOf(css, parent);
  // Told, it overrules what the Worker would guess from a class such as `hidden`.
  const goesUntold = USUAL_DISPLAY.test(display) && !element.hasAttribute("class");
  const style = goesUntold ? [] : [`display:${display}`];
  const tell = (name: string): number => style.push(`${name}:${css.getPropertyValue(name)}`);
  for (const [name, usual] of Object.entries(USUAL_VALUES))
    if (!usual.test(css.getPropertyValue(name))) tell(name);
  for (const name of INHERITED)
    if (css.getPropertyValue(name) !== parent?.css.getPropertyValue(name)) tell(name);
  if (css.transitionDuration !== "0s") tell("transition-property");
  if (/^(?:lower|upper)/.test(css.listStyleType)) tell("list-style-type");
  const place = placeOf(element, css);
  if (place) style.push(place);
  return { style: style.join(";"), isClosed: style.some((told) => CLOSED.has(told)) };
}
