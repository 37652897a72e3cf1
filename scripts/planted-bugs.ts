export type PlantedBug = [name: string, file: string, right: string, wrong: string];

/** Each must fail a test of the fetcher or the API. */
export const FOR_TESTS: PlantedBug[] = [
  ["poses as a browser", "fetcher/door.ts", "identity.userAgent", '"Mozilla/5.0"'],
  ["lets the runtime follow redirects", "fetcher/door.ts", '"manual"', '"follow"'],
  ["allows IP addresses", "policy/url-guard.ts", "IP_LITERAL.test(host)", "false"],
  ["ignores the caller's lists", "fetcher/fetch-page.ts", "checkCallerLists(url, options) ??", ""],
  [
    "skips the rate limits",
    "fetcher/fetch-page.ts",
    "await checkRateLimits(context, url)",
    "undefined",
  ],
  ["follows a challenge's redirect", "fetcher/door.ts", "|| hasChallengeHeader(response)", ""],
  ["ignores Disallow", "robots/closure.ts", "!allowed", "false"],
  ["ignores ai-input=no", "robots/closure.ts", "!== false", "!== null"],
  ["ignores the Content-Signal header", "fetcher/read-page.ts", '"content-signal"', '"other"'],
  ["ignores the reservation header", "fetcher/read-page.ts", "headerReservation(headers) ??", ""],
  ["lets any meta lift a reservation", "html/head.ts", "else if (canLift)", "else"],
  ["takes a 429 for a missing robots.txt", "fetcher/download-file.ts", "status !== 429", "true"],
  [
    "stores a page served as robots.txt",
    "fetcher/site-rules.ts",
    "condenseRobots(truncated",
    "(truncated",
  ],
  ["logs query values", "fetcher/log.ts", "withoutSecrets(url)", "url.href"],
  ["accepts any key", "api/auth.ts", "await digest(expected)", "await digest(given)"],
  ["sends unsigned requests", "fetcher/door.ts", "...(signing &&", "...(false &&"],
];

/** Each must fail the simulation. */
export const FOR_SIMULATION: PlantedBug[] = [
  [
    "claims a look-up that is not due",
    "store/origin-files.ts",
    "WHERE next_lookup_at <= ?3",
    "WHERE ?3",
  ],
  [
    "books no wait with a claim",
    "store/origin-files.ts",
    "leaseUntil + waitAfterFailureMs(file, true)",
    "leaseUntil",
  ],
  ["uses expired rules during a look-up", "policy/schedule.ts", "state.failure !== null &&", ""],
  ["trusts an expired copy in KV", "store/state-cache.ts", "!(now() < copy.nextLookupAt)", "false"],
  ["keeps old rules for 60 days", "policy/limits.ts", "30 * DAY_MS", "60 * DAY_MS"],
  ["ignores Retry-After", "policy/schedule.ts", "Math.max(promised, asked)", "promised"],
  [
    "never ends a dead isolate's lease",
    "policy/schedule.ts",
    "now >= state.nextLookupAt",
    "now >= state.nextLookupAt && state.leaseUntil === null",
  ],
  [
    "cleans up a row before its wait is over",
    "policy/schedule.ts",
    "Math.max(keptUntil, state.nextLookupAt)",
    "keptUntil",
  ],
  [
    "forgets a reservation in the clean-up",
    "policy/schedule.ts",
    "state.rules ? null : state.nextLookupAt",
    "state.nextLookupAt",
  ],
  ["lets a block miss subdomains", "store/blocklist.ts", "hostAndParents(host)", "[host]"],
];
