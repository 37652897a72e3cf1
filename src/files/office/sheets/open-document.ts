// The sheets of an .ods workbook. Its cells hold their values as they are shown.

import { type Link, type Run, STRUCK, textRun } from "../../../document/model.ts";
import { type XmlElement, ancestorOf, attributeOf, elementsOf } from "../../../xml/tree.ts";
import type { Archive } from "../../archive.ts";
import { TextStyles, shownText } from "../text-styles.ts";
import {
  type Content,
  SHEETS_UNPACKED_MAX_BYTES,
  type Sheet,
  SheetCell,
  SheetRoom,
  type SheetRow,
  contentOf,
  withSign,
} from "./sheet.ts";

const MAX_COLUMNS = 16_384;
const SPACES: Record<string, string> = { "text:s": " ", "text:tab": " ", "text:line-break": "\n" };
/** Where a cell has its value, if the program that wrote it left out the text. */
const VALUE_ATTRIBUTES = ["string-value", "date-value", "time-value", "boolean-value", "value"];

const countOf = (element: XmlElement, name: string): number =>
  Math.max(parseInt(attributeOf(element, name) ?? "") || 1, 1);

const isCollapsed = (element: XmlElement): boolean =>
  /collapse|filter/.test(attributeOf(element, "visibility") ?? "");

class SpreadsheetReader {
  readonly sheets: Sheet[] = [];
  readonly room = new SheetRoom();
  readonly styles = new TextStyles();
  #rows: SheetRow[] = [];
  #rowNumber = 0;
  #hiddenColumns: boolean[] = [];

  /** A row is kept only until it ends. */
  readonly take = (element: XmlElement, isCut: boolean): boolean => {
    const isShown = this.styles.apply(element);
    switch (element.name) {
      case "table-column":
        this.#addColumns(element);
        return false;
      case "table-row":
        if (!isCut) this.#addRows(element);
        return false;
      case "table":
        this.sheets.push({ name: attributeOf(element, "name") ?? "", rows: this.#rows });
        [this.#rows, this.#rowNumber, this.#hiddenColumns] = [[], 0, []];
        return false;
      default:
        return isShown && !/^(?:style|annotation|shapes)$/.test(element.name);
    }
  };

  #addColumns(column: XmlElement): void {
    const start = this.#hiddenColumns.length;
    const end = Math.min(start + countOf(column, "number-columns-repeated"), MAX_COLUMNS);
    this.#hiddenColumns.length = end;
    if (isCollapsed(column)) this.#hiddenColumns.fill(true, start, end);
  }

  #addRows(row: XmlElement): void {
    const first = this.#rowNumber + 1;
    this.#rowNumber += countOf(row, "number-rows-repeated");
    const table = ancestorOf(row, "table");
    if (!table || this.styles.formatOf(table).isHidden || isCollapsed(row)) return;
    const cells = this.#cellsOf(row, first);
    for (let number = first; number <= this.#rowNumber && cells.length > 0; number++) {
      if (!this.room.takes(cells)) return;
      this.#rows.push({ number, cells });
    }
  }

  #cellsOf(row: XmlElement, rowNumber: number): SheetCell[] {
    const cells: SheetCell[] = [];
    let end = 0;
    for (const element of elementsOf(row)) {
      const start = end;
      end = Math.min(start + countOf(element, "number-columns-repeated"), MAX_COLUMNS);
      const content = element.name === "table-cell" ? this.#contentOf(element) : "";
      if (content === "") continue;
      const lastRow = rowNumber + countOf(element, "number-rows-spanned") - 1;
      const style = this.styles.formatOf(element).isStruck ? STRUCK : 0;
      for (let column = start; column < end; column++) {
        if (!this.#hiddenColumns[column])
          cells.push(Object.assign(new SheetCell(column, content), { lastRow, style }));
      }
    }
    return cells;
  }

  #contentOf(cell: XmlElement): Content {
    const paragraphs = elementsOf(cell).filter(({ tag }) => tag.startsWith("text:"));
    if (paragraphs.length === 0) {
      const value = VALUE_ATTRIBUTES.map((name) => cell.attributes[`office:${name}`]).find(Boolean);
      return value ? contentOf([textRun(value)]) : "";
    }
    const runs = paragraphs.flatMap((paragraph) => [textRun("\n"), ...this.#runsOf(paragraph, 0)]);
    const content = contentOf(runs.slice(1));
    if (typeof content !== "string") return content;
    if (Number(cell.attributes["office:value"]) < 0) return withSign(content);
    return shownText(content, { font: this.styles.formatOf(cell).font });
  }

  #runsOf(element: XmlElement, outerStyle: number, outerLink?: Link): Run[] {
    const space = SPACES[element.tag];
    if (typeof space === "string") return [textRun(space, outerStyle, outerLink)];
    const href = element.name === "a" ? attributeOf(element, "href") : undefined;
    const link = href ? { href } : outerLink;
    const style = this.styles.formatOf(element).isStruck ? STRUCK : outerStyle;
    return element.children.flatMap((child) =>
      typeof child === "string" ? textRun(child, style, link) : this.#runsOf(child, style, link),
    );
  }
}

export function readOpenDocumentSheets(archive: Archive): Sheet[] {
  const { sheets, room, styles, take } = new SpreadsheetReader();
  archive.parse("styles.xml", {
    keeps: (element) => styles.apply(element) && element.name !== "style",
  });
  archive.allow(SHEETS_UNPACKED_MAX_BYTES);
  archive.parse("content.xml", { keeps: take, isDone: () => room.isFull });
  archive.wasCut ||= room.isFull;
  return sheets;
}
