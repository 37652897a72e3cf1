// The CSS declarations that bear on what a visitor sees, and which of them wins.

import parseColour from "color-parse";
import { ident } from "css-tree/utils";

/** Both name and value are in lowercase. */
export type Declaration = { name: string; value: string; isImportant: boolean };

/** An element's own value for each property that something sets. Shorthands are taken apart. */
export type Style = ReadonlyMap<string, string>;

export const VALUE_MAX_CHARS = 200;
const NAME_MAX_CHARS = 200;

const PROPERTIES = new Set(
  `display visibility content-visibility opacity filter overflow-x overflow-y
  width min-width max-width height min-height max-height flex flex-grow aspect-ratio
  padding-top padding-bottom margin-top margin-left position top right bottom left text-indent
  transform translate scale zoom clip clip-path transition-property animation-name will-change
  font-size color -webkit-text-fill-color background-color background-image background-clip
  text-decoration-line white-space list-style-type`.split(/\s+/),
);

/** Shorthands and old names of which one property is read. It gets their whole value. */
const ALIASES = new Map([
  ["background", "background-color"],
  ["-webkit-background-clip", "background-clip"],
  ["-webkit-transform", "transform"],
  ["transition", "transition-property"],
  ["animation", "animation-name"],
  ["text-decoration", "text-decoration-line"],
  ["list-style", "list-style-type"],
]);

type Longhands = Record<string, string | undefined>;

const wordsOf = (value: string): string[] =>
  value.match(/(?:\([^()]{0,200}\)|[^\s(]){1,200}/g) ?? [];

function sides(prefix: string, value: string): Longhands {
  const [top, right = top, bottom = top, left = right] = wordsOf(value);
  return {
    [`${prefix}top`]: top,
    [`${prefix}right`]: right,
    [`${prefix}bottom`]: bottom,
    [`${prefix}left`]: left,
  };
}

function overflows(value: string): Longhands {
  const [x, y = x] = wordsOf(value);
  return { "overflow-x": x, "overflow-y": y };
}

const FONT_SIZE = /(?:^| )(0|[\d.]{1,20}[a-z%]{1,4})(?=[ /])/;

const SHORTHANDS = new Map<string, (value: string) => Longhands>([
  ["margin", (value) => sides("margin-", value)],
  ["padding", (value) => sides("padding-", value)],
  ["inset", (value) => sides("", value)],
  ["overflow", overflows],
  ["font", (value) => ({ "font-size": FONT_SIZE.exec(value)?.[1] })],
]);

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
const COLOUR_FUNCTIONS =
  /^(?:currentcolor|(?:rgb|hsl|hwb|(?:ok)?l(?:ab|ch)|color|color-mix|light-dark)a?\()/;
const ANY_PROPERTY_TAKES = /^(?:inherit|initial|unset|revert|(?:var|calc|clamp|min|max)\()/;
const IMPORTANT = /!\s{0,20}important$/;

const READ_NAMES = [...PROPERTIES, ...ALIASES.keys(), ...SHORTHANDS.keys(), "--[^:;\\s]{0,200}"];
const READ_DECLARATION = new RegExp(`(?:^|[;\\s])(?:${READ_NAMES.join("|")})\\s{0,99}:`, "i");

/** Whether declarations without escapes and comments set any property that is read. */
export const mayDeclare = (declarations: string): boolean => READ_DECLARATION.test(declarations);

const unescaped = (css: string): string => (css.includes("\\") ? ident.decode(css) : css);

export const isCustomProperty = (name: string): boolean => name.startsWith("--");

/** Takes text such as `display: none`. Undefined if it sets no property that is read. */
export function parseDeclaration(text: string): Declaration | undefined {
  const colon = text.indexOf(":");
  if (colon === -1) return undefined;
  const written = unescaped(text.slice(0, colon).trim().slice(0, NAME_MAX_CHARS)).toLowerCase();
  const name = ALIASES.get(written) ?? written;
  if (!PROPERTIES.has(name) && !SHORTHANDS.has(name) && !isCustomProperty(name)) return undefined;
  const start = text
    .slice(colon + 1)
    .trimStart()
    .slice(0, VALUE_MAX_CHARS);
  const value = unescaped(start).toLowerCase();
  return { name, value: value.replace(IMPORTANT, "").trim(), isImportant: IMPORTANT.test(value) };
}

function isValid(name: string, value: string): boolean {
  if (ANY_PROPERTY_TAKES.test(value)) return true;
  if (name === "color" || name === "-webkit-text-fill-color")
    return COLOUR_FUNCTIONS.test(value) || parseColour(value).space !== undefined;
  return VALID_VALUES.get(name)?.test(value) ?? true;
}

function apply(style: Map<string, string>, { name, value }: Declaration): void {
  const longhands = SHORTHANDS.get(name)?.(value);
  if (longhands) {
    for (const [longhand, part] of Object.entries(longhands)) if (part) style.set(longhand, part);
  } else if (isValid(name, value)) {
    style.set(name, value);
  }
}

/** Takes declarations from the weakest to the strongest. An important one beats all others. */
export function cascade(declarations: Declaration[]): Style {
  const style = new Map<string, string>();
  for (const each of declarations) if (!each.isImportant) apply(style, each);
  for (const each of declarations) if (each.isImportant) apply(style, each);
  return style;
}
