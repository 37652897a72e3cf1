import topLevelDomains from "tlds" with { type: "json" };

/** Stands in for the host where only a path was given. */
export const NO_HOST = "site.example";
export const WEB_URL = /^https?:\/\//i;

const RESERVED_DOMAINS = ["example", "internal", "invalid", "local", "localhost", "test"];
const DOMAIN_ENDINGS = new Set([...topLevelDomains, ...RESERVED_DOMAINS]);
/** These are top-level domains too, but before anything other than a slash they name a file. */
const FILE_NAME = /^[^/?#]*\.(?:java|md|mov|py|rs|sh|zip)(?:[?#]|$)/i;
const HOST = /^((?:[^\s/?#@:.]+\.)+[^\s/?#@:.]+)(?::\d+)?(?:[/?#]|$)/;

/** Whether a name ends in a top-level domain, as `x.io` does and `next.js` does not. */
export function hasDomainEnding(name: string): boolean {
  const ending = name.toLowerCase().replace(/\.$/, "").split(".").at(-1)!;
  return DOMAIN_ENDINGS.has(ending) || ending.startsWith("xn--");
}

/** Whether an address without a scheme starts with a host, and not with a folder or a file. */
export function startsWithHost(address: string): boolean {
  const host = HOST.exec(address)?.[1];
  return host !== undefined && hasDomainEnding(host) && !FILE_NAME.test(address);
}

/** Reads a path, or a web address with or without its scheme. */
export function readAddress(typed: string): URL | undefined {
  if (WEB_URL.test(typed)) return URL.parse(typed) ?? undefined;
  const bare = typed.replace(/^\/\//, "");
  if (startsWithHost(bare)) return URL.parse(`https://${bare}`) ?? undefined;
  return (typed.startsWith("/") && URL.parse(`https://${NO_HOST}${typed}`)) || undefined;
}
