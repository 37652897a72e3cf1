// The engine writes every date in full, where a sheet may show only its month or its weekday.

import { escapeText } from "entities/escape";
import { format, isDateFormat } from "numfmt";
import { type XmlElement, attributeOf, childOf, elementsOf, textOf } from "../../xml/tree.ts";

/** Excel's own formats, by their id. Those that follow the viewer's country are left to the engine. */
const BUILT_IN: ReadonlyArray<[id: string, pattern: string]> = [
  ["15", "d-mmm-yy"],
  ["16", "d-mmm"],
  ["17", "mmm-yy"],
  ["18", "h:mm AM/PM"],
  ["19", "h:mm:ss AM/PM"],
  ["20", "h:mm"],
  ["21", "h:mm:ss"],
  ["45", "mm:ss"],
];
/** Excel allows no more of either. */
const PATTERN_MAX_CHARS = 255;
const MAX_PATTERNS = 250;
const DAYS_FROM_1900_TO_1904 = 1462;
const HAS_DAYS = /[dy]|mmm/i;

function isDatePattern(pattern: string): boolean {
  try {
    return pattern.length <= PATTERN_MAX_CHARS && isDateFormat(pattern);
  } catch {
    return false;
  }
}

function withOnlyChild(parent: XmlElement, name: string, text?: string): XmlElement {
  const tag = parent.tag.slice(0, -parent.name.length) + name;
  const child = { tag, name, attributes: {}, children: text ? [text] : [], parent };
  parent.children = [child];
  return child;
}

/** Takes an Excel file's parts in turn, the workbook and its styles before the sheets. */
export class SheetDates {
  /** For each cell style, its pattern if that is a date's. */
  #patterns: Array<string | undefined> = [];
  #countsFrom1904 = false;

  mend(root: XmlElement): void {
    const styles = childOf(root, "styleSheet");
    if (styles) this.#readStyles(styles);
    const epoch = attributeOf(childOf(root, "workbook", "workbookPr"), "date1904");
    this.#countsFrom1904 ||= epoch === "1" || epoch === "true";
    for (const row of elementsOf(childOf(root, "worksheet", "sheetData")))
      for (const cell of elementsOf(row)) this.#show(cell);
  }

  #readStyles(styles: XmlElement): void {
    const byId = new Map(BUILT_IN);
    for (const own of elementsOf(childOf(styles, "numFmts")).slice(0, MAX_PATTERNS)) {
      const pattern = attributeOf(own, "formatCode") ?? "";
      if (isDatePattern(pattern)) byId.set(attributeOf(own, "numFmtId") ?? "", pattern);
    }
    this.#patterns = elementsOf(childOf(styles, "cellXfs")).map((style) =>
      byId.get(attributeOf(style, "numFmtId") ?? "0"),
    );
  }

  #show(cell: XmlElement): void {
    const { s: style, t: type = "n" } = cell.attributes;
    const pattern = this.#patterns[Number(style)];
    const days = pattern && type === "n" ? Number.parseFloat(textOf(childOf(cell, "v"))) : NaN;
    if (!pattern || !(days >= 0)) return;
    const shift = this.#countsFrom1904 && HAS_DAYS.test(pattern) ? DAYS_FROM_1900_TO_1904 : 0;
    const shown = format(pattern, days + shift, { throws: false, nbsp: false });
    cell.attributes.t = "inlineStr";
    withOnlyChild(withOnlyChild(cell, "is"), "t", escapeText(shown));
  }
}
