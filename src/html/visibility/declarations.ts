// Reads the CSS declarations that bear on what a visitor sees.

import parseColour from "color-parse";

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
  /display|hidden|visib|opacity|font|-\d\d|\d{4}|zoom|clip|color|scale|translate|white-space|line-through|list-style|\/\*|\\/i;
const VALUE_MAX_CHARS = 200;

const READ_PROPERTIES =
  /^(?:display|(?:content-)?visibility|opacity|filter|overflow(?:-y)?|(?:m(?:in|ax)-)?(?:width|height)|flex(?:-grow)?|aspect-ratio|(?:padding|margin)(?:-\w{3,6})?|left|top|right|bottom|translate|scale|zoom|clip(?:-path)?|trans(?:form|ition(?:-property)?)|animation(?:-name)?|will-change|font(?:-size)?|(?:-webkit-text-fill-)?color|(?:-webkit-)?background(?:-color|-clip)?|text-(?:indent|decoration(?:-line)?)|white-space|list-style(?:-type)?)$/;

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
const COMMENTS_AND_STRINGS = /\/\*[^]*?(?:\*\/|$)|"[^"]*"?|'[^']*'?/g;
const ANY_PROPERTY_TAKES = /^(?:inherit|initial|unset|revert|(?:var|calc|clamp|min|max)\()/;

function withoutEscapes(css: string): string {
  return css.replace(
    /\\(?:([\da-f]{1,6}) ?|([a-z]))/gi,
    (_, hex?: string, letter?: string) => letter ?? String.fromCharCode(Number.parseInt(hex!, 16)),
  );
}

function isValid(name: string, value: string): boolean {
  if (ANY_PROPERTY_TAKES.test(value)) return true;
  if (!name.endsWith("color")) return VALID_VALUES.get(name)?.test(value) ?? true;
  return COLOUR_FUNCTIONS.test(value) || parseColour(value).space !== undefined;
}

/** The last of each name, and the last that is important. */
export function readDeclarations(style: string): Declaration[] {
  const bare = /["'/]/.test(style) ? style.replace(COMMENTS_AND_STRINGS, "") : style;
  const plain = (bare.includes("\\") ? withoutEscapes(bare) : bare).toLowerCase();
  const declarations = new Map<string, Declaration>();
  for (let start = 0, end; start < plain.length; start = end + 1) {
    end = (plain.indexOf(";", start) + 1 || plain.length + 1) - 1;
    const declaration = plain.slice(start, end);
    const colon = declaration.indexOf(":");
    const name = declaration.slice(0, colon).trim();
    if (colon === -1 || !READ_PROPERTIES.test(name)) continue;
    const [written = "", priority] = declaration.slice(colon + 1).split("!", 2);
    const value = written.trim().slice(0, VALUE_MAX_CHARS);
    const isImportant = priority !== undefined;
    if (isValid(name, value))
      declarations.set(isImportant ? `${name}!` : name, { name, value, isImportant });
  }
  return [...declarations.values()];
}

export function inlineDeclarations(style: string): Declaration[] | undefined {
  return MAY_MATTER.test(style) ? readDeclarations(style) : undefined;
}

/** Takes declarations from the weakest to the strongest. */
export function cascade(declarations: Declaration[]): Declarations {
  const css: Declarations = new Map();
  for (const { name, value, isImportant } of declarations) if (!isImportant) css.set(name, value);
  for (const { name, value, isImportant } of declarations) if (isImportant) css.set(name, value);
  return css;
}
