// Things in a page that are not text but say something: pictures, frames and formulas.

import { cleanLabel, withoutInvisible } from "../../document/clean-text.ts";
import type { Attributes } from "../parse/attributes.ts";
import type { BlockList } from "./block-list.ts";
import type { Box } from "./box.ts";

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
const FORMULA_PICTURE = /(?:^|\s)(?:mwe-math\S*|ql-img-\S*|latex|tex|math)(?:\s|$)/;
const EMOJI_PICTURE = /\b(?:emoji|smilie|wp-smiley)\b/;
const TEX_COMMENT = /(?<!\\)%[^\n]{0,200}\n/g;
const FORMULA_MAX_CHARS = 50_000;

function sourceOf(attributes: Attributes): string {
  for (const name of SOURCES) {
    const value = attributes.get(name).trim();
    const source = name.endsWith("srcset") ? value.split(/,?\s/, 1)[0] : value;
    if (source && !PLACEHOLDER.test(source)) return source;
  }
  return "";
}

function oneLineTex(source: string): string {
  const uncommented = source.includes("\n") ? source.replace(TEX_COMMENT, " ") : source;
  const tex = withoutInvisible(uncommented).replace(/\s+/g, " ").trim();
  return tex.replace(/^\{\\(?:display|text)style (.*)\}$/, "$1");
}

export function addFormula(blocks: BlockList, source: string, box: Box): void {
  blocks.addTex(oneLineTex(source.slice(0, FORMULA_MAX_CHARS).toWellFormed()), box);
}

const isSpeck = (attributes: Attributes): boolean =>
  ["width", "height"].some((side) => /^[01](?:px)?$/.test(attributes.get(side)));

/** An image without alt text tells a model nothing, and is left out. */
export function addImage(blocks: BlockList, { element, className }: Box, parent: Box): void {
  const { attributes } = element;
  const written = attributes.get("alt");
  const alt = written && cleanLabel(written);
  if (alt === "" || isSpeck(attributes)) return;
  if (EMOJI_PICTURE.test(className)) return blocks.addText(alt, parent);
  if (!FORMULA_PICTURE.test(className))
    return blocks.addMedia("image", alt, sourceOf(attributes), parent);
  // A picture of the formula just before it is its fallback.
  if (blocks.lastFormula !== oneLineTex(alt)) addFormula(blocks, alt, parent);
}

const EMBED_NAMES = new Map([
  ["video", "Video"],
  ["audio", "Audio"],
]);

/** A frame, a video or a sound is not loaded, so it leaves a link. */
export function addEmbed(blocks: BlockList, { element, tag }: Box, parent: Box): void {
  const { attributes, childElements } = element;
  const isBackdrop =
    attributes.has("autoplay") && attributes.has("muted") && !attributes.has("controls");
  if (isBackdrop || isSpeck(attributes)) return;
  const sources = [element, ...childElements.filter((child) => child.is("source"))];
  const source = [
    ...sources.map((each) => sourceOf(each.attributes)),
    attributes.get("data"),
    attributes.get("poster"),
  ].find((address) => address !== "" && !/^(?:about|javascript|blob|data):/i.test(address));
  if (!source) return;
  const name = cleanLabel(attributes.get("title") || attributes.get("aria-label"));
  blocks.addMedia("embed", name || (EMBED_NAMES.get(tag.name) ?? "Embedded page"), source, parent);
}
