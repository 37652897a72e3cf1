// The sheets of an .xlsx workbook.

import { type XmlElement, attributeOf, childOf, elementsOf } from "../../../xml/tree.ts";
import { type Archive, targetOf } from "../../archive.ts";
import { isTrue } from "../text-styles.ts";
import { readStrings } from "./excel-strings.ts";
import { cellStylesOf } from "./excel-styles.ts";
import { SharedStringCell, type Workbook, inFont, readWorksheet } from "./excel-worksheet.ts";
import {
  type Content,
  SHEETS_UNPACKED_MAX_BYTES,
  type Sheet,
  type SheetCell,
  SheetRoom,
} from "./sheet.ts";

const MAX_SHEETS = 2000;
/** A workbook can have a hundred thousand named ranges and styles, and none of them is read. */
const UNREAD = new Set([
  "definedName",
  "cellStyle",
  "dxf",
  "border",
  "fill",
  "alignment",
  "protection",
]);
const READ_OF_STYLE = new Set(["numFmtId", "fontId", "formatCode", "val"]);

const isRead = ({ name, parent }: XmlElement): boolean =>
  !UNREAD.has(name) && parent?.name !== "cellStyleXfs";

function usedStrings(sheets: Sheet[]): number[] {
  const used = new Set<number>();
  for (const { cells } of sheets.flatMap(({ rows }) => rows))
    for (const cell of cells) if (cell instanceof SharedStringCell) used.add(cell.index);
  return [...used];
}

/** Fills in the cells' strings. A row that lacks one ends the workbook, if a bound is the cause. */
function withStrings(sheets: Sheet[], strings: Map<number, Content>, archive: Archive): Sheet[] {
  const room = new SheetRoom();
  const fill = (cell: SheetCell): void => {
    if (!(cell instanceof SharedStringCell)) return;
    room.isFull ||= archive.wasCut && !strings.has(cell.index);
    cell.content = inFont(strings.get(cell.index) ?? "", cell.font);
  };
  for (const sheet of sheets) {
    sheet.rows = sheet.rows.filter((row) => {
      if (!room.isFull) row.cells.forEach(fill);
      row.cells = row.cells.filter(({ content }) => content !== "");
      return room.takes(row.cells) && row.cells.length > 0;
    });
  }
  archive.wasCut ||= room.isFull;
  return sheets;
}

/** `part` is the workbook's main part. Hidden sheets are not even inflated. */
export function readExcel(archive: Archive, part: string): Sheet[] {
  const main = archive.xmlOf(part, { keeps: isRead });
  const relations = archive.relationsOf(part);
  const styleSheet = archive.xmlOf(targetOf(relations, "styles") ?? "xl/styles.xml", {
    keeps: isRead,
    keepsAttribute: (name) => READ_OF_STYLE.has(name),
  });
  const workbook: Workbook = {
    archive,
    styles: cellStylesOf(styleSheet),
    isFrom1904: isTrue(attributeOf(childOf(main, "workbookPr"), "date1904")),
    room: new SheetRoom(),
  };

  archive.allow(SHEETS_UNPACKED_MAX_BYTES);
  const sheets: Sheet[] = [];
  const listedSheets = elementsOf(childOf(main, "sheets"));
  archive.wasCut ||= listedSheets.length > MAX_SHEETS;
  for (const listed of listedSheets.slice(0, MAX_SHEETS)) {
    const { name = "", state = "" } = listed.attributes;
    const target = relations.get(attributeOf(listed, "id"))?.target;
    if (workbook.room.isFull || archive.isSpent) break;
    if (target && !/hidden/i.test(state))
      sheets.push({ name, rows: readWorksheet(workbook, target) });
  }
  archive.wasCut ||= workbook.room.isFull;

  archive.allow(SHEETS_UNPACKED_MAX_BYTES);
  const stringsPart = targetOf(relations, "sharedStrings") ?? "xl/sharedStrings.xml";
  return withStrings(sheets, readStrings(archive, stringsPart, usedStrings(sheets)), archive);
}
