// Most of a real file is formatting that the engine ignores, but that would fill its memory.

import type { XmlElement } from "../../xml/tree.ts";

const IGNORED_IN_WORD = `lang sz szCs color bCs iCs u kern noProof highlight shd
  spacing ind jc tabs bidi pBdr widowControl keepNext keepLines contextualSpacing
  tcBorders tcW tcMar vAlign tblBorders tblPrEx trHeight cnfStyle
  proofErr bookmarkEnd lastRenderedPageBreak latentStyles`;
/** `f` is a cell's formula, whose result stands beside it. */
const IGNORED = new Set(["f", ...IGNORED_IN_WORD.split(/\s+/).map((name) => `w:${name}`)]);
const PROPERTIES = /^w:(?:r|p|tc|tr)Pr$/;
/** These fonts decide what their characters mean. */
const SYMBOL_FONT = /symbol|dings/i;
const IGNORED_ATTRIBUTE =
  /^(?:w:rsid|w14:(?:para|text)Id|x14ac:|calcext:|spans$|ht$|custom(?:Height|Format)$)/;
const DEFAULTS = new Map(
  Object.entries({ s: "0", t: "n", hidden: "false", collapsed: "false", outlineLevel: "0" }),
);

export function isNeedless({ tag, name, attributes, children }: XmlElement): boolean {
  if (tag === "w:rFonts") return !SYMBOL_FONT.test(attributes["w:ascii"] ?? "");
  if (children.length > 0) return IGNORED.has(tag);
  // Without its address, an empty cell or row still moves the next one along.
  const isEmptyPlace = (name === "c" || name === "row") && "r" in attributes;
  return isEmptyPlace || IGNORED.has(tag) || PROPERTIES.test(tag);
}

export const keepsAttribute = (tag: string, value: string): boolean =>
  !IGNORED_ATTRIBUTE.test(tag) && DEFAULTS.get(tag) !== value;
