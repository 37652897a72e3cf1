// Whether a style hides text. It makes no difference if it comes from a sheet, a class or an attribute.

import parseColour from "color-parse";
import type { Style } from "./declarations.ts";
import { pixels } from "./lengths.ts";

/**
 * How an element is hidden with all that is in it. "collapsed" takes no room, "out of sight" is moved
 * or clipped away, and "transparent" leaves its room empty.
 */
export type Hiding = "collapsed" | "out of sight" | "transparent";

/** Inherited ways to hide text, which an element inside can undo. They are added up as flags. */
export const BY_VISIBILITY = 1;
export const BY_FONT_SIZE = 2;
export const BY_COLOUR = 4;

const OFF_SCREEN_PX = 900;
/** A carousel moves its row of slides by `translate3d`, and a wide layout can start far to the right. */
const FAR_OFF_SCREEN_PX = 9000;
const TINY_PERCENT = 6;
/** The least opacity or scale at which text can be made out. */
const FAINTEST = 0.05;

const fraction = (value = ""): number => Number.parseFloat(value) / (value.endsWith("%") ? 100 : 1);

function hasNoSize(style: Style): boolean {
  const clips = (name: string): boolean => /hidden|clip|auto|scroll/.test(style.get(name) ?? "");
  const isSet = (name: string): boolean => /^(?!0|none|auto)./.test(style.get(name) ?? "");
  const isZero = (side: string): boolean => {
    if (isSet(`min-${side}`)) return false;
    const canGrow = isSet("flex") || isSet("flex-grow") || isSet("aspect-ratio");
    return pixels(style.get(`max-${side}`)) <= 1 || (!canGrow && pixels(style.get(side)) <= 1);
  };
  if (!clips("overflow-x") && !clips("overflow-y")) return false;
  // A height of zero with padding is the old way to keep an aspect ratio.
  const isPadded = pixels(style.get("padding-bottom")) > 1 || pixels(style.get("padding-top")) > 1;
  return isZero("width") || (isZero("height") && !isPadded);
}

const TRANSFORMS = /(translate|scale)([xy]|3d)?\(([^()]{1,99})\)/g;

function isTransformedAway(kind: string, values: string, farPx = OFF_SCREEN_PX): boolean {
  const parts = values.trim().split(/[\s,]+/, 2);
  if (kind === "translate") return parts.some((part) => pixels(part) <= -farPx);
  return parts.some((part) => Math.abs(fraction(part)) < FAINTEST);
}

/** Without a position, offsets and `clip` do nothing. One that is not set may be in a sheet that is not loaded. */
function isOutOfSight(name: string, value: string, isStatic: boolean): boolean {
  switch (name) {
    case "left":
    case "right":
      return !isStatic && (pixels(value) <= -OFF_SCREEN_PX || pixels(value) >= FAR_OFF_SCREEN_PX);
    case "top":
    case "bottom":
      return !isStatic && pixels(value) <= -OFF_SCREEN_PX;
    case "margin-left":
    case "margin-top":
    case "text-indent":
      return pixels(value) <= -OFF_SCREEN_PX;
    case "transform":
      return value
        .matchAll(TRANSFORMS)
        .some(([, kind, axes, values]) =>
          isTransformedAway(kind!, values!, axes === "3d" ? FAR_OFF_SCREEN_PX : OFF_SCREEN_PX),
        );
    case "translate":
    case "scale":
    case "zoom":
      return isTransformedAway(name, value);
    case "clip":
      return !isStatic && /^rect\(\s?(?:[01](?:px)?[\s,]*){4}\)/.test(value);
    case "clip-path":
      return /^(?:inset\((?:50|100)%|circle\(0(?:px|%)?[\s)]|polygon\([0px%, ]{1,99}\))/.test(
        value,
      );
    default:
      return false;
  }
}

function isTransparent(style: Style): boolean {
  const filtered = /opacity\(([\d.%]{1,9})\)/.exec(style.get("filter") ?? "")?.[1];
  return fraction(style.get("opacity")) < FAINTEST || fraction(filtered) < FAINTEST;
}

export function hidingOf(style: Style): Hiding | undefined {
  const isStatic = style.get("position") === "static";
  for (const [name, value] of style) if (isOutOfSight(name, value, isStatic)) return "out of sight";
  const isRemoved = style.get("display") === "none" || style.get("content-visibility") === "hidden";
  if (isRemoved || hasNoSize(style)) return "collapsed";
  return isTransparent(style) ? "transparent" : undefined;
}

// Each of the next three says whether its property hides text, or undefined if that is inherited.

function hidesByVisibility(style: Style): boolean | undefined {
  const visibility = style.get("visibility");
  if (visibility === "hidden" || visibility === "collapse") return true;
  return visibility === "visible" || visibility === "initial" ? false : undefined;
}

function hidesByFontSize(style: Style): boolean | undefined {
  const size = style.get("font-size");
  if (!size) return undefined;
  if (size.endsWith("%") ? Number.parseFloat(size) <= TINY_PERCENT : pixels(size) <= 1) return true;
  const isAbsolute =
    /p[xtc]|[cm]m|\din|rem|v[wh]|var|calc|clamp|initial|medium|(?:small|large)$/.test(size);
  return isAbsolute ? false : undefined;
}

function hidesByColour(style: Style): boolean | undefined {
  const colour = style.get("-webkit-text-fill-color") ?? style.get("color");
  if (!colour || /inherit|unset|currentcolor/.test(colour)) return undefined;
  // The background then shows through the letters.
  if (style.get("background-clip") === "text" || colour.includes("var(")) return false;
  const { space, values, alpha } = parseColour(colour);
  if (!space) return false;
  const hasPicture = (style.get("background-image") ?? "none") !== "none";
  const behind = parseColour(hasPicture ? "" : (style.get("background-color") ?? ""));
  const isSame =
    behind.space === space && behind.alpha === 1 && behind.values.join() === values.join();
  return isSame || alpha < FAINTEST;
}

function withFlag(flags: number, flag: number, isOn: boolean | undefined): number {
  if (isOn === undefined) return flags;
  return isOn ? flags | flag : flags & ~flag;
}

/** The flags that hide an element's text, given those that it inherits. Only its own property lifts each. */
export function textHiddenBy(style: Style, inherited: number): number {
  let flags = withFlag(inherited, BY_VISIBILITY, hidesByVisibility(style));
  flags = withFlag(flags, BY_FONT_SIZE, hidesByFontSize(style));
  return withFlag(flags, BY_COLOUR, hidesByColour(style));
}

export const hides = (style: Style): boolean =>
  hidingOf(style) !== undefined || textHiddenBy(style, 0) !== 0;

/** Whether part of an element's style could hide it, if another part clips what overflows. */
export function mayHide(part: Style): boolean {
  const hasSize = ["width", "height", "max-width", "max-height"].some((name) => part.has(name));
  return hides(hasSize ? new Map(part).set("overflow-x", "hidden") : part);
}
