import { getDomain } from "tldts";

const HOST_MAX_CHARS = 253;

export function isDomainName(host: string): boolean {
  return host.length <= HOST_MAX_CHARS && /^[\w-]+(?:\.[\w-]+)*$/.test(host);
}

/** Hosts are compared in lowercase punycode, which URL gives, without a trailing dot. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/\.$/, "");
}

/** The domain that a typed name means, or undefined if it is not just a domain. */
export function readDomain(typed: string): string | undefined {
  const name = typed
    .trim()
    .replace(/^https?:\/\//i, "")
    .replace(/\/$/, "")
    .replace(/^\*?\./, "");
  const url = /[\s/\\?#@:]/.test(name) ? null : URL.parse(`https://${name}`);
  const host = url ? hostOf(url) : "";
  return isDomainName(host) ? host : undefined;
}

/** The host and each name above it: `a.b.example`, `b.example`, `example`. */
export function hostAndParents(host: string): string[] {
  const labels = host.split(".");
  return labels.map((_label, index) => labels.slice(index).join("."));
}

/** The name that one owner registered. A public suffix such as `co.uk` has none. */
export function registrableDomain(host: string): string | undefined {
  return getDomain(host, { allowPrivateDomains: true, extractHostname: false }) ?? undefined;
}
