// What CSS declarations do to an element's text.

import parseColour from "color-parse";
import type { Declarations } from "./declarations.ts";

/** Ways to hide text that an element inside can undo: by visibility, font size and colour. */
export const INVISIBLE = 1;
export const TINY = 2;
export const CLEAR = 4;

const OFF_SCREEN_PX = 900;
const TINY_PERCENT = 6;
/** The least opacity at which text can be made out. */
const FAINTEST = 0.05;
const PX_PER_UNIT = new Map([
  ["em", 16],
  ["rem", 16],
  ["vw", 10],
  ["vh", 10],
  ["%", 2],
]);

/** A rough length in pixels, or NaN, which fails every comparison. */
function pixels(value: string | undefined): number {
  if (value === undefined) return NaN;
  const [, number, unit = ""] = /^([+-]?[\d.]+)([a-z%]*)/.exec(value) ?? [];
  return Number(number) * (PX_PER_UNIT.get(unit) ?? 1);
}

function isCollapsed(css: Declarations): boolean {
  if (css.get("display") === "none" || css.get("content-visibility") === "hidden") return true;
  const overflow = css.get("overflow") ?? css.get("overflow-y");
  if (!overflow || !/hidden|clip/.test(overflow)) return false;
  // A height of zero with padding is the old way to keep an aspect ratio.
  if (pixels(css.get("padding-bottom")) > 1 || pixels(css.get("padding-top")) > 1) return false;
  const canGrow = ["flex", "flex-grow", "min-width", "min-height", "aspect-ratio"].some((name) =>
    /^(?!0|none|auto)./.test(css.get(name) ?? ""),
  );
  const sizes = canGrow
    ? ["max-height", "max-width"]
    : ["height", "max-height", "width", "max-width"];
  return sizes.some((name) => pixels(css.get(name)) <= 1);
}

const OFFSETS = /^(?:left|top|right|bottom|text-indent|margin(?:-left|-top)?|translate)$/;

function movesOutOfSight(value: string, name: string): boolean {
  switch (name) {
    case "transform":
      return (
        pixels(/translate[xy]?\((-[\d.]{1,9}(?:px|v[wh]|r?em))/.exec(value)?.[1]) <=
          -OFF_SCREEN_PX || Number(/scale[xy]?\(([\d.]{1,9})/.exec(value)?.[1]) < FAINTEST
      );
    case "scale":
    case "zoom":
      return Number(value) < FAINTEST;
    case "clip":
      return /^rect\((?:[01](?:px)?[\s,]*){4}\)/.test(value);
    case "clip-path":
      return /^(?:inset\((?:50|100)%|circle\(0(?:px|%)?[\s)]|polygon\([0px%, ]{1,99}\))/.test(
        value,
      );
    default:
      if (value.startsWith("-")) return OFFSETS.test(name) && pixels(value) <= -OFF_SCREEN_PX;
      return (name === "left" || name === "right") && /^9{4,6}px/.test(value);
  }
}

function isOutOfSight(css: Declarations): boolean {
  for (const name of css.keys()) if (movesOutOfSight(css.get(name)!, name)) return true;
  return false;
}

export function isTransparent(css: Declarations): boolean {
  const filter = css.get("filter");
  const opacity = css.get("opacity") ?? (filter && /opacity\(([\d.%]{1,9})\)/.exec(filter)?.[1]);
  if (!opacity) return false;
  return Number.parseFloat(opacity) / (opacity.endsWith("%") ? 100 : 1) < FAINTEST;
}

export function isAnimated(css: Declarations): boolean {
  const moves = (name: string): boolean => (css.get(name) ?? "none") !== "none";
  const transition = css.get("transition-property") ?? css.get("transition") ?? "";
  return (
    /^[\d.]|all|opacity|visibility|transform|var\(/.test(transition) ||
    ["transform", "animation", "animation-name", "will-change"].some(moves)
  );
}

export function backgroundOf(css: Declarations): string | undefined {
  return css.get("background-color") ?? css.get("background");
}

function isColourUnseen(css: Declarations, written: string): boolean {
  if (css.has("background-clip") || css.has("-webkit-background-clip")) return false;
  const { space, values, alpha } = parseColour(written);
  if (!space || written.includes("var(")) return false;
  const behind = parseColour(backgroundOf(css) ?? "");
  const isSame =
    behind.space === space && behind.alpha === 1 && behind.values.join() === values.join();
  return isSame || alpha < FAINTEST;
}

const isInvisible = (visibility: string | undefined): boolean =>
  visibility === "hidden" || visibility === "collapse";

const withVeil = (veils: number, veil: number, isOn: boolean): number =>
  isOn ? veils | veil : veils & ~veil;

function withFontSize(veils: number, size: string): number {
  const isTiny = pixels(size) <= (size.endsWith("%") ? TINY_PERCENT * PX_PER_UNIT.get("%")! : 1);
  const isAbsolute = /px|pt|rem|var|calc|clamp|small|medium|large/.test(size);
  return isTiny || isAbsolute ? withVeil(veils, TINY, isTiny) : veils;
}

/** The veils on an element, from those that it inherits. Each is lifted only by its own property. */
export function veilsWith(css: Declarations, inherited: number): number {
  let veils = inherited;
  const colour = css.get("-webkit-text-fill-color") ?? css.get("color");
  if (colour && !/inherit|initial|unset|currentcolor/.test(colour))
    veils = withVeil(veils, CLEAR, isColourUnseen(css, colour));
  const visibility = css.get("visibility");
  if (visibility === "visible" || isInvisible(visibility))
    veils = withVeil(veils, INVISIBLE, visibility !== "visible");
  const font = css.get("font");
  const size = css.get("font-size") ?? (font && /^0\S*/.exec(font)?.[0]);
  return size ? withFontSize(veils, size) : veils;
}

/** Closed takes no room, away is moved or clipped out of sight, and faded leaves its room empty. */
export type Hiding = "closed" | "away" | "faded";

export function hidingBy(css: Declarations): Hiding | undefined {
  if (isOutOfSight(css)) return "away";
  if (isCollapsed(css)) return "closed";
  return isTransparent(css) || isInvisible(css.get("visibility")) ? "faded" : undefined;
}

export function isStruck(css: Declarations): boolean {
  return /line-through/.test(css.get("text-decoration-line") ?? css.get("text-decoration") ?? "");
}
