import type { Rule } from "../robots/index.ts";

export const HTTP_STATUS_BY_CODE = {
  invalid_request: 400,
  unauthorized: 401,
  url_not_allowed: 403,
  domain_blocked: 403,
  domain_filtered: 403,
  robots_disallowed: 403,
  content_signal: 403,
  tdm_reserved: 403,
  unsupported_content_type: 422,
  unreadable: 422,
  too_large: 422,
  rate_limited: 429,
  fetch_failed: 502,
  too_many_redirects: 502,
  robots_unreachable: 503,
  unavailable: 503,
  timeout: 504,
} as const;

export type RefusalCode = keyof typeof HTTP_STATUS_BY_CODE;

type Evidence = {
  /** The hop that was refused. */
  url?: string;
  /** The site's status, if it answered. */
  status?: number;
  /** Seconds. */
  retry_after?: number;
  rule?: Rule;
};

export type Refusal = { error: { code: RefusalCode; message: string } & Evidence };

/** A message says what happened and whether trying again can help. It quotes nothing of a site. */
export function refuse(code: RefusalCode, message: string, evidence: Evidence = {}): Refusal {
  return { error: { code, message, ...evidence } };
}

/** For a refusal that would only be repeated. */
export function refuseForGood(code: RefusalCode, what: string, evidence?: Evidence): Refusal {
  return refuse(code, `${what} Trying again will not help; use another source.`, evidence);
}

export function isRefusal(outcome: object): outcome is Refusal {
  return "error" in outcome;
}
