// The rows of one sheet of an Excel workbook: ECMA-376, part 1, section 18.3.

import { STRUCK } from "../../../document/model.ts";
import { parseXml } from "../../../xml/parse.ts";
import {
  type XmlElement,
  ancestorOf,
  attributeOf,
  childOf,
  elementsOf,
  textOf,
} from "../../../xml/tree.ts";
import type { Archive, Relation } from "../../archive.ts";
import { TextStyles, isTrue, shownText } from "../text-styles.ts";
import { contentOfString, unescaped } from "./excel-strings.ts";
import { type CellStyle, shownNumber } from "./excel-styles.ts";
import { type Content, SheetCell, type SheetRoom, type SheetRow } from "./sheet.ts";

const MAX_COLUMNS = 16_384;
/** What the links and merges of a sheet may visit, since their ranges can overlap without end. */
const MAX_RANGE_STEPS = 5_000_000;
const AFTER_ROWS = /<(?:\w+:)?(?:mergeCells|hyperlinks)[\s>]/;
const LINK_FORMULA = /^HYPERLINK\("([^"]+)"\s*[,)]/i;

export type Workbook = {
  archive: Archive;
  styles: CellStyle[];
  isFrom1904: boolean;
  room: SheetRoom;
};

/** A cell whose text is in the workbook's table of strings, which is read after the sheets. */
export class SharedStringCell extends SheetCell {
  index = 0;
  font: string | undefined;
}

/** "B12" is column 2 of row 12. What an address lacks is 0. */
function placeOf(address = ""): { column: number; row: number } {
  const [, letters = "", digits] = /^\$?([A-Z]{0,3})\$?(\d*)/.exec(address.toUpperCase())!;
  let column = 0;
  for (const letter of letters) column = 26 * column + parseInt(letter, 36) - 9;
  return { column, row: Number(digits) };
}

export function inFont(content: Content, font: string | undefined): Content {
  return typeof content === "string" ? shownText(content, { font }) : content;
}

/** The sheet from where its rows have ended. */
function* afterRows(pieces: Iterable<string>): Generator<string> {
  let unfinishedTag: string | undefined = "";
  for (const piece of pieces) {
    if (unfinishedTag === undefined) {
      yield piece;
      continue;
    }
    const text: string = unfinishedTag + piece;
    const start = text.search(AFTER_ROWS);
    unfinishedTag = start === -1 ? text.slice(-100) : undefined;
    if (start !== -1) yield text.slice(start);
  }
}

class WorksheetReader {
  readonly rows: SheetRow[] = [];
  readonly #workbook: Workbook;
  readonly #part: string;
  readonly #textStyles = new TextStyles();
  readonly #hiddenColumns = new Uint8Array(MAX_COLUMNS + 1);
  #relations: Map<string | undefined, Relation> | undefined;
  #rowNumber = 0;
  #rangeStepsLeft = MAX_RANGE_STEPS;

  constructor(workbook: Workbook, part: string) {
    this.#workbook = workbook;
    this.#part = part;
  }

  read(): void {
    const { archive, room } = this.#workbook;
    archive.parse(this.#part, { keeps: this.#take, isDone: () => room.isFull });
    // The links and merges follow the rows. Passing over those as text is far quicker than parsing.
    if (room.isFull) parseXml(afterRows(archive.textOf(this.#part)), { keeps: this.#take });
  }

  /** Only what is inside a row is kept, until that row ends. */
  readonly #take = (element: XmlElement, isCut: boolean): boolean => {
    const { name, attributes, parent } = element;
    if (name === "row" && !isCut) this.#addRow(element);
    else if (name === "mergeCell") this.#merge(attributes.ref);
    else if (name === "hyperlink") this.#link(element);
    else if (name === "col" && isTrue(attributes.hidden))
      this.#hiddenColumns.fill(1, Number(attributes.min), Number(attributes.max) + 1);
    else if (name === "r" || parent?.name === "rPr") this.#textStyles.apply(element);
    return ancestorOf(element, "row") !== undefined;
  };

  #addRow(row: XmlElement): void {
    this.#rowNumber = Number(row.attributes.r) || this.#rowNumber + 1;
    if (isTrue(row.attributes.hidden)) return;
    let column = 0;
    const cells = elementsOf(row).flatMap((element) => {
      column = placeOf(element.attributes.r).column || column + 1;
      return (!this.#hiddenColumns[column] && this.#cellOf(element, column)) || [];
    });
    if (cells.length > 0 && this.#workbook.room.takes(cells))
      this.rows.push({ number: this.#rowNumber, cells });
  }

  #cellOf(element: XmlElement, column: number): SheetCell | undefined {
    const style = this.#workbook.styles[Number(element.attributes.s ?? 0)];
    const value = textOf(childOf(element, "v"));
    let cell: SheetCell;
    if (element.attributes.t === "s" && value !== "") {
      cell = Object.assign(new SharedStringCell(column, ""), {
        index: Number(value),
        font: style?.font,
      });
    } else {
      const content = this.#contentOf(element, value, style);
      if (content === "") return undefined;
      cell = new SheetCell(column, content);
    }
    if (style?.isStruck) cell.style = STRUCK;
    const href = LINK_FORMULA.exec(textOf(childOf(element, "f")))?.[1];
    if (href) cell.link = structuredClone({ href });
    return cell;
  }

  #contentOf(cell: XmlElement, value: string, style: CellStyle | undefined): Content {
    const { t: type = "n" } = cell.attributes;
    if (type === "inlineStr")
      return inFont(contentOfString(childOf(cell, "is"), this.#textStyles), style?.font);
    if (value.trim() === "") return "";
    if (type === "b") return isTrue(value) ? "TRUE" : "FALSE";
    if (type === "n" && Number.isFinite(Number(value)))
      return shownNumber(Number(value), style?.pattern, this.#workbook.isFrom1904);
    return inFont(structuredClone(unescaped(value)), style?.font);
  }

  #merge(range = ""): void {
    const [first, last] = range.split(":");
    const { row } = placeOf(last);
    for (const cell of this.#cellsIn(first)) cell.lastRow = row;
  }

  #link(element: XmlElement): void {
    this.#relations ??= this.#workbook.archive.relationsOf(this.#part);
    const target = this.#relations.get(attributeOf(element, "id") ?? "")?.target;
    if (!target) return;
    const { ref, location } = element.attributes;
    const link = { href: location ? `${target}#${location}` : target };
    for (const cell of this.#cellsIn(ref)) cell.link = link;
  }

  /** Of an address, or of a range such as "A1:B3". */
  *#cellsIn(range = ""): Generator<SheetCell> {
    const [start, end = start] = range.split(":");
    const [first, last] = [placeOf(start), placeOf(end)];
    for (let at = this.#firstRowFrom(first.row); at < this.rows.length; at++) {
      const { number, cells } = this.rows[at]!;
      if (number > last.row || (this.#rangeStepsLeft -= cells.length) < 0) return;
      yield* cells.filter(({ column }) => column >= first.column && column <= last.column);
    }
  }

  #firstRowFrom(number: number): number {
    let [low, high] = [0, this.rows.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.rows[middle]!.number < number) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export function readWorksheet(workbook: Workbook, part: string): SheetRow[] {
  const reader = new WorksheetReader(workbook, part);
  reader.read();
  return reader.rows;
}
