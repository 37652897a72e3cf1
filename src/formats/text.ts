// Text, Markdown, JSON and XML come back as they are.

import { cutTo } from "../document/clean-text.ts";
import { isReservedMarkup } from "../html/reservation.ts";
import { TEXT_MAX_CHARS } from "../policy/limits.ts";
import { type TextSyntax, decode } from "./charset.ts";
import { wholeBody } from "./held-bytes.ts";
import { EMPTY, RESERVED, type Reader, type Reading, type Source } from "./source.ts";

async function readVerbatim(
  { body, type }: Source,
  syntax: TextSyntax,
  isMarkdown: boolean,
): Promise<Reading> {
  const whole = decode(await wholeBody(body), syntax, type.charset);
  // A page's source under another type's label still carries the page's reservation.
  if (isReservedMarkup(whole, syntax === "xml")) return RESERVED;
  const text = cutTo(whole, TEXT_MAX_CHARS);
  return {
    ...EMPTY,
    blocks: [{ kind: "verbatim", text, isMarkdown }],
    warnings: body.isCut || text.length < whole.length ? ["source_truncated"] : [],
  };
}

export const readMarkdown: Reader = (source) => readVerbatim(source, "text", true);
export const readXml: Reader = (source) => readVerbatim(source, "xml", false);
export const readText: Reader = (source) =>
  readVerbatim(source, "text", source.url.pathname.endsWith(".md"));
