// Most of a real file is formatting that the engine ignores, but that would fill its memory.

import type { XmlElement } from "../../xml/tree.ts";

const IGNORED_IN_WORD = `lang rFonts sz szCs color bCs iCs u kern noProof highlight shd
  spacing ind jc tabs bidi pBdr widowControl keepNext keepLines contextualSpacing
  tcBorders tcW tcMar vAlign tblBorders tblPrEx trHeight cnfStyle
  proofErr bookmarkEnd lastRenderedPageBreak latentStyles`;
const IGNORED = new Set(IGNORED_IN_WORD.split(/\s+/).map((name) => `w:${name}`));
const PROPERTIES = /^w:(?:r|p|tc|tr)Pr$/;
const IGNORED_ATTRIBUTE = /^(?:w:rsid|w14:(?:para|text)Id)/;

export const isNeedless = ({ tag, children }: XmlElement): boolean =>
  IGNORED.has(tag) || (children.length === 0 && PROPERTIES.test(tag));

export const keepsAttribute = (name: string): boolean => !IGNORED_ATTRIBUTE.test(name);
