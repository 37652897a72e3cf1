// What a style does to text that it does not hide.

import type { Style } from "./declarations.ts";

export const isStruck = (style: Style): boolean =>
  style.get("text-decoration-line")?.includes("line-through") ?? false;

/** Undefined where that is inherited. */
export function keepsLineBreaks(style: Style): boolean | undefined {
  const whiteSpace = style.get("white-space");
  return !whiteSpace || whiteSpace === "inherit" ? undefined : /^pre|break-spaces/.test(whiteSpace);
}

/** Whether it strikes text, keeps its line breaks, or letters a list. */
export function marksText(style: Style): boolean {
  const hasLetters = /lower-|upper-/.test(style.get("list-style-type") ?? "");
  return isStruck(style) || keepsLineBreaks(style) === true || hasLetters;
}
