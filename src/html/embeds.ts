// Things in a page that are not text but say something: pictures, formulas and check boxes.

import { cleanLabel, withoutInvisible } from "../document/clean-text.ts";
import type { Attributes } from "./attributes.ts";
import type { BlockList } from "./block-list.ts";
import type { Box } from "./blocks.ts";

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
  blocks.addFormula(oneLineTex(source.slice(0, FORMULA_MAX_CHARS).toWellFormed()), box);
}

/** An image without alt text tells a model nothing, and is left out. */
export function addImage(
  blocks: BlockList,
  attributes: Attributes,
  { className }: Box,
  parent: Box,
): void {
  parent.images++;
  const alt = cleanLabel(attributes.get("alt"));
  if (alt === "" || /^[01](?:px)?$/.test(attributes.raw("width"))) return;
  if (EMOJI_PICTURE.test(className)) return blocks.addText(alt, parent);
  if (!FORMULA_PICTURE.test(className)) return blocks.addImage(alt, sourceOf(attributes), parent);
  // A picture of the formula just before it is its fallback.
  if (blocks.lastFormula !== oneLineTex(alt)) addFormula(blocks, alt, parent);
}

export function addInput(blocks: BlockList, attributes: Attributes, parent: Box): void {
  const type = attributes.raw("type");
  if (type === "hidden") return;
  parent.controls++;
  blocks.addSpace();
  const isTask =
    type === "checkbox" && parent.holder?.tag.name === "li" && attributes.has("disabled");
  if (isTask) blocks.addText(attributes.has("checked") ? "☑ " : "☐ ", parent);
}

/** In a comparison table, a tick or a cross is all that its cell says. */
export function addIconLabel(blocks: BlockList, label: string, parent: Box): void {
  if (parent.holder?.cell && !parent.link && blocks.isEmpty)
    blocks.addText(`${cleanLabel(label)} `, parent);
}
