// In a font such as Symbol or Wingdings, a letter's code stands for another sign: "m" is drawn as μ.

import { codePoint } from "dingbat-to-unicode";
import { inPieces } from "../../document/clean-text.ts";

/** OpenDocument adds a digit to tell apart two declarations of one font. */
const SYMBOL_FONT = /^(symbol|webdings|wingdings(?: [23])?)\d?$/i;
/** Such a font has each sign twice: at a byte's code, and this much higher, in a private area. */
const PRIVATE_OFFSET = 0xf000;
const PRIVATE_CODES = /[\uf020-\uf0ff]/g;
const ALL_CODES = /[!-\xff\uf020-\uf0ff]/g;
/** Unicode has exact copies of these signs, but readers know the older ones better. */
const COMMON_FORMS: Record<string, string> = {
  "🗹": "☑",
  "🗷": "☒",
  "🗵": "☒",
  "🗸": "✓",
  "🗶": "✗",
  "🗴": "✗",
  "⮽": "☒",
  "🞎": "☐",
  "🞏": "☐",
  "🗆": "☐",
  "🡪": "→",
  "🡺": "→",
};

export const isSymbolFont = (font: string | undefined): font is string =>
  font !== undefined && SYMBOL_FONT.test(font);

/** The signs that `text` shows in this font. With `onlyPrivate`, letters are in another font. */
export function fromSymbolFont(text: string, font: string, onlyPrivate = false): string {
  const typeface = SYMBOL_FONT.exec(font)?.[1];
  if (!typeface) return text;
  const signOf = (character: string): string => {
    const sign = codePoint(typeface, character.charCodeAt(0) % PRIVATE_OFFSET)?.string ?? character;
    return COMMON_FORMS[sign] ?? sign;
  };
  return inPieces(text, (piece) => piece.replace(onlyPrivate ? PRIVATE_CODES : ALL_CODES, signOf));
}
