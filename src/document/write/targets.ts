import { isWebUrl } from "../../policy/urls.ts";

/** A longer address is tracking data or a payload, and costs more tokens than it is worth. */
const TARGET_MAX_CHARS = 2048;
const OTHER_SCHEMES = new Set(["mailto:", "tel:", "ftp:"]);

const ORIGIN = /^https?:\/\/[^/]{1,300}\//;

/** Resolving copies the base, which a page can make as long as it likes. Then only its origin serves. */
function usableBase(link: string, base: string): string | undefined {
  if (base.length <= TARGET_MAX_CHARS) return base;
  return link.trimStart().startsWith("/") ? ORIGIN.exec(base)?.[0] : undefined;
}

function resolve(link: string, base: string): URL | undefined {
  const url = link.length <= TARGET_MAX_CHARS ? URL.parse(link, usableBase(link, base)) : null;
  return url && url.href.length <= TARGET_MAX_CHARS ? url : undefined;
}

export function webTarget(link: string, base: string): string | undefined {
  const url = resolve(link, base);
  return url && isWebUrl(url) ? url.href : undefined;
}

const percentEncoded = (character: string): string =>
  `%${character.charCodeAt(0).toString(16).toUpperCase()}`;

/** An absolute address that is safe between a Markdown link's parentheses. */
export function markdownTarget(link: string, base: string): string | undefined {
  const url = link.trim() === "" ? undefined : resolve(link, base);
  if (!url || !(isWebUrl(url) || OTHER_SCHEMES.has(url.protocol))) return undefined;
  const target = url.href.replace(/[ <>"`|\\]/g, percentEncoded);
  // Markdown allows parentheses in pairs, and Wikipedia's addresses read better with them.
  const isPaired = !/[()]/.test(target.replace(/\([^()]*\)/g, ""));
  return isPaired ? target : target.replace(/[()]/g, percentEncoded);
}
