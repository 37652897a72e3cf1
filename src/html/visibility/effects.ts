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
  if (!/hidden|clip/.test(css.get("overflow") ?? css.get("overflow-y") ?? "")) return false;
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

function isOutOfSight(css: Declarations): boolean {
  const offsets = [
    "left",
    "top",
    "right",
    "bottom",
    "text-indent",
    "margin",
    "margin-left",
    "margin-top",
    "translate",
  ];
  const transform = css.get("transform") ?? "";
  const shift = /translate[xy]?\((-[\d.]{1,9}(?:px|v[wh]|r?em))/.exec(transform)?.[1];
  const scale =
    css.get("scale") ?? css.get("zoom") ?? /scale[xy]?\(([\d.]{1,9})/.exec(transform)?.[1];
  return (
    [...offsets.map((name) => css.get(name)), shift].some(
      (length) => pixels(length) <= -OFF_SCREEN_PX,
    ) ||
    /^9{4,6}px/.test(css.get("left") ?? css.get("right") ?? "") ||
    /^rect\((?:[01](?:px)?[\s,]*){4}\)/.test(css.get("clip") ?? "") ||
    /^(?:inset\((?:50|100)%|circle\(0(?:px|%)?[\s)]|polygon\([0px%, ]{1,99}\))/.test(
      css.get("clip-path") ?? "",
    ) ||
    Number(scale) < FAINTEST
  );
}

export function isTransparent(css: Declarations): boolean {
  const opacity =
    css.get("opacity") ?? /opacity\(([\d.%]{1,9})\)/.exec(css.get("filter") ?? "")?.[1];
  return Number.parseFloat(opacity ?? "") / (opacity?.endsWith("%") ? 100 : 1) < FAINTEST;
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

/** The veils on an element, from those that it inherits. Each is lifted only by its own property. */
export function veilsWith(css: Declarations, inherited: number): number {
  let veils = inherited;
  const set = (veil: number, isOn: boolean): void =>
    void (veils = isOn ? veils | veil : veils & ~veil);
  const colour = css.get("-webkit-text-fill-color") ?? css.get("color");
  const visibility = css.get("visibility") ?? "";
  const size = css.get("font-size") ?? /^0\S*/.exec(css.get("font") ?? "")?.[0] ?? "";
  if (colour && !/inherit|initial|unset|currentcolor/.test(colour))
    set(CLEAR, isColourUnseen(css, colour));
  if (/hidden|collapse|visible/.test(visibility)) set(INVISIBLE, visibility !== "visible");
  const isTiny = pixels(size) <= (size.endsWith("%") ? TINY_PERCENT * PX_PER_UNIT.get("%")! : 1);
  if (isTiny || /px|pt|rem|var|calc|clamp|small|medium|large/.test(size)) set(TINY, isTiny);
  return veils;
}

/** Closed takes no room, away is moved or clipped out of sight, and faded leaves its room empty. */
export type Hiding = "closed" | "away" | "faded";

export function hidingBy(css: Declarations): Hiding | undefined {
  if (isOutOfSight(css)) return "away";
  if (isCollapsed(css)) return "closed";
  return isTransparent(css) || veilsWith(css, 0) & INVISIBLE ? "faded" : undefined;
}

export function isStruck(css: Declarations): boolean {
  return /line-through/.test(css.get("text-decoration-line") ?? css.get("text-decoration") ?? "");
}
