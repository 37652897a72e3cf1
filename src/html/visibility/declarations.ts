// What CSS declarations do to an element's text.

/** Ways to hide text that an element inside can undo: by visibility, font size and colour. */
export const INVISIBLE = 1;
export const TINY = 2;
export const CLEAR = 4;

export type Declarations = Map<string, string>;
export type Declaration = { name: string; value: string; isImportant: boolean };

/** What style sheets give one element. */
export type Styling = {
  /** From the weakest to the strongest. */
  declarations: Declaration[];
  /** What it would get in another state, such as `.panel.open` or `.menu:hover .panel`. */
  inOtherStates: Declaration[];
};

/** Spares most style attributes from being taken apart. */
const MAY_MATTER =
  /display|hidden|visib|opacity|font|-\d\d|clip|color|scale|translate|white-space|line-through|list-style|\/\*|\\/i;
const MAX_DECLARATIONS = 300;
const VALUE_MAX_CHARS = 200;

const READ_PROPERTIES =
  /^(?:display|(?:content-)?visibility|opacity|filter|overflow(?:-y)?|(?:m(?:in|ax)-)?(?:width|height)|flex(?:-grow)?|aspect-ratio|(?:padding|margin)-\w{3,6}|left|top|right|clip(?:-path)?|trans(?:form|ition(?:-property)?)|animation(?:-name)?|will-change|font(?:-size)?|(?:-webkit-text-fill-)?color|(?:-webkit-)?background(?:-color|-clip)?|text-(?:indent|decoration(?:-line)?)|white-space|list-style(?:-type)?)$/;

/** A browser ignores a value that it does not know, so that the one before it stands. */
const VALID_VALUES = new Map([
  [
    "display",
    /^(?:none|contents|(?:-\w{2,6}-)?(?:inline-)?(?:block|inline|flex|flexbox|box|grid|table|flow|flow-root|list-item|ruby|math)(?: [a-z -]{4,20})?|table-(?:row|cell|column|caption|(?:row|header|footer|column)-group))$/,
  ],
  ["visibility", /^(?:visible|hidden|collapse)$/],
  ["opacity", /^[+-]?[\d.]{1,20}%?$/],
  [
    "font-size",
    /^(?:0|[\d.]{1,20}(?:p[xtc]|r?em|e?x|ch|%|v\w{1,3}|[cm]m|in)|(?:x{1,3}-)?(?:small|large)r?|smaller|medium)$/,
  ],
]);
const ANY_PROPERTY_TAKES = /^(?:inherit|initial|unset|revert|(?:var|calc|clamp|min|max)\()/;
const OFF_SCREEN_PX = 900;
/** The least opacity at which text can be made out. */
const FAINTEST = 0.05;
const PX_PER_UNIT = new Map([
  ["em", 16],
  ["rem", 16],
  ["vw", 10],
  ["vh", 10],
  ["%", 2],
]);

function withoutEscapes(css: string): string {
  return css.replace(
    /\\(?:([\da-f]{1,6}) ?|([a-z]))/gi,
    (_, hex?: string, letter?: string) => letter ?? String.fromCharCode(Number.parseInt(hex!, 16)),
  );
}

export function readDeclarations(style: string): Declaration[] {
  const uncommented = style.includes("/*") ? style.replace(/\/\*[^]*?(?:\*\/|$)/g, "") : style;
  const plain = (style.includes("\\") ? withoutEscapes(uncommented) : uncommented).toLowerCase();
  const declarations: Declaration[] = [];
  for (const declaration of plain.split(";", MAX_DECLARATIONS)) {
    const colon = declaration.indexOf(":");
    const name = declaration.slice(0, colon).trim();
    const [written = "", priority] = declaration.slice(colon + 1).split("!", 2);
    const value = written.trim().slice(0, VALUE_MAX_CHARS);
    const isValid = (VALID_VALUES.get(name)?.test(value) ?? true) || ANY_PROPERTY_TAKES.test(value);
    if (READ_PROPERTIES.test(name) && isValid)
      declarations.push({ name, value, isImportant: priority !== undefined });
  }
  return declarations;
}

export function inlineDeclarations(style: string): Declaration[] | undefined {
  return style !== "" && MAY_MATTER.test(style) ? readDeclarations(style) : undefined;
}

/** Takes declarations from the weakest to the strongest. */
export function cascade(declarations: Declaration[]): Declarations {
  const css: Declarations = new Map();
  for (const { name, value, isImportant } of declarations) if (!isImportant) css.set(name, value);
  for (const { name, value, isImportant } of declarations) if (isImportant) css.set(name, value);
  return css;
}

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
  const offsets = ["left", "top", "right", "text-indent", "margin-left", "margin-top"];
  return (
    offsets.some((name) => pixels(css.get(name)) <= -OFF_SCREEN_PX) ||
    /^rect\((?:[01](?:px)?[\s,]*){4}\)/.test(css.get("clip") ?? "") ||
    /^(?:inset\((?:50|100)%|circle\(0(?:px|%)?[\s)])/.test(css.get("clip-path") ?? "") ||
    /scale[xy]?\(0(?:,\s*0)?\)|translate[xy]?\(-\d{4,}px/.test(css.get("transform") ?? "")
  );
}

export function isTransparent(css: Declarations): boolean {
  const opacity =
    css.get("opacity") ?? /opacity\(([\d.%]{1,9})\)/.exec(css.get("filter") ?? "")?.[1];
  return Number.parseFloat(opacity ?? "") / (opacity?.endsWith("%") ? 100 : 1) < FAINTEST;
}

export function isAnimated(css: Declarations): boolean {
  const moves = (name: string): boolean => (css.get(name) ?? "none") !== "none";
  return [
    "transform",
    "transition",
    "transition-property",
    "animation",
    "animation-name",
    "will-change",
  ].some(moves);
}

function alphaOf(colour: string): number {
  if (colour === "transparent") return 0;
  const hex = /^#(?:\w{3}(\w)|\w{6}(\w\w))$/.exec(colour);
  if (hex) return Number.parseInt(hex[2] ?? hex[1]!.repeat(2), 16) / 255;
  const [, alpha = "1", percent] =
    /^[a-z]{3,5}\((?:(?:[^,/]*,){3}|[^/]*\/) ?([\d.]+)(%)? ?\)$/.exec(colour) ?? [];
  return Number(alpha) / (percent ? 100 : 1);
}

function isColourUnseen(css: Declarations, colour: string): boolean {
  if (css.has("background-clip") || css.has("-webkit-background-clip")) return false;
  const background = css.get("background-color") ?? css.get("background");
  return (colour === background && !colour.startsWith("var(")) || alphaOf(colour) < FAINTEST;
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
  if (pixels(size) <= 1 || /px|pt|rem|var|calc|clamp|small|medium|large/.test(size))
    set(TINY, pixels(size) <= 1);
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
