import { isDomainName } from "./domains.ts";
import { URL_MAX_BYTES } from "./limits.ts";
import { type Refusal, refuseForGood } from "./refusal.ts";
import { isWebUrl } from "./urls.ts";

const PRIVATE_SUFFIX = /(?:^|\.)(?:localhost|local|internal|home\.arpa)$/;
/** URL has already turned every other spelling of an address into one of these two. */
const IP_LITERAL = /^\[|^[\d.]+$/;
const FIRST_UNPRIVILEGED_PORT = 1024;

function faultOf(url: URL, localOrigins: readonly string[]): string | undefined {
  if (!isWebUrl(url)) return "only http and https are fetched";
  if (url.username || url.password) return "it holds a user name or password";
  if (url.href.length > URL_MAX_BYTES) return `it is longer than ${URL_MAX_BYTES} bytes`;
  if (localOrigins.includes(url.origin)) return undefined;

  const host = url.hostname;
  if (IP_LITERAL.test(host)) return "its host is an IP address";
  if (!isDomainName(host) || !host.includes(".")) return "its host is not a public domain name";
  if (PRIVATE_SUFFIX.test(host)) return "its host is a name for private networks";
  const isWebPort = ["", "80", "443"].includes(url.port);
  if (!isWebPort && Number(url.port) < FIRST_UNPRIVILEGED_PORT) {
    return "its port belongs to another kind of service";
  }
  return undefined;
}

/** Lets only public names on the web's schemes and ports through. */
export function guardUrl(url: URL, localOrigins: readonly string[]): Refusal | undefined {
  const fault = faultOf(url, localOrigins);
  return fault ? refuseForGood("url_not_allowed", `This URL is not fetched: ${fault}.`) : undefined;
}
