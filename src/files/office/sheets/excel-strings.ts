// An Excel workbook keeps its texts in one table, which its cells point into.

import { STRUCK, textRun } from "../../../document/model.ts";
import { TEXT_MAX_CHARS } from "../../../policy/limits.ts";
import { type XmlElement, childOf, elementsOf, textOf } from "../../../xml/tree.ts";
import type { Archive } from "../../archive.ts";
import { TextStyles } from "../text-styles.ts";
import { type Content, SHEET_MAX_CELLS, contentOf, lengthOf } from "./sheet.ts";

/** Excel's escape for a character that XML cannot hold. */
export const unescaped = (text: string): string =>
  text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** A text, or runs that `styles` has seen. The phonetic guide beside them is left out. */
export function contentOfString(item: XmlElement | undefined, styles: TextStyles): Content {
  const runs = elementsOf(item).flatMap((part) => {
    if (part.name === "t") return textRun(unescaped(textOf(part)));
    if (part.name !== "r") return [];
    return textRun(
      unescaped(textOf(childOf(part, "t"))),
      styles.formatOf(part).isStruck ? STRUCK : 0,
    );
  });
  return contentOf(runs);
}

/** A run takes as much memory as a cell, and so counts for as many characters as a cell may have. */
const sizeOf = (content: Content): number =>
  lengthOf(content) +
  (typeof content === "string" ? 0 : (content.length * TEXT_MAX_CHARS) / SHEET_MAX_CELLS);

/**
 * Reads the strings with these indexes, which are in the order of their first use. Where not all fit,
 * the last to be used are left out, so that the first rows are whole in whatever order the table is.
 */
export function readStrings(archive: Archive, part: string, used: number[]): Map<number, Content> {
  const wanted = new Set(used);
  const strings = new Map<number, Content>();
  const styles = new TextStyles();
  let [index, size] = [0, 0];
  const keeps = (element: XmlElement, isCut: boolean): boolean => {
    styles.apply(element);
    if (element.name !== "si") return true;
    if (wanted.delete(index) && !isCut) {
      const content = contentOfString(element, styles);
      strings.set(index, content);
      size += sizeOf(content);
    }
    index++;
    while (size > TEXT_MAX_CHARS) {
      const last = used.pop()!;
      size -= sizeOf(strings.get(last) ?? "");
      strings.delete(last);
      wanted.delete(last);
      archive.wasCut = true;
    }
    return false;
  };
  archive.parse(part, { keeps, isDone: () => wanted.size === 0 });
  return strings;
}
