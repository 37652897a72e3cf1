// A page's way from bytes to a document: stream, decode, read, select.

import { WARNINGS, type Warning } from "../../document/model.ts";
import { endsInHead } from "../../html/head.ts";
import { type Page, readPage } from "../../html/page.ts";
import { TEXT_MAX_CHARS } from "../../policy/limits.ts";
import { type Refusal, refuseForGood } from "../../policy/refusal.ts";
import { selectMainContent } from "../../select/select.ts";
import { decodePage } from "../charset.ts";
import { RESERVED, type Reader, type Reading, type Source } from "../source.ts";
import { contentOf } from "./content.ts";
import { isChallenge, refreshOf } from "./signs.ts";
import { streamPage } from "./stream.ts";

/** Whether the part of the page where a reservation belongs was not read to its end. */
function isHeadUnread({ head, chars, endsInTag }: Page, isCut: boolean): boolean {
  return !head.hasBodyTag && (isCut || endsInTag) && (endsInHead(head) || chars === 0);
}

async function read(
  { url, type, body, scope }: Source,
  isXml: boolean,
): Promise<Reading | Refusal> {
  const streamed = await streamPage(body, isXml);
  if (!streamed) return RESERVED;
  const markup = decodePage(streamed.blocks, isXml ? "xml" : "html", type.charset);
  const page = readPage(markup, { isXml, skipsMenus: scope === "main" });
  const { head } = page;
  if (head.reservation) return RESERVED;
  if (isHeadUnread(page, body.isCut)) {
    return refuseForGood(
      "unreadable",
      "The page's head is too large or too broken to read to its end, so a reservation cannot be ruled out.",
    );
  }

  const challenge = isChallenge(page, markup, () => streamed.dropper?.hasChallengeMark ?? false);
  const staysWhole = scope === "page" || challenge || page.isTooLarge;
  const content = contentOf(page, url, staysWhole ? undefined : selectMainContent, challenge);
  const applies: Partial<Record<Warning, boolean>> = {
    challenge,
    source_truncated: body.isCut || page.chars > TEXT_MAX_CHARS,
    simplified: page.isTooDeep || page.isTooLarge,
  };
  return {
    ...content,
    warnings: WARNINGS.filter((warning) => applies[warning] || content.warnings.includes(warning)),
    reservation: head.reservation,
    metas: head.allMetas,
    refresh: refreshOf(page, content.base),
  };
}

export const readHtml: Reader = (source) => read(source, false);
export const readXhtml: Reader = (source) => read(source, true);
