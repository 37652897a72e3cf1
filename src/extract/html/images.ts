import { cleanLabel } from "../clean-text.ts";
import type { Attributes } from "./attributes.ts";

/** Lazy loaders keep the real address aside, while `src` holds a placeholder. */
const SOURCES = [
  "data-src",
  "data-lazy-src",
  "data-original",
  "data-lazy",
  "src",
  "data-srcset",
  "srcset",
];
const PLACEHOLDER = /^\s*data:|\b(?:blank|spacer|placeholder|transparent|pixel|loading|1x1)\.\w+$/i;

export type Image = { kind: "image" | "formula" | "text"; alt: string; source: string };

function sourceOf(attributes: Attributes): string {
  for (const name of SOURCES) {
    const value = attributes.get(name).trim();
    const source = name.endsWith("srcset") ? value.split(/,?\s/, 1)[0] : value;
    if (source && !PLACEHOLDER.test(source)) return source;
  }
  return "";
}

/** An image without alt text tells a model nothing, and is left out. */
export function readImage(attributes: Attributes, className: string): Image | undefined {
  const alt = cleanLabel(attributes.get("alt"));
  if (alt === "" || /^[01](?:px)?$/.test(attributes.raw("width"))) return undefined;
  if (/\b(?:mwe-math|latex|tex|math)\b/.test(className))
    return { kind: "formula", alt, source: "" };
  if (/\b(?:emoji|smilie|wp-smiley)\b/.test(className)) return { kind: "text", alt, source: "" };
  return { kind: "image", alt, source: sourceOf(attributes) };
}
