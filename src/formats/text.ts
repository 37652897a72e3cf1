// Text, Markdown, JSON and XML come back as they are.

import { cutTo } from "../document/clean-text.ts";
import { optOutsIn } from "../html/opt-outs.ts";
import { TEXT_MAX_CHARS } from "../policy/limits.ts";
import { type TextSyntax, decode } from "./charset.ts";
import { wholeBody } from "./held-bytes.ts";
import { EMPTY, RESERVED, type Reader, type Reading, type Source } from "./source.ts";

export function verbatim(whole: string, isMarkdown: boolean, isCut: boolean): Reading {
  const text = cutTo(whole, TEXT_MAX_CHARS);
  return {
    ...EMPTY,
    blocks: [{ kind: "verbatim", text, isMarkdown }],
    warnings: isCut || text.length < whole.length ? ["source_truncated"] : [],
  };
}

async function readVerbatim(
  { body, type }: Source,
  syntax: TextSyntax,
  isMarkdown: boolean,
): Promise<Reading> {
  const whole = decode(await wholeBody(body), syntax, type.charset);
  // A page's source under another type's label still carries the page's opt-outs.
  const { reservation, metas } = optOutsIn(whole, syntax === "xml");
  return reservation ? RESERVED : { ...verbatim(whole, isMarkdown, body.isCut), metas };
}

export const readMarkdown: Reader = (source) => readVerbatim(source, "text", true);
export const readXml: Reader = (source) => readVerbatim(source, "xml", false);
export const readText: Reader = (source) =>
  readVerbatim(source, "text", source.url.pathname.endsWith(".md"));
