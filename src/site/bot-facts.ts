import { html } from "hono/html";
import { DIRECTORY_PATH, SIGNATURE_VALID_MS, type Signing } from "../outbound/signing.ts";
import type { Identity } from "../policy/identity.ts";
import * as limits from "../policy/limits.ts";
import { ROBOTS_MAX_BYTES } from "../robots/index.ts";
import type { Html, Language } from "./layout.ts";

export type BotFacts = ReturnType<typeof botFacts>;

const example = (...lines: string[]): Html => html`<pre><code>${lines.join("\n")}</code></pre>`;

const ENDS_GROUP = { en: "# Ends the group above", nl: "# Sluit de vorige groep" };
const COPY_RULES = {
  en: "# Replace the next line with the rules and signals of your * group",
  nl: "# Vervang de volgende regel door de regels en signalen van je *-groep",
};

/** All that both languages of the policy quote, taken from what the code runs on. */
// oxlint-disable-next-line typescript/explicit-function-return-type -- BotFacts is taken from it
export function botFacts(
  { name, userAgent, contact }: Identity,
  signing: Signing | undefined,
  language: Language,
  isRendering: boolean,
) {
  // Only a rule ends a group, so a last group with just a Crawl-delay would share the new rules.
  // The comment comes first since it does no harm at the end of a line that has no line break.
  const ownGroup = (...lines: string[]): Html =>
    example(ENDS_GROUP[language], "Disallow:", `User-agent: ${name}`, ...lines);
  const contactTarget = contact.startsWith("https://") ? contact : `mailto:${contact}`;
  return {
    name,
    contact: html`<a href="${contactTarget}">${contact}</a>`,
    signatureAgent: signing?.agent,
    keyDirectory:
      signing &&
      html`<a href="${signing.agent + DIRECTORY_PATH}"
        ><code>${signing.agent + DIRECTORY_PATH}</code></a
      >`,
    signatureSeconds: SIGNATURE_VALID_MS / limits.SECOND_MS,
    freshHours: limits.FILE_FRESH_MS / limits.HOUR_MS,
    keepDays: limits.ROBOTS_KEEP_MS / limits.DAY_MS,
    unconfirmedDays: limits.RESERVATION_UNCONFIRMED_MS / limits.DAY_MS,
    servingMinutes: limits.RETRY_WHILE_SERVING_MS / limits.MINUTE_MS,
    closedMinutes: limits.RETRY_WHILE_CLOSED_MS / limits.MINUTE_MS,
    retryAfterHours: limits.RETRY_AFTER_MAX_MS / limits.HOUR_MS,
    lookupSeconds: limits.LOOKUP_TIMEOUT_MS / limits.SECOND_MS,
    lookupRedirects: limits.LOOKUP_MAX_REDIRECTS,
    robotsKib: ROBOTS_MAX_BYTES / limits.KIB,
    pageRedirects: limits.PAGE_MAX_REDIRECTS,
    bodyMib: limits.BODY_MAX_BYTES / limits.MIB,
    fileMib: limits.FILE_MAX_BYTES / limits.MIB,
    keptFileMinutes: limits.KEPT_FILE_MS / limits.MINUTE_MS,
    waitSeconds: limits.WAIT_DEFAULT_MS / limits.SECOND_MS,
    waitMaxMinutes: limits.WAIT_MAX_MS / limits.MINUTE_MS,
    delayMaxSeconds: limits.CRAWL_DELAY_MAX_MS / limits.SECOND_MS,
    turnSeconds: limits.TURN_WAIT_MAX_MS / limits.SECOND_MS,
    customerCalls: limits.CUSTOMER_CALLS_PER_MINUTE,
    siteCalls: limits.SITE_CALLS_PER_MINUTE,
    isRendering,
    renderRequests: limits.RENDER_MAX_REQUESTS,
    renderMib: limits.RENDER_MAX_BYTES / limits.MIB,
    resourcesPerCount: limits.RESOURCES_PER_COUNT,
    examples: {
      userAgent: example(userAgent),
      wholeSite: ownGroup("Disallow: /"),
      part: ownGroup("Disallow: /account/", "Disallow: /drafts/"),
      // A group of its own replaces the one for *, so pasted as it is, this one must open nothing.
      delay: ownGroup("Crawl-delay: 10", COPY_RULES[language], "Disallow: /"),
      wait: example("HTTP/1.1 429 Too Many Requests", "Retry-After: 600"),
      signal: example(
        "User-agent: *",
        "Content-Signal: search=yes, ai-input=no",
        "Content-Signal: /docs/ ai-input=yes",
        // Ends the group. Unlike "Allow: /", it opens nothing that the owner's other lines close.
        "Disallow:",
      ),
      usage: example("User-agent: *", "Content-Usage: train-ai=n, ai-use=n", "Disallow:"),
      signalHeaders: example(
        "Content-Signal: ai-input=no",
        "Content-Usage: ai-use=n",
        "X-Robots-Tag: noai",
      ),
      noai: example('<meta name="robots" content="noai">'),
      meta: example('<meta name="tdm-reservation" content="1">'),
      header: example("tdm-reservation: 1"),
      tdmrep: example('[{ "location": "/articles/", "tdm-reservation": 1 }]'),
    },
  };
}
