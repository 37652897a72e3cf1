// Signs that a page is not what it seems: a stub that moves on, a challenge, or a shell for scripts.

import { hasLittleText } from "../../stated/little-text.ts";
import type { Page } from "../../html/page.ts";
import { type Element, textOf, walk } from "../../html/parse/element.ts";
import type { Markup } from "../../html/parse/markup.ts";
import { CHALLENGE_MAX_CHARS, hasChallengeMark } from "../../policy/challenge.ts";
import { REFRESH_MAX_DELAY_SECONDS, STUB_MAX_CHARS, URL_MAX_BYTES } from "../../policy/limits.ts";
import { isWebUrl } from "../../policy/urls.ts";

/** A page with more text than this is not an empty shell. */
const SHELL_MAX_CHARS = 200;
const MOUNT_POINT = /^(?:root|app|__next|__nuxt|___gatsby|svelte|main-app|react-root)$/;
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

const isMountPoint = ({ tag, attributes }: Element): boolean =>
  tag.name === "app-root" || MOUNT_POINT.test(attributes.id);

export function needsJavaScript({ head, root, blocks, chars, ownChars }: Page): boolean {
  if (!head.hasScripts || ownChars >= SHELL_MAX_CHARS || chars >= STUB_MAX_CHARS) return false;
  let hasMountPoint = false;
  walk(root, (element) => void (hasMountPoint ||= isMountPoint(element)));
  const saysSo = blocks.some(({ text }) => /javascript|^loading\b/i.test(text));
  return ownChars === 0 || hasMountPoint || saysSo;
}

/** Whether the page leaves its content to scripts, though it may draw its menus itself. */
export function isShell(page: Page): boolean {
  if (!hasLittleText(page)) return false;
  if (page.chars === 0 || needsJavaScript(page)) return true;
  let hasEmptyPlace = false;
  walk(page.root, (element) => {
    if (!isMountPoint(element) && !element.is("main")) return true;
    hasEmptyPlace ||= textOf(element, SHELL_MAX_CHARS).trim() === "";
    return false;
  });
  return page.head.hasScripts && hasEmptyPlace;
}
