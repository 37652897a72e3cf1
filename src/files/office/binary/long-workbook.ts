// The engine hands over seven objects for each cell, which for a long .xls is more than the isolate
// has room for. Its Markdown has the same values in one string, without the merges.

import { type Sheet, SheetCell, SheetRoom } from "../sheets/sheet.ts";

const HEADING = "## ";
const CELL = /\| ((?:[^\\|]|\\.)*) /gy;

const unescaped = (text: string): string => text.replace(/\\(.)|(&)amp;/g, "$1$2");

export function sheetsInMarkdown(markdown: string): { sheets: Sheet[]; wasCut: boolean } {
  // A workbook's only sheet has no heading.
  const sheets: Sheet[] = [{ name: "", rows: [] }];
  const room = new SheetRoom();
  let number = 0;
  for (const [line] of markdown.matchAll(/.+/g)) {
    if (line.startsWith(HEADING)) {
      sheets.push({ name: unescaped(line.slice(HEADING.length)), rows: [] });
      number = 0;
      continue;
    }
    // A table's second line is the rule under its header.
    if (++number === 2) continue;
    const cells = Array.from(
      line.matchAll(CELL),
      ([, text], column) => new SheetCell(column, unescaped(text!)),
    );
    const filled = cells.filter(({ content }) => content !== "");
    if (!room.takes(filled)) break;
    if (filled.length > 0) sheets.at(-1)!.rows.push({ number, cells: filled });
  }
  return { sheets, wasCut: room.isFull };
}
