// How an element is drawn, as far as that depends on the elements around it.

export const TINY_PX = 1;
/** The least opacity at which text can be made out. */
const FAINTEST = 0.05;
const CANVAS = "rgb(255, 255, 255)";
/** A row that is no higher than so many times its font size holds one line, with its padding. */
const LINE_MAX_HEIGHT = 3.5;
/** A margin this wide reads as a space. */
const GAP_PX = 3;

export type Looks = {
  css: CSSStyleDeclaration;
  /** The colour behind its text, if that is certain. */
  background: string | undefined;
  /** Whether it is, or lies in, a row whose parts are read as one line. */
  isOneLine: boolean;
  /** Whether transparent letters show a gradient behind them. */
  hasPaintedText: boolean;
};

function alphaOf(colour: string): number {
  return Number(/(?:^rgba\(.{1,20},|\/) ([\d.]{1,20})\)$/.exec(colour)?.[1] ?? 1);
}

function backgroundOf(css: CSSStyleDeclaration, behind: string | undefined): string | undefined {
  if (css.backgroundImage !== "none") return undefined;
  const alpha = alphaOf(css.backgroundColor);
  if (alpha === 1) return css.backgroundColor;
  // A positioned element may lie over a picture, or have one under its text.
  return alpha === 0 && css.position === "static" ? behind : undefined;
}

function isLowRow(element: Element, css: CSSStyleDeclaration): boolean {
  const isFlexRow = css.display.endsWith("flex") && css.flexDirection === "row";
  if (!isFlexRow && element.role !== "row") return false;
  const { height } = element.getBoundingClientRect();
  return height > TINY_PX && height <= LINE_MAX_HEIGHT * Number.parseFloat(css.fontSize);
}

export function looksOf(element: Element, parent: Looks | undefined): Looks {
  const css = getComputedStyle(element);
  const canvas = css.colorScheme.includes("dark") ? undefined : CANVAS;
  // What is closed, or scrolls, may hold any number of lines.
  const staysInLine = parent?.isOneLine && element.scrollHeight <= element.clientHeight + GAP_PX;
  return {
    css,
    background: backgroundOf(css, parent ? parent.background : canvas),
    isOneLine: (staysInLine && css.display !== "none") || isLowRow(element, css),
    hasPaintedText: parent?.hasPaintedText || css.backgroundClip === "text",
  };
}

/** Whether the element's own text is too small to read, or has no colour to stand out by. */
export function hidesText(element: Element, { css, background, hasPaintedText }: Looks): boolean {
  if (Number.parseFloat(css.fontSize) <= TINY_PX) return true;
  const hasOutline = css.textShadow !== "none" || css.webkitTextStrokeWidth !== "0px";
  if (hasOutline || hasPaintedText || element instanceof SVGElement) return false;
  const colour = css.webkitTextFillColor;
  return colour === background || alphaOf(colour) < FAINTEST;
}

/** Whether room parts it from the words before and after it, though the markup has no space there. */
export function standsApart({ css }: Looks): boolean {
  const margins = [css.marginLeft, css.marginRight].map(Number.parseFloat);
  return css.display.startsWith("inline") && Math.max(...margins) >= GAP_PX;
}
