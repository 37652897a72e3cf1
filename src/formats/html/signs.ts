// Signs that a page is not what it seems: a stub that moves on, or a challenge.

import type { Page } from "../../html/page.ts";
import type { Markup } from "../../html/parse/markup.ts";
import { CHALLENGE_MAX_CHARS, hasChallengeMark } from "../../policy/challenge.ts";
import { REFRESH_MAX_DELAY_SECONDS, STUB_MAX_CHARS, URL_MAX_BYTES } from "../../policy/limits.ts";
import { isWebUrl } from "../../policy/urls.ts";

const REFRESH_DELAY = /^(\d{1,9})(?:\.[\d.]{0,9})?[\s;,]{1,20}(?:url\s{0,9}=\s{0,9})?/i;

export function refreshOf({ head, chars }: Page, base: string): string | undefined {
  const content = (head.metas.get("http:refresh") ?? "").trim();
  const [lead, delay] = REFRESH_DELAY.exec(content) ?? [];
  if (!lead || chars > STUB_MAX_CHARS || Number(delay) > REFRESH_MAX_DELAY_SECONDS)
    return undefined;
  // One character more than a URL may have, so that a longer one is refused and not cut.
  const written = content.slice(lead.length, lead.length + URL_MAX_BYTES + 2);
  const target = /^["']/.test(written) ? written.split(written[0]!, 2)[1] : written;
  // A link that opens an app leaves the visitor on the page.
  const url = target ? URL.parse(target, base) : null;
  return url && isWebUrl(url) ? url.href : undefined;
}

export function isChallenge(
  { chars }: Page,
  markup: Markup,
  isMarkedInCode: () => boolean,
): boolean {
  return chars <= CHALLENGE_MAX_CHARS && (isMarkedInCode() || hasChallengeMark(markup));
}
