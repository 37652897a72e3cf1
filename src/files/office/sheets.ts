// The engine gives every place between a sheet's first and last cell, so far rows are moved up.

import { type XmlElement, childOf, elementsOf } from "../../xml/tree.ts";

const MAX_EMPTY_ROWS = 20;

/** For Excel. */
export function closeGaps(root: XmlElement): void {
  const sheet = childOf(root, "worksheet");
  const moved = new Map<string, number>();
  let [last, shift] = [0, 0];
  for (const { attributes } of elementsOf(childOf(sheet, "sheetData"))) {
    const number = Number(attributes.r ?? last + 1);
    if (number - last > MAX_EMPTY_ROWS) shift += number - last - 2;
    moved.set(String(number), number - shift);
    last = number;
  }
  if (shift === 0) return;
  const rows = elementsOf(childOf(sheet, "sheetData"));
  const ranges = ["mergeCells", "hyperlinks"].flatMap((name) => elementsOf(childOf(sheet, name)));
  for (const { attributes } of [...rows, ...rows.flatMap(elementsOf), ...ranges]) {
    for (const name of ["r", "ref"]) {
      // A range that ends in an empty row ends where it starts.
      let row = 1;
      attributes[name] &&= attributes[name].replace(/\d+/g, (number) =>
        String((row = moved.get(number) ?? row)),
      );
    }
  }
}

/** For OpenDocument, which writes a stretch of empty rows as one that repeats. */
export function repeatOnce(row: XmlElement): void {
  if (row.name === "table-row" && elementsOf(row).every(({ children }) => children.length === 0))
    delete row.attributes["table:number-rows-repeated"];
}

/** A row that is cut would seem to end in empty cells. */
export const isRow = ({ name }: XmlElement): boolean => name === "row" || name === "table-row";
