// A page's way from bytes to a document: stream, decode, parse, select.

import { WARNINGS, type Warning } from "../../document/model.ts";
import { type ParsedPage, parsePage } from "../../html/page.ts";
import { CHALLENGE_MAX_CHARS, hasChallengeMark } from "../../policy/challenge.ts";
import { STUB_MAX_CHARS, TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { refreshAddress } from "../../policy/refresh.ts";
import { type Refusal, refuseForGood } from "../../policy/refusal.ts";
import { selectMainContent } from "../../select/select.ts";
import { declaredEncoding, decodeAs, withCharset } from "../charset.ts";
import { type OriginalPage, RESERVED, type Reader, type Reading, type Source } from "../source.ts";
import { contentOf } from "./content.ts";
import { streamPage } from "./stream.ts";

/** Whether the part of the page where a reservation belongs was not read to its end. */
function isHeadUnread({ head, chars, endsInTag }: ParsedPage, isCut: boolean): boolean {
  return !head.hasBodyTag && (isCut || endsInTag) && (head.isUnfinished || chars === 0);
}

function originalPage(bytes: Uint8Array, encoding: string, isXml: boolean): OriginalPage {
  const { body, charset } = withCharset(bytes, encoding);
  const essence = isXml ? "application/xhtml+xml" : "text/html";
  return { contentType: `${essence}; charset=${charset}`, body };
}

async function read(
  { url, isOk, type, body, scope }: Source,
  isXml: boolean,
): Promise<Reading | Refusal> {
  const bytes = await streamPage(body, isXml);
  if (!bytes) return RESERVED;
  const encoding = declaredEncoding(bytes.markup, isXml ? "xml" : "html", type.charset);
  const original = (): string => decodeAs(bytes.original, encoding);
  const page = parsePage(decodeAs(bytes.markup, encoding), {
    isXml,
    skipsMenus: scope === "main",
    original,
  });
  const { reservation, metas } = page.head.optOuts;
  if (reservation) return RESERVED;
  if (isHeadUnread(page, body.isCut)) {
    return refuseForGood(
      "unreadable",
      "The page's head is too large or too broken to read to its end, so a reservation cannot be ruled out.",
    );
  }

  const challenge = page.chars <= CHALLENGE_MAX_CHARS && hasChallengeMark(original(), isOk);
  const staysWhole = scope === "page" || challenge || page.isTooLarge;
  const content = contentOf(page, url, staysWhole ? undefined : selectMainContent, challenge);
  const applies: Partial<Record<Warning, boolean>> = {
    challenge,
    source_truncated: body.isCut || page.chars > TEXT_MAX_CHARS,
    simplified: page.isSimplified,
  };
  return {
    ...content,
    warnings: WARNINGS.filter((warning) => applies[warning] || content.warnings.includes(warning)),
    reservation,
    metas,
    isStub: page.chars <= STUB_MAX_CHARS,
    refresh: refreshAddress(page.head.metas.get("http:refresh"), content.base),
    original: () => originalPage(bytes.original, encoding, isXml),
  };
}

export const readHtml: Reader = (source) => read(source, false);
export const readXhtml: Reader = (source) => read(source, true);
