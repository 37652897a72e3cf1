// A redirect by the Refresh header, or by the meta element that stands for it.

import { REFRESH_MAX_DELAY_SECONDS, URL_MAX_BYTES } from "./limits.ts";
import { isWebUrl } from "./urls.ts";

const DELAY = /^(\d{1,9})(?:\.[\d.]{0,9})?[\s;,]{1,20}(?:url\s{0,9}=\s{0,9})?/i;

/** The address that a value such as `0; url=/next` soon leads to, if it is one on the web. */
export function refreshAddress(value: string | null | undefined, base: string): string | undefined {
  const content = value?.trim() ?? "";
  const [lead, delay] = DELAY.exec(content) ?? [];
  if (!lead || Number(delay) > REFRESH_MAX_DELAY_SECONDS) return undefined;
  // One character more than a URL may have, so that a longer one is refused and not cut.
  const written = content.slice(lead.length, lead.length + URL_MAX_BYTES + 2);
  const target = /^["']/.test(written) ? written.split(written[0]!, 2)[1] : written;
  // A link that opens an app leaves the visitor on the page.
  const url = target ? URL.parse(target, base) : null;
  return url && isWebUrl(url) ? url.href : undefined;
}
