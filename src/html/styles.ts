// What an inline style does to an element's text.

import { CLEAR, INVISIBLE, TINY } from "./blocks.ts";

export type Declarations = Map<string, string>;

/** Spares most style attributes from being taken apart. */
const MAY_MATTER =
  /display|hidden|visib|opacity|font|:\s*-\d|clip|color|scale|translate|white-space|\/\*/i;
const MAX_DECLARATIONS = 100;
const OFF_SCREEN_PX = 900;
const PX_PER_UNIT = new Map([
  ["em", 16],
  ["rem", 16],
  ["vw", 10],
  ["vh", 10],
  ["%", 2],
]);

export function readDeclarations(style: string): Declarations | undefined {
  if (!MAY_MATTER.test(style)) return undefined;
  const declarations: Declarations = new Map();
  const important = new Set<string>();
  const uncommented = style.toLowerCase().replace(/\/\*[^]*?(?:\*\/|$)/g, "");
  for (const declaration of uncommented.split(";", MAX_DECLARATIONS)) {
    const colon = declaration.indexOf(":");
    const name = declaration.slice(0, colon).trim();
    const [value = "", priority] = declaration.slice(colon + 1).split("!", 2);
    if (priority !== undefined) important.add(name);
    if (priority !== undefined || !important.has(name)) declarations.set(name, value.trim());
  }
  return declarations;
}

/** A rough length in pixels, or NaN, which fails every comparison. */
function pixels(value: string | undefined): number {
  if (value === undefined) return NaN;
  const [, number, unit = ""] = /^([+-]?[\d.]+)([a-z%]*)/.exec(value) ?? [];
  return Number(number) * (PX_PER_UNIT.get(unit) ?? 1);
}

export function isCollapsed(css: Declarations): boolean {
  if (css.get("display") === "none" || css.get("content-visibility") === "hidden") return true;
  if (!/hidden|clip/.test(css.get("overflow") ?? css.get("overflow-y") ?? "")) return false;
  // A height of zero with padding is the old way to keep an aspect ratio.
  if (pixels(css.get("padding-bottom")) > 1 || pixels(css.get("padding-top")) > 1) return false;
  return ["height", "max-height", "width", "max-width"].some((name) => pixels(css.get(name)) <= 1);
}

export function isOutOfSight(css: Declarations): boolean {
  const offsets = ["left", "top", "right", "text-indent", "margin-left", "margin-top"];
  return (
    offsets.some((name) => pixels(css.get(name)) <= -OFF_SCREEN_PX) ||
    /^rect\((?:[01](?:px)?[\s,]*){4}\)/.test(css.get("clip") ?? "") ||
    /^(?:inset\((?:50|100)%|circle\(0(?:px|%)?[\s)])/.test(css.get("clip-path") ?? "") ||
    /scale[xy]?\(0(?:,\s*0)?\)|translate[xy]?\(-\d{4,}px/.test(css.get("transform") ?? "")
  );
}

export function isTransparent(css: Declarations): boolean {
  return pixels(css.get("opacity")) < 0.05;
}

export function isAnimated(css: Declarations): boolean {
  const moves = (name: string): boolean => (css.get(name) ?? "none") !== "none";
  return (
    css.has("animation-name") || ["transform", "transition", "animation", "will-change"].some(moves)
  );
}

function isColourUnseen(css: Declarations, colour: string): boolean {
  if (css.has("background-clip") || css.has("-webkit-background-clip")) return false;
  const background = css.get("background-color") ?? css.get("background");
  return colour === background || /^(?:transparent|rgba\(.*[,/]\s*0(?:\.0+)?\s*\))$/.test(colour);
}

/** The veils on an element, from those that it inherits. Each is lifted only by its own property. */
export function veilsWith(css: Declarations, inherited: number): number {
  let veils = inherited;
  const set = (veil: number, isOn: boolean): void =>
    void (veils = isOn ? veils | veil : veils & ~veil);
  const colour = css.get("color");
  const visibility = css.get("visibility") ?? "";
  const size = css.get("font-size") ?? /^0\S*/.exec(css.get("font") ?? "")?.[0] ?? "";
  if (colour && !/inherit|initial|unset|currentcolor/.test(colour))
    set(CLEAR, isColourUnseen(css, colour));
  if (/hidden|collapse|visible/.test(visibility)) set(INVISIBLE, visibility !== "visible");
  if (pixels(size) <= 1 || /px|pt|rem/.test(size)) set(TINY, pixels(size) <= 1);
  return veils;
}
