import { decode } from "./charset.ts";
import { capText, withoutTagCharacters } from "../document/clean-text.ts";
import {
  type Document,
  EMPTY_DOCUMENT,
  RESERVED_DOCUMENT,
  type Heading,
  type Source,
} from "../document/model.ts";
import { readHtml } from "../html/read-html.ts";

const MAX_HEADINGS = 50_000;

function markdownHeadings(text: string): Heading[] {
  const headings: Heading[] = [];
  let isInCode = false;
  for (const { 0: line, 1: marks, index } of text.matchAll(/^(?:```|~~~|(#{1,6}) .*)/gm)) {
    if (!marks) isInCode = !isInCode;
    else if (!isInCode)
      headings.push({ level: marks.length, start: index, end: index + line.length });
    if (headings.length === MAX_HEADINGS) break;
  }
  return headings;
}

/** A page's source under another type's label still carries the page's reservation. */
function isReservedMarkup(text: string): boolean {
  return (
    /^\s*</.test(text) && /tdm-reservation/i.test(text) && readHtml(text).head.reservation === true
  );
}

/** Text, Markdown, JSON and XML come back as they are. */
export function convertPlain(source: Source): Document {
  const { text, wasCut } = capText(withoutTagCharacters(decode(source)));
  if (isReservedMarkup(text)) return RESERVED_DOCUMENT;
  const isMarkdown = source.kind === "markdown" || source.url.pathname.endsWith(".md");
  return {
    ...EMPTY_DOCUMENT,
    text,
    headings: isMarkdown ? markdownHeadings(text) : [],
    warnings: source.truncated || wasCut ? ["source_truncated"] : [],
  };
}
