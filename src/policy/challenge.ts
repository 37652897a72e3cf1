/** Headers that a vendor sends only with a challenge, and the values that say so. */
const HEADER_MARKS: ReadonlyArray<readonly [string, RegExp]> = [
  ["cf-mitigated", /challenge/i],
  ["x-amzn-waf-action", /challenge|captcha/i],
  ["x-vercel-mitigated", /challenge/i],
  ["sg-captcha", /challenge/i],
];

/** DataDome and Kasada also mark the pages that they let through. */
const HEADERS_ON_REFUSAL = ["x-datadome", "x-dd-b", "x-kpsdk-ct"];

/** DataDome and HUMAN. The ordinary pages of their customers carry these too. */
const PAGE_MARKS_ON_ERROR = ["captcha-delivery.com", "px-captcha"];

/** Cloudflare, Imperva, Akamai, AWS, Anubis, DDoS-Guard, Sucuri, SiteGround. */
const PAGE_MARKS = [
  "_cf_chl_opt",
  "Incapsula incident ID",
  "bm-verify=",
  "sec-if-cpt-container",
  "AwsWafIntegration.checkForceRefresh",
  "anubis_challenge",
  "/ddos-guard/js-challenge",
  "sucuri_cloudproxy_js",
  "/.well-known/sgcaptcha",
];

/** A challenge page holds a few sentences. A longer one may just be writing about these marks. */
export const CHALLENGE_MAX_CHARS = 1500;

export function hasChallengeHeader({ headers, status }: Response): boolean {
  if (HEADER_MARKS.some(([name, mark]) => mark.test(headers.get(name) ?? ""))) return true;
  return (status === 403 || status === 429) && HEADERS_ON_REFUSAL.some((name) => headers.has(name));
}

/** `isOk` says whether the page came with a 2xx status. */
export function hasChallengeMark(page: string, isOk: boolean): boolean {
  const marks = isOk ? PAGE_MARKS : [...PAGE_MARKS, ...PAGE_MARKS_ON_ERROR];
  return marks.some((mark) => page.includes(mark));
}
