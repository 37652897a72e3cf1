import { hostOf } from "./domains.ts";
import { URL_MAX_BYTES } from "./limits.ts";

const SCHEME = /^[a-z][a-z\d+.-]*:/i;
const HOST_AND_PORT = /^[^/:]+:\d+(?:[/?#]|$)/;

/** Resolves a link to the one spelling that all checks and the request itself use. */
export function resolveUrl(link: string, base?: URL): URL | undefined {
  const url = URL.parse(link, base?.href);
  if (!url) return undefined;
  url.hash = "";
  if (url.hostname.endsWith(".")) url.hostname = hostOf(url);
  return url;
}

/** A URL, and its fragment apart from it, where no request or log line can come by it. */
export type Target = { url: URL; fragment: string };

export function fragmentOf(link: string): string {
  const start = link.indexOf("#");
  return start < 0 ? "" : link.slice(start + 1, start + 1 + URL_MAX_BYTES).trim();
}

/** Reads a URL as people and models type it: no scheme means https. */
export function readTypedUrl(typed: string): URL | undefined {
  const text = typed.trim();
  if (SCHEME.test(text) && !HOST_AND_PORT.test(text)) return resolveUrl(text);
  // A path alone would have its first part taken for a host.
  if (/^\/(?!\/)/.test(text)) return undefined;
  return resolveUrl(`https://${text}`);
}

export function isWebUrl(url: URL): boolean {
  return url.protocol === "https:" || url.protocol === "http:";
}

/** For answers to the caller. Other schemes can hold any text, so only the scheme is shown. */
export function withoutUserinfo(url: URL): string {
  return isWebUrl(url) ? url.origin + url.pathname + url.search : url.protocol;
}

/** For logs. A query's values, and a part of it without a name, can be secrets. */
export function withoutSecrets(url: URL): string {
  if (!isWebUrl(url)) return url.protocol;
  const names = url.search
    .slice(1)
    .split("&")
    .map((pair) => /^[^=]*=(?!=*$)/.exec(pair)?.[0] ?? "");
  return url.origin + url.pathname + (url.search ? `?${names.join("&")}` : "");
}
