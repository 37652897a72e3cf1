// How an Excel workbook shows its values.

import { format, isDateFormat, isValidFormat } from "numfmt";
import { type XmlElement, attributeOf, childOf, elementsOf } from "../../../xml/tree.ts";
import { type TextFormat, formatStatedBy } from "../text-styles.ts";
import { withSign } from "./sheet.ts";

export type CellStyle = TextFormat & { pattern: string | undefined };

/**
 * The formats that a workbook need not spell out, with their ids. Where Excel would follow the
 * viewer's country, dates are ISO 8601 and amounts have no currency.
 */
const BUILT_IN: Record<string, number[]> = {
  "0": [1],
  "0.00": [2],
  "#,##0": [3],
  "#,##0.00": [4],
  "#,##0;(#,##0)": [5, 6, 37, 38, 41, 42],
  "#,##0.00;(#,##0.00)": [7, 8, 39, 40, 43, 44],
  "0%": [9],
  "0.00%": [10],
  "0.00E+00": [11],
  "# ?/?": [12],
  "# ??/??": [13],
  "yyyy-mm-dd": [14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58],
  "d-mmm-yy": [15],
  "d-mmm": [16],
  "mmm-yy": [17],
  "h:mm AM/PM": [18],
  "h:mm:ss AM/PM": [19],
  "h:mm": [20, 32],
  "h:mm:ss": [21, 33],
  "yyyy-mm-dd hh:mm:ss": [22],
  "mm:ss": [45],
  "[h]:mm:ss": [46],
  "mm:ss.0": [47],
  "##0.0E+0": [48],
};
/** Excel allows no more. */
const PATTERN_MAX_CHARS = 255;
/** Excel allows 250, and other programs write more. numfmt keeps each that it has seen. */
const MAX_PATTERNS = 1000;
const DAYS_FROM_1900_TO_1904 = 1462;
const HAS_DAYS = /[dy]|mmm/i;
/** As in `[$€-407]`. Excel takes no separators from it, where numfmt would write 1.234,50. */
const CURRENCY_LOCALE = /(\[\$[^\]-]{1,20})-[^\]]{0,20}\]/g;
const EXCEL_DIGITS = 15;

function fontFormatOf(font: XmlElement): TextFormat {
  const stated = Object.assign({}, ...elementsOf(font).map(formatStatedBy)) as TextFormat;
  return { isStruck: stated.isStruck, font: attributeOf(childOf(font, "name"), "val") };
}

/** By the index that a cell names. */
export function cellStylesOf(styleSheet: XmlElement | undefined): CellStyle[] {
  const patterns = new Map(
    Object.entries(BUILT_IN).flatMap(([pattern, ids]) => ids.map((id) => [id, pattern] as const)),
  );
  for (const { attributes } of elementsOf(childOf(styleSheet, "numFmts")).slice(0, MAX_PATTERNS)) {
    const { numFmtId, formatCode = "" } = attributes;
    if (formatCode.length <= PATTERN_MAX_CHARS && isValidFormat(formatCode))
      patterns.set(Number(numFmtId), formatCode.replace(CURRENCY_LOCALE, "$1]"));
  }
  const fonts = elementsOf(childOf(styleSheet, "fonts")).map(fontFormatOf);
  return elementsOf(childOf(styleSheet, "cellXfs")).map(({ attributes: { numFmtId, fontId } }) => {
    const pattern = patterns.get(Number(numFmtId));
    const isGeneral = !pattern || /^(?:general|@)$/i.test(pattern);
    return Object.assign({ pattern: isGeneral ? undefined : pattern }, fonts[Number(fontId)]);
  });
}

/** Undefined if the pattern cannot show the value. */
function formatted(pattern: string, value: number): string | undefined {
  try {
    const shown = format(pattern, value, { nbsp: false }).trim();
    return /^#+$/.test(shown) ? undefined : shown;
  } catch {
    return undefined;
  }
}

function countsDays(pattern: string): boolean {
  return HAS_DAYS.test(pattern) && isDateFormat(pattern);
}

export function shownNumber(
  value: number,
  pattern: string | undefined,
  isFrom1904: boolean,
): string {
  // Excel's General format would round to the column's width, and lose digits.
  const general = (): string => String(Number(value.toPrecision(EXCEL_DIGITS)));
  if (!pattern) return general();
  const shift = isFrom1904 && countsDays(pattern) ? DAYS_FROM_1900_TO_1904 : 0;
  const shown = formatted(pattern, value + shift) ?? general();
  return value < 0 ? withSign(shown) : shown;
}
