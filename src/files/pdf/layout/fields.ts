// Puts what a form's fields hold among the text of their page.

import type { FormField } from "../../../../engines/pdf.js";
import { type Box, boxOf, holds, middleOf } from "./geometry.ts";
import { CAPITAL_HEIGHT, type Font, type Line, lineOf } from "./words.ts";

const FONT: Font = { size: 10, isBold: false, isItalic: false, isFixed: false };
/** In points, from the top of a high field to its first baseline. */
const FIRST_BASELINE = 14;
const PASSWORD_FLAG = 1 << 13;
/** Each is compared with all text on its page. */
const MAX_FIELDS = 1000;

function valueOf({ type, value = "", checked, selectedOptions, fieldFlags }: FormField): string {
  if (/check|radio/.test(type)) return checked ? "☒" : "☐";
  if (/button|signature/.test(type) || fieldFlags & PASSWORD_FLAG) return "";
  return (selectedOptions.join(", ") || value).trim();
}

const isInside = (area: Box, line: Line): boolean =>
  holds(area, line) && line.left >= area.left - 1 && line.right <= area.right + 1;

function valueLine(text: string, area: Box): Line {
  const height = CAPITAL_HEIGHT * FONT.size;
  const bottom = Math.min(area.top + FIRST_BASELINE, middleOf(area) + height / 2);
  return lineOf([
    { ...area, top: bottom - height, bottom, text, font: FONT, item: area, isValue: true },
  ]);
}

/** A value is added where its appearance is missing or old, and replaces one that is cut off or a tick. */
export function withFields(lines: Line[], fields: FormField[]): Line[] {
  const shown = new Set(lines);
  for (const field of fields.slice(0, MAX_FIELDS)) {
    const value = valueOf(field);
    if (value === "" || !field.rect) continue;
    const area = boxOf(field.rect);
    const inside = lines.filter((line) => isInside(area, line));
    for (const { words } of inside) words[0]!.isValue = true;
    const appearance = inside.flatMap(({ words }) => words.map(({ text }) => text)).join("");
    const letters = value.replace(/\s+/g, "");
    if (appearance.includes(letters)) continue;
    if (letters.startsWith(appearance) || appearance.length === 1)
      for (const line of inside) shown.delete(line);
    shown.add(valueLine(value, area));
  }
  return [...shown];
}
