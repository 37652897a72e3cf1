// One page, as tables and paragraphs in reading order.

import type { ParsedPage } from "../../../../engines/pdf.js";
import type { Run } from "../../../document/model.ts";
import { withAccentsPlaced } from "./accents.ts";
import { upright } from "./direction.ts";
import { withFields } from "./fields.ts";
import { type Box, boxOf, holds, median } from "./geometry.ts";
import { withLoneNumbers } from "./items.ts";
import { lineNumbersOf } from "./line-numbers.ts";
import { linesOf, phrasesOf, stacksOf } from "./lines.ts";
import { inReadingOrder } from "./order.ts";
import {
  type Paragraph,
  endsEarly,
  isEntry,
  markerOf,
  paragraphsOf,
  pitchesOf,
} from "./paragraphs.ts";
import { rulesOf } from "./rules.ts";
import { markStruck } from "./struck.ts";
import { type Table, takeTables } from "./tables/tables.ts";
import { codeOf, runsOf } from "./text.ts";
import { type Font, piecesOf, withoutWords } from "./words.ts";

/** What is kept of a paragraph until the whole file shows which are headings. */
export type Passage = {
  runs: Run[];
  text: string;
  /** Its text as it is laid out, if all of it has a fixed pitch. */
  code: string | undefined;
  /** A list item's bullet, as "", or its number. */
  marker: string | undefined;
  font: Font;
  lineCount: number;
  left: number;
  /** In the top or bottom margin, where running heads and page numbers are. */
  isInMargin: boolean;
  /** Set once the whole file shows it. */
  isRunningHead?: boolean;
  isEngineHeading: boolean;
  isEntry: boolean;
};
export type Part = Passage | Table;
/** `lineNumbers` are those in its margin, which belong to no sentence. */
export type Page = { number: number; parts: Part[]; lineNumbers?: string };

const MARGIN_SHARE = 0.1;

function passageOf(
  { lines, column, font, top, bottom, left }: Paragraph,
  page: ParsedPage,
  isHeading: (line: Box) => boolean,
): Passage {
  const runs = runsOf(lines, (line, next) => endsEarly(line, next, column));
  return {
    runs,
    text: runs.map(({ text }) => text).join(""),
    code:
      lines[0]!.words[0]!.text !== "•" && lines.every((line) => line.font.isFixed)
        ? codeOf(lines)
        : undefined,
    marker: markerOf(lines[0]!),
    font,
    lineCount: lines.length,
    left,
    isInMargin: bottom < MARGIN_SHARE * page.height || top > (1 - MARGIN_SHARE) * page.height,
    isEntry: lines.some(isEntry),
    isEngineHeading: isHeading(lines[0]!),
  };
}

export function pageOf(parsed: ParsedPage): Page {
  const textItems = withAccentsPlaced(withLoneNumbers(parsed), parsed.text);
  const page = upright({ ...parsed, textItems });
  const blocks = (page.blocks ?? []).flatMap(({ kind, bbox }) =>
    bbox && kind !== "rule" ? { kind, ...boxOf(bbox) } : [],
  );
  const [seenTables, headings] = ["table", "heading"].map((kind) =>
    blocks.filter((block) => block.kind === kind),
  );
  const isHeading = (line: Box): boolean => headings!.some((heading) => holds(heading, line));
  const ownerOf = (box: Box): number => blocks.findIndex((block) => holds(block, box));
  const [pieces, rules] = [piecesOf(page), rulesOf(page)];
  markStruck(pieces, rules.level, page);
  const phrases = phrasesOf(withFields(pieces, page.formFields ?? []));
  const numbers = lineNumbersOf(phrases, page.height);
  const { tables, rest } = takeTables(withoutWords(phrases, numbers), seenTables!, rules);
  const stacks = stacksOf(linesOf(rest, ownerOf));
  const pitch = median(stacks.flatMap(pitchesOf));
  const parts = inReadingOrder([...tables, ...stacks]).flatMap((part): Part[] =>
    "rows" in part
      ? [part]
      : paragraphsOf(part, pitch, isHeading).map((paragraph) =>
          passageOf(paragraph, page, isHeading),
        ),
  );
  const lineNumbers = Array.from(numbers, ({ text }) => text).join(" ");
  return { number: page.pageNum, parts, lineNumbers };
}
