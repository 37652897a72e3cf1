import { CHALLENGE_MAX_CHARS, hasChallengeMark } from "../policy/challenge.ts";
import { REFRESH_MAX_DELAY_SECONDS, STUB_MAX_CHARS, TEXT_MAX_CHARS } from "../policy/limits.ts";
import { type Refusal, refuseForGood } from "../policy/refusal.ts";
import { isWebUrl } from "../policy/urls.ts";
import {
  type ConvertOptions,
  type Document,
  RESERVED_DOCUMENT,
  type Source,
  WARNINGS,
} from "../document/model.ts";
import { selectMainContent } from "../select/select.ts";
import { groupIntoUnits } from "../html/units.ts";
import { writeUnits } from "../document/write/write.ts";
import { metadataOf, titleOf } from "../html/metadata.ts";
import { type ReadPage, SHELL_MAX_CHARS, readHtml } from "../html/read-html.ts";
import { type Markup, stripCode } from "../html/strip.ts";

/** Vendors' marks are in scripts, near the start or in a page that is small altogether. */
const CHALLENGE_SEARCH_BYTES = 256 * 1024;
const TAG_SEARCH_CHARS = 1000;
const REFRESH = /^\s*(\d+)[\d.]*(?:\s*[;,]\s*|\s+)(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))/is;

/** Whether the part of the page that could hold a reservation was not read to its end. */
function isHeadUnread(
  { head, chars }: ReadPage,
  { html, stopped }: Markup,
  truncated: boolean,
): boolean {
  if (head.hasBodyTag) return stopped === "before body";
  const endsInsideTag = /<[a-z][^>]*$/i.test(html.slice(-TAG_SEARCH_CHARS));
  return (truncated || endsInsideTag || stopped !== undefined) && (head.isInHead || chars === 0);
}

function baseOf({ head }: ReadPage, url: URL): string {
  const base = head.base ? URL.parse(head.base, url.href) : null;
  return base && isWebUrl(base) ? base.href : url.href;
}

function refreshOf({ head, chars }: ReadPage, base: string): string | undefined {
  const [, delay, ...spellings] = REFRESH.exec(head.metas.get("http:refresh") ?? "") ?? [];
  const target = spellings.find(Boolean);
  if (!target || chars > STUB_MAX_CHARS || Number(delay) > REFRESH_MAX_DELAY_SECONDS)
    return undefined;
  // A link that opens an app leaves the visitor on the page.
  const url = URL.parse(target, base);
  return url && isWebUrl(url) ? url.href : undefined;
}

function isChallenge({ chars }: ReadPage, { bytes }: Source): boolean {
  return (
    chars <= CHALLENGE_MAX_CHARS &&
    hasChallengeMark(new TextDecoder().decode(bytes.subarray(0, CHALLENGE_SEARCH_BYTES)))
  );
}

function needsJavaScript({ head, blocks, chars, ownChars, hasMountPoint }: ReadPage): boolean {
  if (!head.hasScripts || ownChars >= SHELL_MAX_CHARS || chars >= STUB_MAX_CHARS) return false;
  const saysSo = blocks.some(({ text }) => /javascript|^loading\b/i.test(text));
  return ownChars === 0 || hasMountPoint || saysSo;
}

export async function convertHtml(
  source: Source,
  { format, scope }: ConvertOptions,
): Promise<Document | Refusal> {
  const markup = await stripCode(source);
  const page = readHtml(markup.html);
  const { reservation } = page.head;
  if (reservation) return RESERVED_DOCUMENT;
  if (isHeadUnread(page, markup, source.truncated)) {
    return refuseForGood(
      "unreadable",
      "The page's head is too large or too broken to read to its end, so a reservation cannot be ruled out.",
    );
  }

  const base = baseOf(page, source.url);
  const challenge = isChallenge(page, source);
  const units = groupIntoUnits(page.blocks);
  const staysWhole = scope === "page" || challenge || page.isTooLarge;
  const chosen = staysWhole ? units : selectMainContent(units, page.head);
  const { text, headings, wasCut } = writeUnits(chosen, format, base);
  const applies = {
    challenge,
    source_truncated: source.truncated || wasCut || page.chars > TEXT_MAX_CHARS,
    simplified: page.isTooDeep || page.isTooLarge || markup.stopped !== undefined,
    needs_javascript: needsJavaScript(page),
  };
  return {
    text,
    headings,
    title: titleOf(page),
    metadata: metadataOf(page.head, base),
    warnings: WARNINGS.filter((warning) => applies[warning]),
    reservation,
    refresh: refreshOf(page, base),
  };
}
